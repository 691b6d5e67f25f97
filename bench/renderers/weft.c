/* Weft, through its public API as a game would use it. */
#include "bench/renderers/renderer.h"

#include <stdlib.h>
#include <string.h>

typedef struct State {
    WeftSpriteCache *cache;
    WeftCanvas *canvas;
    WeftSprite **sprites;
    WeftVector *pivots; /* one for each sprite */
    int *order;         /* in which a sorted scene's draws are made */
    WeftRemap *remaps[TEAM_COUNT];
    WeftTileset *tileset;
    WeftTileLayer *layer;
    WeftFont *font;
    float *ascents; /* one for each label */
    WeftPresenter *presenter;
} State;

static bool is_built_in(const WeftBlitter *blitter) {
    int i = 0;
    while (weft_blitter_at(i) && weft_blitter_at(i) != blitter) i++;
    return weft_blitter_at(i) != NULL;
}

static bool can_draw(const Job *job) {
    if (job->scene->kind == SCENE_PRESENT) {
        return is_built_in(job->blitter) && !bench_is_palette_remap(job->blitter);
    }
    return true;
}

static Difference tolerance(const Job *job) {
    const bool matched = bench_is_palette_remap(job->blitter) && !job->scene->paletted;
    return matched ? (Difference){255, 24} : (Difference){0, 0};
}

static WeftStatus make_sprites(State *state, const Scene *scene, const WeftPalette *palette) {
    state->sprites = bench_allocate(scene->art_count, sizeof(WeftSprite *));
    state->pivots = bench_allocate(scene->art_count, sizeof(WeftVector));
    for (int i = 0; i < scene->art_count; i++) {
        const Art *art = &scene->art[i];
        const WeftImage image = bench_art_image(art, palette);
        state->sprites[i] = weft_sprite_from_image(state->cache, &image);
        free(image.rgba);
        if (!state->sprites[i]) return weft_error_status();
        if (scene->look.filter != WEFT_FILTER_LEVELS) {
            state->pivots[i] = (WeftVector){(float)art->width / 2, (float)art->height / 2};
        }
    }
    return WEFT_OK;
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
    state->cache = weft_cache_create(NULL);
    if (!state->cache) return weft_error_status();
    if (scene->kind == SCENE_PRESENT) {
        state->presenter =
            weft_presenter_create(&(WeftPresenterOptions){job->blitter->name, job->threads});
        return state->presenter ? WEFT_OK : weft_error_status();
    }

    const WeftPalette palette = bench_palette();
    const bool built_in = is_built_in(job->blitter);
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
    if (scene->kind == SCENE_TEXT) return load_font(state, scene);
    if (scene->look.map_side) return make_layer(state, scene);
    return scene->look.remapped ? make_remaps(state, scene) : WEFT_OK;
}

static void draw_sprite(const State *state, const Draw *draw, WeftPoint drift) {
    const WeftPoint place = bench_place(draw, drift);
    weft_draw_sprite(state->canvas, state->sprites[draw->art], (float)place.x, (float)place.y);
}

static void draw_instances(const State *state, const Scene *scene, WeftPoint drift) {
    WeftInstance instance = weft_instance(NULL, 0, 0);
    for (int i = 0; i < scene->draw_count; i++) {
        const Draw *draw = &scene->draws[i];
        const Pose *pose = &scene->poses[i];
        const WeftPoint place = bench_place(draw, drift);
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

static void draw_sprites(const State *state, const Scene *scene, WeftPoint drift) {
    const Look *look = &scene->look;
    weft_set_blend(state->canvas, look->blend);
    weft_set_filter(state->canvas, look->filter);
    if (look->blend == WEFT_BLEND_SHADOW) weft_set_tint(state->canvas, SHADOW_COLOR | ~WEFT_BLACK);

    if (look->tinted || look->flipped || bench_is_transformed(look)) {
        draw_instances(state, scene, drift);
    } else if (look->remapped) {
        for (int i = 0; i < scene->draw_count; i++) {
            weft_set_remap(state->canvas, state->remaps[scene->poses[i].team]);
            draw_sprite(state, &scene->draws[i], drift);
        }
    } else if (look->sorted) {
        for (int i = 0; i < scene->draw_count; i++) {
            weft_set_depth(state->canvas, state->order[i]);
            draw_sprite(state, &scene->draws[state->order[i]], drift);
        }
    } else {
        for (int i = 0; i < scene->draw_count; i++) draw_sprite(state, &scene->draws[i], drift);
    }
}

static void fill_shape(WeftCanvas *canvas, const Shape *shape) {
    const WeftColor color = shape->color;
    switch (shape->kind) {
    case SHAPE_RECT: weft_fill_rect(canvas, shape->box, color); break;
    case SHAPE_ROUNDED_RECT:
        weft_fill_rounded_rect(canvas, shape->box, shape->radius, color);
        break;
    case SHAPE_CIRCLE:
        weft_fill_circle(canvas, bench_shape_center(shape), shape->radius, color);
        break;
    case SHAPE_POINTS:
        weft_fill_polygon(canvas, shape->points, (size_t)shape->point_count, WEFT_FILL_NON_ZERO,
                          color);
        break;
    }
}

static void outline_shape(WeftCanvas *canvas, const Shape *shape) {
    const WeftColor color = shape->color;
    weft_set_line_width(canvas, shape->line_width);
    switch (shape->kind) {
    case SHAPE_RECT: weft_draw_rect(canvas, shape->box, color); break;
    case SHAPE_ROUNDED_RECT:
        weft_draw_rounded_rect(canvas, shape->box, shape->radius, color);
        break;
    case SHAPE_CIRCLE:
        weft_draw_circle(canvas, bench_shape_center(shape), shape->radius, color);
        break;
    case SHAPE_POINTS:
        weft_draw_polyline(canvas, shape->points, (size_t)shape->point_count, color);
        break;
    }
}

static void draw_shapes(const State *state, const Scene *scene) {
    weft_set_antialias(state->canvas, scene->look.smooth);
    for (int i = 0; i < scene->shape_count; i++) {
        const Shape *shape = &scene->shapes[i];
        (shape->line_width > 0 ? outline_shape : fill_shape)(state->canvas, shape);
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

static void draw_content(const State *state, const Scene *scene, WeftPoint drift) {
    if (scene->draw_count > 0 && !state->layer) {
        draw_sprites(state, scene, drift);
        return;
    }
    weft_translate(state->canvas, (float)drift.x, (float)drift.y);
    if (state->layer) weft_draw_tiles(state->canvas, state->layer, NULL);
    draw_shapes(state, scene);
    draw_labels(state, scene);
}

static WeftStatus present(const State *state, const Job *job, int frame) {
    const Art *art = &job->scene->art[frame % job->scene->art_count];
    const WeftPixels pixels = {
        .data = art->colors, .width = art->width, .height = art->height, .pitch = art->width * 4};
    return weft_present(state->presenter, &job->target, &pixels, NULL, NULL);
}

static WeftStatus draw_weft(void *opaque, const Job *job, int frame) {
    const State *state = opaque;
    const Scene *scene = job->scene;
    if (scene->kind == SCENE_PRESENT) return present(state, job, frame);

    if (weft_begin(state->canvas) != WEFT_OK) return weft_error_status();
    if (scene->kind != SCENE_BLUR) weft_clear(state->canvas, scene->clear);
    draw_content(state, scene, bench_drift(frame));
    if (scene->kind == SCENE_BLUR) {
        weft_blur(state->canvas, (WeftArea){0, 0, (float)scene->width, (float)scene->height},
                  scene->blur_radius, scene->blur_quality);
    }
    return weft_end(state->canvas);
}

static void close_weft(void *opaque, const Job *job) {
    (void)job;
    State *state = opaque;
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
    free(state->order);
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
