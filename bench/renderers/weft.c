/* Weft, through its public API as a game would use it. */
#include "bench/renderers/renderer.h"
#include "bench/renderers/weft_shapes.h"
#include "bench/renderers/weft_slanted.h"

#include <weft/shaping.h>

#include <stdlib.h>
#include <string.h>

typedef struct State {
    WeftSpriteCache *cache;
    WeftCanvas *canvas;
    WeftSprite **sprites;
    WeftVector *pivots; /* one for each sprite */
    WeftSprite *atlas;
    WeftVertex *vertices; /* for CALLS_TRIANGLES */
    size_t vertex_count;
    WeftPoint drift; /* of the last frame */
    int *order;      /* in which a sorted scene's draws are made */
    WeftRemap *remaps[TEAM_COUNT];
    WeftTileset *tileset;
    WeftTileLayer *layer;
    WeftPath **paths;
    WeftPath *window;
    WeftFont *font;
    float *ascents; /* one for each label */
    WeftPresenter *presenter;
} State;

bool bench_is_built_in(const WeftBlitter *blitter) {
    int i = 0;
    while (weft_blitter_at(i) && weft_blitter_at(i) != blitter) i++;
    return weft_blitter_at(i) != NULL;
}

static bool can_draw(const Job *job) {
    if (job->scene->kind == SCENE_PRESENT) {
        return bench_is_built_in(job->blitter) && !bench_is_palette_remap(job->blitter);
    }
    return true;
}

static Difference tolerance(const Job *job) {
    const bool matched = bench_is_palette_remap(job->blitter) && !job->scene->paletted;
    return matched ? (Difference){255, 24} : (Difference){0, 0};
}

/* Stands for a game's own archive, from which evicted art comes again. */
static WeftStatus decode_art(void *user, uint32_t key, WeftImage *image) {
    const Art *art = (const Art *)user + key;
    image->width = art->width;
    image->height = art->height;
    image->rgba = weft_allocate((size_t)art->width * (size_t)art->height, 4);
    if (!image->rgba) return weft_error_status();
    bench_art_export(art, ART_RGBA, image->rgba, art->width * 4);
    return WEFT_OK;
}

static WeftSprite *copy_art(WeftSpriteCache *cache, const Art *art, const WeftPalette *palette) {
    const WeftImage image = bench_art_image(art, palette);
    WeftSprite *sprite = weft_sprite_from_image(cache, &image);
    free(image.rgba);
    return sprite;
}

static WeftSprite *make_sprite(WeftSpriteCache *cache, const Scene *scene, int index,
                               const WeftPalette *palette) {
    const Art *art = &scene->art[index];
    if (scene->kind == SCENE_STRETCH) {
        /* Borrowed pixels may change at any time, so no copy of them can be kept. */
        const WeftPixels pixels = bench_art_pixels(art, WEFT_FORMAT_XRGB8888);
        return weft_sprite_borrow(cache, &pixels);
    }
    if (scene->budget == 0) return copy_art(cache, art, palette);
    return weft_sprite_from_decoder(
        cache, &(WeftDecoder){decode_art, scene->art, (uint32_t)index, art->width, art->height});
}

static WeftStatus make_sprites(State *state, const Scene *scene, const WeftPalette *palette) {
    if (scene->look.calls != CALLS_DIRECT && scene->sources) {
        state->atlas = copy_art(state->cache, &scene->atlas, palette);
        return state->atlas ? WEFT_OK : weft_error_status();
    }
    state->sprites = bench_allocate(scene->art_count, sizeof(WeftSprite *));
    state->pivots = bench_allocate(scene->art_count, sizeof(WeftVector));
    for (int i = 0; i < scene->art_count; i++) {
        const Art *art = &scene->art[i];
        state->sprites[i] = make_sprite(state->cache, scene, i, palette);
        if (!state->sprites[i]) return weft_error_status();
        if (!scene->prepared) {
            state->pivots[i] = (WeftVector){(float)art->width / 2, (float)art->height / 2};
        }
    }
    return WEFT_OK;
}

/* Those of shapes are written once, and those of draws in each frame. */
static void make_vertices(State *state, const Scene *scene) {
    state->vertices =
        bench_allocate(scene->draw_count + scene->shape_count, QUAD_VERTICES * sizeof(WeftVertex));
    for (int i = 0; i < scene->shape_count; i++) {
        state->vertex_count += (size_t)bench_shape_vertices(&scene->shapes[i], &scene->look,
                                                            state->vertices + state->vertex_count);
    }
}

static WeftStatus make_remaps(State *state, const Scene *scene) {
    const int first = scene->look.remapped == RAMP_LENGTH ? FIRST_TEAM : 0;
    for (int team = 0; team < TEAM_COUNT; team++) {
        const WeftPalette colors = bench_team_palette(scene, team);
        state->remaps[team] = weft_remap_create();
        if (!state->remaps[team]) return weft_error_status();
        for (int i = first; i < first + scene->look.remapped; i++) {
            /* A remapped pixel keeps its own alpha. */
            weft_remap_set_color(state->remaps[team], (uint8_t)i, colors.colors[i] | WEFT_BLACK);
        }
    }
    return WEFT_OK;
}

/* The draws become the cells at the middle of the layer, and other tiles fill the rest. */
static WeftStatus make_layer(State *state, const Scene *scene) {
    state->tileset = weft_tileset_create();
    WeftStatus status = state->tileset ? WEFT_OK : weft_error_status();
    for (int i = 0; i < scene->art_count && status == WEFT_OK; i++) {
        status = weft_tileset_set(state->tileset, (WeftTile)i + 1,
                                  &(WeftTileLook){.sprite = state->sprites[i]});
    }
    if (status != WEFT_OK) return status;

    const Draw *last = &scene->draws[scene->draw_count - 1];
    const int shown = (last->x > last->y ? last->x : last->y) / MAP_TILE + 1;
    const int side = shown > scene->look.map_side ? shown : scene->look.map_side;
    const int first = (side - shown) / 2;
    uint8_t *tiles = memset(bench_allocate(side, (size_t)side), 1, (size_t)side * (size_t)side);
    for (const Draw *draw = scene->draws; draw <= last; draw++) {
        tiles[(first + draw->y / MAP_TILE) * side + first + draw->x / MAP_TILE] =
            (uint8_t)(draw->art + 1);
    }
    state->layer = weft_tile_layer_create(
        &(WeftTileLayerOptions){.tileset = state->tileset,
                                .grid = {.cell_width = MAP_TILE, .cell_height = MAP_TILE},
                                .cells = {-first, -first, side, side},
                                .tiles = tiles,
                                .tile_bytes = 1});
    free(tiles);
    return state->layer ? WEFT_OK : weft_error_status();
}

static WeftTextStyle style_of(const State *state, const Label *label) {
    return (WeftTextStyle){.font = state->font, .size = label->size, .color = label->color};
}

static WeftStatus load_font(State *state, const Scene *scene) {
    state->font = weft_font_load(state->cache, scene->font, 0);
    state->ascents = bench_allocate(scene->label_count, sizeof(float));
    WeftStatus status = state->font ? WEFT_OK : weft_error_status();
#ifdef WITH_SHAPING
    if (status == WEFT_OK && scene->look.shaped) status = weft_font_enable_shaping(state->font);
#endif
    for (int i = 0; i < scene->label_count && status == WEFT_OK; i++) {
        const WeftTextStyle style = style_of(state, &scene->labels[i]);
        WeftTextMetrics metrics;
        status = weft_text_measure(&style, "", &metrics);
        state->ascents[i] = metrics.ascent;
    }
    return status;
}

static int *shuffled(int count) {
    int *order = bench_allocate(count, sizeof *order);
    Dice dice = {1};
    for (int i = 0; i < count; i++) {
        const int other = bench_roll(&dice, 0, i);
        order[i] = order[other];
        order[other] = i;
    }
    return order;
}

static WeftStatus open_weft(void *opaque, const Job *job) {
    State *state = opaque;
    const Scene *scene = job->scene;
    state->cache = weft_cache_create(&(WeftCacheOptions){.budget = scene->budget});
    if (!state->cache) return weft_error_status();
    if (scene->kind == SCENE_PRESENT) {
        state->presenter =
            weft_presenter_create(&(WeftPresenterOptions){job->blitter->name, job->threads});
        const char *filter = scene->look.screen_filter;
        if (!state->presenter) return weft_error_status();
        return weft_presenter_set_filter(state->presenter,
                                         filter ? weft_screen_filter_find(filter) : NULL);
    }

    const WeftPalette palette = bench_palette();
    const bool built_in = bench_is_built_in(job->blitter);
    state->canvas = weft_canvas_create(
        &job->target, &(WeftCanvasOptions){.blitter = built_in ? job->blitter->name : NULL,
                                           .plugin = built_in ? NULL : job->blitter,
                                           .threads = job->threads,
                                           .palette = scene->paletted ? &palette : NULL,
                                           .track_damage = scene->look.tracked});
    if (!state->canvas || make_sprites(state, scene, &palette) != WEFT_OK) {
        return weft_error_status();
    }
    if (scene->look.sorted) state->order = shuffled(scene->draw_count);
    if (scene->look.calls == CALLS_TRIANGLES) make_vertices(state, scene);
    if (scene->path_count > 0) state->paths = bench_weft_paths_create(scene);
    if (scene->look.clipped) {
        const Shape window = bench_scene_window(scene);
        state->window = weft_path_create();
        weft_path_add_rounded_rect(state->window, window.box, window.radius);
    }
    if (scene->kind == SCENE_TEXT) return load_font(state, scene);
    if (scene->look.map_side) return make_layer(state, scene);
    return scene->look.remapped ? make_remaps(state, scene) : WEFT_OK;
}

static void draw_sprite(const State *state, const Draw *draw, WeftPoint drift) {
    const WeftPoint place = bench_place(draw, drift);
    weft_draw_sprite(state->canvas, state->sprites[draw->art], (float)place.x, (float)place.y);
}

static void draw_instances(const State *state, const Scene *scene, Frame frame) {
    WeftInstance instance = weft_instance(NULL, 0, 0);
    for (int i = 0; i < scene->draw_count; i++) {
        const Draw *draw = &frame.draws[i];
        const Pose *pose = &scene->poses[i];
        const WeftPoint place = bench_place(draw, frame.drift);
        instance.sprite = state->sprites[draw->art];
        instance.x = (float)place.x;
        instance.y = (float)place.y;
        instance.angle = pose->angle;
        instance.scale = (WeftVector){pose->scale, pose->scale};
        instance.pivot = state->pivots[draw->art];
        instance.tint = pose->tint;
        instance.flip = pose->flip;
        weft_draw_instance(state->canvas, &instance);
    }
}

static WeftArea area_of(const Scene *scene, const Draw *draw, WeftPoint drift) {
    const WeftPoint place = bench_place(draw, drift);
    const WeftRect *source = &scene->sources[draw->art];
    return (WeftArea){(float)place.x, (float)place.y, (float)source->width, (float)source->height};
}

static void draw_crops(const State *state, const Scene *scene, Frame frame) {
    for (int i = 0; i < scene->draw_count; i++) {
        WeftArea area = area_of(scene, &frame.draws[i], frame.drift);
        if (scene->poses) {
            const Pose *pose = &scene->poses[i];
            area.width *= pose->scale;
            area.height *= pose->scale;
            if (pose->flip) {
                area = (WeftArea){area.x + area.width, area.y, -area.width, area.height};
            }
            if (scene->look.tinted) weft_set_tint(state->canvas, pose->tint);
        }
        weft_draw_stretched(state->canvas, state->atlas, scene->sources[frame.draws[i].art], area);
    }
}

static void draw_quads(const State *state, const Scene *scene, Frame frame) {
    WeftVertex *end = state->vertices;
    for (int i = 0; i < scene->draw_count; i++, end += QUAD_VERTICES) {
        const Draw *draw = &frame.draws[i];
        bench_quad_vertices(area_of(scene, draw, frame.drift),
                            weft_area_from_rect(scene->sources[draw->art]), WEFT_WHITE, end);
    }
    weft_draw_triangles(state->canvas, state->atlas, state->vertices,
                        (size_t)(end - state->vertices));
}

static void draw_sprites(const State *state, const Scene *scene, Frame frame) {
    const Look *look = &scene->look;
    if (look->clipped) {
        weft_set_antialias(state->canvas, true);
        weft_clip_path(state->canvas, state->window, WEFT_FILL_NON_ZERO);
    }
    weft_set_blend(state->canvas, look->blend);
    weft_set_filter(state->canvas, look->filter);
    weft_set_smooth_sprites(state->canvas, look->smooth);
    if (look->blend == WEFT_BLEND_SHADOW) weft_set_tint(state->canvas, SHADOW_COLOR | ~WEFT_BLACK);
    if (look->faded) weft_set_tint(state->canvas, FADED_ALPHA << 24 | ~WEFT_BLACK);
    if (look->shader) weft_set_shader(state->canvas, look->shader(), look->shader_parameters);

    if (look->slant) {
        bench_weft_draw_slanted(state->canvas, state->sprites, scene, frame);
    } else if (look->calls == CALLS_CROPS) {
        draw_crops(state, scene, frame);
    } else if (look->calls == CALLS_TRIANGLES) {
        draw_quads(state, scene, frame);
    } else if (look->tinted || look->flipped || bench_is_transformed(look)) {
        draw_instances(state, scene, frame);
    } else if (look->remapped) {
        for (int i = 0; i < scene->draw_count; i++) {
            weft_set_remap(state->canvas, state->remaps[scene->poses[i].team]);
            draw_sprite(state, &frame.draws[i], frame.drift);
        }
    } else if (look->sorted) {
        for (int i = 0; i < scene->draw_count; i++) {
            weft_set_depth(state->canvas, state->order[i]);
            draw_sprite(state, &frame.draws[state->order[i]], frame.drift);
        }
    } else {
        for (int i = 0; i < scene->draw_count; i++) {
            draw_sprite(state, &frame.draws[i], frame.drift);
        }
    }
}

static void draw_labels(const State *state, const Scene *scene) {
    for (int i = 0; i < scene->label_count; i++) {
        const Label *label = &scene->labels[i];
        const WeftTextStyle style = style_of(state, label);
        weft_draw_text(state->canvas, &style, label->text, (float)label->pen.x,
                       (float)label->pen.y - state->ascents[i]);
    }
}

static void draw_content(const State *state, const Scene *scene, Frame frame) {
    if (scene->draw_count > 0 && !state->layer) {
        draw_sprites(state, scene, frame);
        return;
    }
    weft_translate(state->canvas, frame.shift.x, frame.shift.y);
    if (state->layer) weft_draw_tiles(state->canvas, state->layer, NULL);
    if (state->vertices) {
        weft_draw_triangles(state->canvas, NULL, state->vertices, state->vertex_count);
    } else {
        bench_weft_draw_shapes(state->canvas, scene, state->paths, state->sprites);
    }
    if (state->ascents) draw_labels(state, scene);
}

static WeftStatus stretch(const State *state, const Job *job, int number) {
    const Scene *scene = job->scene;
    const int index = number % scene->art_count;
    const WeftPixels pixels = bench_art_pixels(&scene->art[index], WEFT_FORMAT_XRGB8888);
    const WeftView fit = {.scaling = WEFT_SCALING_FIT};
    if (state->presenter) return weft_present(state->presenter, &job->target, &pixels, &fit, NULL);

    if (weft_begin(state->canvas) != WEFT_OK) return weft_error_status();
    weft_set_blend(state->canvas, WEFT_BLEND_NONE);
    weft_set_filter(state->canvas, scene->look.filter);
    weft_draw_stretched(state->canvas, state->sprites[index],
                        (WeftRect){0, 0, pixels.width, pixels.height},
                        (WeftArea){0, 0, (float)scene->width, (float)scene->height});
    return weft_end(state->canvas);
}

static WeftStatus draw_weft(void *opaque, const Job *job, int number) {
    State *state = opaque;
    const Scene *scene = job->scene;
    if (bench_is_stretch(scene)) return stretch(state, job, number);

    const Frame frame = bench_frame(scene, number);
    const WeftRect whole = {0, 0, scene->width, scene->height};
    if (weft_begin(state->canvas) != WEFT_OK) return weft_error_status();
    if (scene->look.scrolled) {
        weft_scroll(state->canvas, whole, frame.drift.x - state->drift.x,
                    frame.drift.y - state->drift.y);
        state->drift = frame.drift;
    }
    if (scene->kind != SCENE_BLUR) weft_clear(state->canvas, scene->clear);
    draw_content(state, scene, frame);
    if (scene->look.area_shader) {
        weft_shade_area(state->canvas, weft_area_from_rect(whole), scene->look.area_shader, NULL);
    }
    if (scene->kind == SCENE_BLUR) {
        weft_blur(state->canvas, weft_area_from_rect(whole), scene->blur_radius,
                  scene->blur_quality);
    }
    return weft_end(state->canvas);
}

static void close_weft(void *opaque, const Job *job) {
    State *state = opaque;
    bench_weft_paths_destroy(job->scene, state->paths);
    weft_path_destroy(state->window);
    weft_presenter_destroy(state->presenter);
    weft_canvas_destroy(state->canvas);
    for (int team = 0; team < TEAM_COUNT; team++) weft_remap_destroy(state->remaps[team]);
    weft_tile_layer_destroy(state->layer);
    weft_tileset_destroy(state->tileset);
    weft_font_destroy(state->font);
    weft_cache_destroy(state->cache);
    free(state->ascents);
    free(state->sprites);
    free(state->pivots);
    free(state->vertices);
    free(state->order);
}

WeftStatus bench_weft_picture(const Scene *scene, const WeftBlitter *blitter, WeftPixels *picture) {
    Scene untracked = *scene;
    untracked.look.tracked = untracked.look.scrolled = false;
    *picture = bench_picture_create(scene->width, scene->height);
    bench_picture_reset(picture);
    const Job job = {&untracked, *picture, .threads = 1, .blitter = blitter};
    State state = {0};
    WeftStatus status = open_weft(&state, &job);
    if (status == WEFT_OK) status = draw_weft(&state, &job, 0);
    close_weft(&state, &job);
    return status;
}

WeftCacheStats bench_weft_cache_stats(const void *state) {
    return weft_cache_stats(((const State *)state)->cache);
}

const Renderer bench_weft = {.name = "weft",
                             .threaded = true,
                             .can_draw = can_draw,
                             .tolerance = tolerance,
                             .state_size = sizeof(State),
                             .open = open_weft,
                             .draw = draw_weft,
                             .close = close_weft};
