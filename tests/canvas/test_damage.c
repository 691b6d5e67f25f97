/* Damage tracking: the pixels of a full redraw, for little work. */
#include "tests/support/letters.h"
#include "tests/support/rig.h"

#include <stdlib.h>

enum {
    WIDTH = 203,
    HEIGHT = 139,
    ACTORS = 24,
    SPRITES = 4,
    CELL = 32,
};

static const WeftRect whole = {0, 0, WIDTH, HEIGHT};

typedef enum Role {
    ROLE_SPRITE,
    ROLE_TURNED,
    ROLE_FILL,
    ROLE_GRADIENT,
    ROLE_TRIANGLE,
    ROLE_REMAPPED,
    ROLE_SHADED,
    ROLE_OFFSCREEN,
    ROLE_ABSENT,

    /* These cost more redrawing, so only the first few actors play them. */
    ROLE_BORROWED,
    ROLE_BLUR,
    ROLE_CUSTOM,
    ROLES
} Role;

typedef struct Actor {
    Role role;
    WeftVector at;
    int sprite;
    int32_t depth;
    WeftColor color;
    WeftBlendMode blend;
    float amount;
    bool clipped;
} Actor;

typedef struct World {
    Random dice;
    Actor actors[ACTORS];
    WeftSpriteCache *cache;
    WeftSprite *sprites[SPRITES], *borrowed;
    uint32_t borrowed_pixels[6 * 6];
    WeftCanvas *offscreen;
    WeftRemap *remap;
    WeftPalette palette, shown;
    WeftPoint camera, scroll;
    WeftRect scrolled;
    int flush_after; /* an actor, or ACTORS */
    bool shows_palette;
} World;

static bool one_in(World *world, int count) {
    return random_int(&world->dice, 1, count) == 1;
}

static void recast(World *world, int number) {
    Random *dice = &world->dice;
    world->actors[number] = (Actor){
        .role = (Role)random_int(dice, 0, number < 3 ? ROLES - 1 : ROLE_ABSENT),
        .at = {random_float(dice, -20, WIDTH), random_float(dice, -20, HEIGHT)},
        .sprite = random_int(dice, 0, SPRITES - 1),
        .depth = random_int(dice, -1, 1),
        .color = random_bits(dice) | 0x40000000,
        .blend = (WeftBlendMode)(one_in(world, 4) ? random_int(dice, 0, WEFT_BLEND_SHADOW) : 0),
        .amount = random_float(dice, 0, 1),
        .clipped = one_in(world, 5)};
}

static void edit_sprite(World *world, int number) {
    uint8_t indices[24 * 20];
    for (size_t i = 0; i < sizeof indices; i++) {
        indices[i] = (uint8_t)random_int(&world->dice, 0, 7);
    }
    WeftImage image = {24, 20, .indices = indices, .palette = {.count = 8}};
    for (int i = 1; i < 8; i++) {
        image.palette.colors[i] = random_bits(&world->dice) | (number % 2 ? WEFT_BLACK : 0);
    }
    if (world->sprites[number] && one_in(world, 2)) {
        assert_ok(weft_sprite_replace(world->sprites[number], &image));
        return;
    }
    /* The new sprite is likely to get the old one's address. */
    weft_sprite_destroy(world->sprites[number]);
    world->sprites[number] = weft_sprite_from_image(world->cache, &image);
}

static void nudge(World *world, Actor *actor) {
    switch (random_int(&world->dice, 0, 7)) {
    case 0: actor->color ^= 0x00404040; break;
    case 1: actor->depth = random_int(&world->dice, -1, 1); break;
    case 2: actor->amount = random_float(&world->dice, 0, 1); break;
    case 3: actor->clipped = !actor->clipped; break;
    case 4: actor->sprite = (actor->sprite + 1) % SPRITES; break;
    case 5: actor->at.x += random_float(&world->dice, -3, 3); break;
    default: actor->at.y += random_float(&world->dice, -3, 3); break;
    }
}

static void change_content(World *world) {
    Random *dice = &world->dice;
    if (one_in(world, 20)) edit_sprite(world, random_int(dice, 0, SPRITES - 1));
    if (one_in(world, 15)) {
        weft_remap_set_color(world->remap, (uint8_t)random_int(dice, 1, 7), random_color(dice));
    }
    if (one_in(world, 60)) assert_ok(weft_palette_cycle(&world->palette, 0, 200, 7));
    world->shows_palette = one_in(world, 30);
    if (world->shows_palette) assert_ok(weft_palette_cycle(&world->shown, 0, 200, 7));
    world->borrowed_pixels[random_int(dice, 0, 35)] = random_bits(dice);
    if (one_in(world, 15)) {
        assert_ok(weft_begin(world->offscreen));
        weft_draw_sprite(world->offscreen, world->sprites[0], random_float(dice, -9, 9), 0);
        assert_ok(weft_end(world->offscreen));
    }
}

static void step(World *world) {
    Random *dice = &world->dice;
    Actor *actor = &world->actors[random_int(dice, 0, ACTORS - 1)];
    if (!one_in(world, 4)) nudge(world, actor);
    if (one_in(world, 3)) recast(world, random_int(dice, 0, one_in(world, 3) ? 2 : ACTORS - 1));
    if (one_in(world, 6)) {
        Actor *other = &world->actors[random_int(dice, 3, ACTORS - 2)];
        const Actor first = other[0];
        other[0] = other[1];
        other[1] = first;
    }
    change_content(world);
    world->flush_after = one_in(world, 25) ? random_int(dice, 0, ACTORS - 1) : ACTORS;
    world->scroll = (WeftPoint){0};
    if (!one_in(world, 8)) return;
    world->scroll = (WeftPoint){random_int(dice, -9, 9), random_int(dice, -9, 9)};
    world->scrolled = one_in(world, 2) ? whole : (WeftRect){20, 30, 150, 100};
    if (one_in(world, 4)) return; /* the scroll is a false promise */
    world->camera.x += world->scroll.x - world->camera.x / 30 * 9;
    world->camera.y += world->scroll.y - world->camera.y / 30 * 9;
}

static void veil(const WeftDrawPixelInfo *region, void *user) {
    const Actor *actor = user;
    if (weft_region_fill(region, whole, actor->color, NULL) != WEFT_OK) abort();
}

static void play(WeftCanvas *canvas, World *world, Actor *actor) {
    const WeftArea area = {0, 0, 10 + 40 * actor->amount, 20};
    const WeftColor color = actor->color;
    WeftInstance instance = weft_instance(world->sprites[actor->sprite], 0, 0);
    switch (actor->role) {
    case ROLE_TURNED:
        weft_set_filter(canvas, (WeftFilter)(actor->sprite % 3));
        instance.angle = actor->amount;
        instance.tint = color;
        break;
    case ROLE_REMAPPED:
        weft_set_remap(canvas, world->remap);
        weft_set_flash(canvas, color & 0x4fffffff);
        instance.flip = (WeftFlip)(actor->amount * 7);
        break;
    case ROLE_SHADED:
        weft_set_shader(canvas, weft_shader_scanlines(), &(WeftScanlines){actor->amount, 3});
        if (actor->sprite % 2) weft_fill_rect(canvas, area, color);
        break;
    case ROLE_SPRITE: break;
    case ROLE_OFFSCREEN: instance.sprite = weft_canvas_sprite(world->offscreen); break;
    case ROLE_BORROWED: instance.sprite = world->borrowed; break;
    case ROLE_FILL: weft_fill_rect(canvas, area, color); return;
    case ROLE_GRADIENT:
        weft_fill_gradient(canvas, area, (WeftCorners){color, 0, ~color, color});
        return;
    case ROLE_TRIANGLE:
        weft_draw_triangles(canvas, actor->sprite ? instance.sprite : NULL,
                            (const WeftVertex[]){{0, 0, color, 0, 0},
                                                 {area.width, 5, ~color, 24, 0},
                                                 {9, 30, color, 0, 20}},
                            3);
        return;
    case ROLE_BLUR: weft_blur(canvas, area, 1 + (float)(color & 0x47) / 8, WEFT_BLUR_AUTO); return;
    case ROLE_CUSTOM:
        weft_clip(canvas, area);
        weft_draw_custom(canvas, veil, actor);
        return;
    default: return;
    }
    weft_draw_instance(canvas, &instance);
}

static void draw_world(WeftCanvas *canvas, World *world, bool has_plane) {
    assert_ok(weft_begin(canvas));
    if (has_plane && world->shows_palette) {
        assert_ok(weft_canvas_show_palette(canvas, &world->shown));
    }
    weft_scroll(canvas, world->scrolled, world->scroll.x, world->scroll.y);
    weft_clear(canvas, 0xff204060);
    weft_translate(canvas, (float)world->camera.x, (float)world->camera.y);
    for (int i = 0; i < ACTORS; i++) {
        Actor *actor = &world->actors[i];
        weft_save(canvas);
        weft_translate(canvas, actor->at.x, actor->at.y);
        weft_set_depth(canvas, actor->depth);
        weft_set_blend(canvas, actor->blend);
        if (actor->clipped) weft_clip(canvas, (WeftArea){3, 2, 14, 30 * actor->amount});
        play(canvas, world, actor);
        weft_restore(canvas);
        if (i == world->flush_after) assert_ok(weft_flush(canvas));
    }
    assert_ok(weft_end(canvas));
}

static void create_world(World *world, uint64_t seed) {
    *world = (World){.dice = {seed},
                     .cache = weft_cache_create(NULL),
                     .remap = weft_remap_create(),
                     .palette = weft_palette_default(),
                     .shown = weft_palette_default()};
    world->offscreen = weft_canvas_create_offscreen(world->cache, 20, 20, NULL);
    world->borrowed =
        weft_sprite_borrow(world->cache, &(WeftPixels){world->borrowed_pixels, 6, 6, .pitch = 24});
    for (int i = 0; i < SPRITES; i++) edit_sprite(world, i);
    for (int i = 0; i < ACTORS; i++) recast(world, i);
}

static int damaged_area(const WeftCanvas *canvas) {
    const WeftDamage damage = weft_canvas_damage(canvas);
    int area = 0;
    for (int i = 0; i < damage.count; i++) area += damage.rects[i].width * damage.rects[i].height;
    return area;
}

/* Copies only what the damage list names, as a window would. */
static void present(const WeftCanvas *canvas, const WeftPixels *pixels, const WeftPixels *screen) {
    const WeftDamage damage = weft_canvas_damage(canvas);
    const WeftDrawPixelInfo from = region_on(pixels, NULL);
    const WeftDrawPixelInfo to = region_on(screen, NULL);
    for (int i = 0; i < damage.count; i++) {
        const WeftRect rect = damage.rects[i];
        bool sound = weft_region_copy(&to, rect.x, rect.y, &from, rect) == WEFT_OK;
        for (int j = 0; j < i; j++) {
            sound = sound && weft_rect_intersect(rect, damage.rects[j]).width == 0;
        }
        if (!sound) ck_abort_msg("rectangle %d overlaps another", i);
    }
}

static const struct {
    WeftFormat format;
    const char *blitter;
    bool dither;
    int frames;
} runs[] = {
    {WEFT_FORMAT_XRGB8888, NULL, false, 1000}, {WEFT_FORMAT_RGBA32, NULL, false, 300},
    {WEFT_FORMAT_RGB565, NULL, false, 300},    {WEFT_FORMAT_RGB565, NULL, true, 300},
    {WEFT_FORMAT_INDEX8, NULL, false, 200},    {WEFT_FORMAT_XRGB8888, "palette-remap", false, 200},
};

START_TEST(a_tracked_run_equals_full_redraws) {
    World world;
    create_world(&world, 10 + (uint64_t)_i);
    WeftPixels pixels[3]; /* redrawn, tracked and presented */
    WeftCanvas *canvases[2];
    for (int i = 0; i < 3; i++) {
        pixels[i] = make_pixels(WIDTH, HEIGHT, runs[_i].format);
        pixels[i].palette = &world.palette;
    }
    WeftCanvasOptions options = {runs[_i].blitter, 1, .dither = runs[_i].dither};
    for (int i = 0; i < 2; i++) {
        options.track_damage = i == 1;
        canvases[i] = weft_canvas_create(&pixels[i], &options);
    }
    int64_t area = 0;
    for (int frame = 0; frame < runs[_i].frames; frame++) {
        const WeftPalette palette = world.palette;
        step(&world);
        const bool new_palette = memcmp(&palette, &world.palette, sizeof palette) != 0;
        for (int i = 0; i < 2; i++) {
            if (new_palette) assert_ok(weft_canvas_set_target(canvases[i], &pixels[i]));
            draw_world(canvases[i], &world, options.blitter != NULL);
        }
        present(canvases[1], &pixels[1], &pixels[2]);
        area += damaged_area(canvases[1]);
        for (int i = 1; i < 3; i++) {
            const bool same =
                memcmp(pixels[i].data, pixels[0].data, sizeof(uint32_t[HEIGHT][WIDTH])) == 0;
            ck_assert_msg(same, "frame %d is %s wrongly", frame, i == 1 ? "drawn" : "presented");
        }
    }
    ck_assert_int_lt(area, (int64_t)WIDTH * HEIGHT * runs[_i].frames / 2);
    for (int i = 0; i < 3; i++) free_pixels(&pixels[i]);
    for (int i = 0; i < 2; i++) weft_canvas_destroy(canvases[i]);
    weft_canvas_destroy(world.offscreen);
    weft_remap_destroy(world.remap);
    weft_cache_destroy(world.cache);
}

/* The tests below poison the pixels before a frame, to count those that it really draws. */
static const uint32_t POISON = 0x12345678;
static Rig rig;
static WeftSprite *dot;

static void set_up(void) {
    rig = make_rig(WIDTH, HEIGHT, &(WeftCanvasOptions){.threads = 1, .track_damage = true});
    dot = spell_sprite(rig.cache, "ab/cd/");
}

static void tear_down(void) {
    free_rig(&rig);
}

static void begin_poisoned(void) {
    for (int i = 0; i < WIDTH * HEIGHT; i++) set_pixel(&rig.pixels, i % WIDTH, i / WIDTH, POISON);
    assert_ok(weft_begin(rig.canvas));
}

static int end_and_count(void) {
    assert_ok(weft_end(rig.canvas));
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        count += pixel_at(&rig.pixels, i % WIDTH, i / WIDTH) != POISON;
    }
    return count;
}

static void begin_with_dot(float x, float y) {
    begin_poisoned();
    weft_clear(rig.canvas, WEFT_BLACK);
    weft_draw_sprite(rig.canvas, dot, x, y);
}

static int draw_dot(float x, float y) {
    begin_with_dot(x, y);
    return end_and_count();
}

START_TEST(only_the_cells_that_differ_are_drawn) {
    ck_assert_int_eq(draw_dot(40, 40), (long)WIDTH * HEIGHT);
    ck_assert_int_eq(draw_dot(40.2F, 40), 0);
    ck_assert_int_eq(weft_canvas_damage(rig.canvas).count, 0);
    weft_sprite_destroy(dot);
    dot = spell_sprite(rig.cache, "ab/cd/");
    ck_assert_int_eq(draw_dot(40, 40), 0);
    ck_assert_int_eq(draw_dot(40, 70), 2L * CELL * CELL);
    ck_assert_int_eq(weft_canvas_damage(rig.canvas).count, 1);
    assert_rect_is(weft_canvas_damage(rig.canvas).rects[0], (WeftRect){CELL, CELL, CELL, 2 * CELL});
    weft_canvas_invalidate(rig.canvas, (WeftRect){200, 130, INT32_MAX, INT32_MAX});
    ck_assert_int_eq(draw_dot(40, 70), (long)(WIDTH % CELL) * (HEIGHT % CELL));
}

START_TEST(a_new_target_or_blitter_or_a_failure_redraws_everything) {
    draw_dot(0, 0);
    assert_ok(weft_canvas_set_target(rig.canvas, &rig.pixels));
    ck_assert_int_eq(draw_dot(0, 0), (long)WIDTH * HEIGHT);
    assert_ok(weft_canvas_set_blitter(rig.canvas, test_blitter(1)));
    ck_assert_int_eq(draw_dot(0, 0), (long)WIDTH * HEIGHT);
    begin_with_dot(0, 0);
    weft_restore(rig.canvas);
    ck_assert_int_eq(weft_end(rig.canvas), WEFT_ERROR_STATE);
    ck_assert_int_eq(draw_dot(0, 0), (long)WIDTH * HEIGHT);
}

START_TEST(a_blur_is_redrawn_whole_and_only_when_it_is_touched) {
    const int cells[] = {0, 1, 7, 6};
    const float places[] = {0, 1, 70, 71};
    for (int frame = 0; frame < 4; frame++) {
        begin_with_dot(places[frame], 40);
        weft_blur(rig.canvas, (WeftArea){70, 40, 80, 40}, 4, WEFT_BLUR_FULL);
        const int count = end_and_count();
        if (frame > 0) ck_assert_int_eq(count, (long)cells[frame] * CELL * CELL);
    }
}

START_TEST(a_scroll_redraws_only_the_exposed_strip) {
    WeftSprite *tile = scattered_sprite(rig.cache, &(Random){11}, 16, 16);
    for (int frame = 0; frame < 3; frame++) {
        begin_poisoned();
        weft_scroll(rig.canvas, whole, 0, frame ? 5 : 0);
        weft_clear(rig.canvas, WEFT_BLACK);
        weft_draw_repeated(rig.canvas, tile, (WeftArea){0, 0, WIDTH, HEIGHT},
                           (WeftVector){0, (float)(-5 * frame)});
        ck_assert_int_eq(end_and_count(), (long)WIDTH * (frame ? CELL : HEIGHT));
        ck_assert_int_eq(damaged_area(rig.canvas), (long)WIDTH * HEIGHT);
    }
}

START_TEST(two_small_changes_never_cancel_out) {
    for (int step = 0; step < 64; step++) {
        /* A Gray code, so that the same bit changes in both. */
        const int code = step ^ step >> 1;
        begin_with_dot(0, 0);
        weft_set_blend(rig.canvas, (WeftBlendMode)(code % 8));
        weft_set_greyscale(rig.canvas, (float)code / 255);
        weft_draw_sprite(rig.canvas, dot, 1, 1);
        ck_assert_int_gt(end_and_count(), 0);
    }
}

static void draw_nothing(const WeftDrawPixelInfo *region, void *user) {
    (void)region, (void)user;
}

START_TEST(a_step_does_not_cancel_out_a_new_pass) {
    WeftPixels rounding = rig.pixels;
    rounding.format = WEFT_FORMAT_RGB565;
    assert_ok(weft_canvas_set_target(rig.canvas, &rounding));
    for (int frame = 0; frame < 2; frame++) {
        assert_ok(weft_begin(rig.canvas));
        weft_clear(rig.canvas, WEFT_BLACK);
        weft_save(rig.canvas);
        weft_clip(rig.canvas, (WeftArea){0, 0, (float)frame, 1});
        weft_draw_custom(rig.canvas, draw_nothing, NULL);
        weft_restore(rig.canvas);
        weft_clip(rig.canvas, (WeftArea){101, 0, 1, 1});
        weft_draw_sprite(rig.canvas, dot, (float)(100 + frame), 0);
        assert_ok(weft_end(rig.canvas));
    }
    ck_assert_int_eq(damaged_area(rig.canvas), 2L * CELL * CELL);
}

static void paint_with_parameter(const WeftShaderSpan *span) {
    for (int i = 0; i < span->count; i++) span->pixels[i] = *(const uint32_t *)span->parameters;
}

START_TEST(parameters_that_are_not_copied_always_count_as_changed) {
    const WeftShader shader = {"paint", paint_with_parameter, 0};
    uint32_t color = 0;
    for (uint32_t frame = 0; frame < 2; frame++) {
        color = WEFT_BLACK | frame;
        assert_ok(weft_begin(rig.canvas));
        weft_set_shader(rig.canvas, &shader, &color);
        weft_fill_rect(rig.canvas, (WeftArea){0, 0, WIDTH, HEIGHT}, WEFT_WHITE);
        assert_ok(weft_end(rig.canvas));
        assert_pixel(pixel_at(&rig.pixels, 0, 0), color);
    }
}

static WeftStatus lock_pixels(void *user, WeftPixels *pixels, WeftRect *clip) {
    (void)clip;
    *pixels = *(const WeftPixels *)user;
    return WEFT_OK;
}

START_TEST(a_hosts_new_pitch_or_palette_redraws_everything) {
    WeftPalette palette = weft_palette_default();
    WeftPixels hosted = {rig.pixels.data, 40, 40, 40, WEFT_FORMAT_INDEX8, &palette, NULL};
    assert_ok(weft_canvas_set_host(rig.canvas, &(WeftHost){.lock = lock_pixels, .user = &hosted}));
    draw_dot(0, 0);
    ck_assert_int_eq(draw_dot(0, 0), 0);
    hosted.pitch = 80;
    ck_assert_int_eq(draw_dot(0, 0), 40 * 40 / 4);
    palette.colors[0] = WEFT_WHITE;
    ck_assert_int_eq(draw_dot(0, 0), 40 * 40 / 4);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_tracked_run_equals_full_redraws, 0, LENGTH_OF(runs));
    tcase_add_test(tests, only_the_cells_that_differ_are_drawn);
    tcase_add_test(tests, a_new_target_or_blitter_or_a_failure_redraws_everything);
    tcase_add_test(tests, a_blur_is_redrawn_whole_and_only_when_it_is_touched);
    tcase_add_test(tests, a_scroll_redraws_only_the_exposed_strip);
    tcase_add_test(tests, two_small_changes_never_cancel_out);
    tcase_add_test(tests, a_step_does_not_cancel_out_a_new_pass);
    tcase_add_test(tests, parameters_that_are_not_copied_always_count_as_changed);
    tcase_add_test(tests, a_hosts_new_pitch_or_palette_redraws_everything);
}
