/* The state, viewports, the camera and shaders. */
#include "tests/support/formulas.h"
#include "tests/support/letters.h"
#include "tests/support/rig.h"

#include <math.h>

static const WeftArea everywhere = {-999, -999, 9999, 9999};

START_TEST(restore_returns_to_each_saved_state) {
    Page page = begin_page("bxc.d/");
    WeftCanvas *canvas = page.canvas;
    weft_translate(canvas, 2, 0);
    weft_save(canvas);
    weft_set_transform(canvas, weft_transform_identity());
    weft_set_depth(canvas, 5);
    weft_clip(canvas, (WeftArea){0, 0, 2, 1});
    weft_set_flash(canvas, WEFT_BLACK | 'b');
    for (int i = 0; i < 1000; i++) weft_save(canvas);
    weft_set_flash(canvas, 0);
    weft_set_depth(canvas, 6);
    weft_fill_rect(canvas, (WeftArea){1, 0, 9, 1}, WEFT_BLACK | 'x');
    weft_set_blend(canvas, WEFT_BLEND_ERASE);
    weft_set_tint(canvas, 0);
    for (int i = 0; i < 1000; i++) weft_restore(canvas);
    weft_fill_rect(canvas, everywhere, WEFT_WHITE);
    assert_ok(weft_flush(canvas));
    weft_restore(canvas);
    ck_assert(weft_get_depth(canvas) == 0 && weft_get_transform(canvas).tx == 2);
    weft_fill_rect(canvas, (WeftArea){0, 0, 1, 1}, WEFT_BLACK | 'c');
    weft_fill_rect(canvas, (WeftArea){2, 0, 1, 1}, WEFT_BLACK | 'd');
    assert_page(&page);
}

START_TEST(begin_resets_the_state_and_a_clear_obeys_only_the_clip) {
    Page page = begin_page("baa./");
    WeftCanvas *canvas = page.canvas;
    weft_save(canvas);
    weft_clip(canvas, (WeftArea){0.6F, 0, 2.9F, 1});
    weft_scale(canvas, 0, 0);
    weft_set_opacity(canvas, 0);
    weft_set_blend(canvas, WEFT_BLEND_ERASE);
    weft_clear(canvas, WEFT_BLACK | 'a');
    assert_ok(weft_end(canvas));
    assert_ok(weft_begin(canvas));
    weft_restore(canvas);
    assert_fails(weft_end(canvas), WEFT_ERROR_STATE, "no weft_save");
    assert_ok(weft_begin(canvas));
    weft_fill_rect(canvas, (WeftArea){0, 0, 1, 1}, WEFT_BLACK | 'b');
    assert_page(&page);
}

START_TEST(tints_multiply_and_opacity_sets_the_alpha) {
    Rig rig = make_rig(1, 1, NULL);
    WeftInstance instance =
        weft_instance(make_sprite(rig.cache, &(WeftColor){WEFT_WHITE}, 1, 1), 0, 0);
    instance.tint = 0xffffff80;
    begin_clear(rig.canvas);
    weft_set_tint(rig.canvas, 0x10ff80ff);
    weft_multiply_tint(rig.canvas, 0xff8080ff);
    assert_pixel(weft_get_tint(rig.canvas), 0x108040ff);
    weft_set_opacity(rig.canvas, 0.5F);
    weft_draw_instance(rig.canvas, &instance);
    assert_ok(weft_end(rig.canvas));
    assert_pixel(pixel_at(&rig.pixels, 0, 0), formula_premultiply(0x80804080));
    free_rig(&rig);
}

START_TEST(a_viewport_clips_moves_the_origin_and_resets_the_transform) {
    Page page = begin_page("...../.a--./.-bb./");
    WeftCanvas *canvas = page.canvas;
    weft_scale(canvas, 9, 9);
    weft_set_viewport(canvas, (WeftRect){1, 1, 3, 5});
    assert_rect_is(weft_get_viewport(canvas), (WeftRect){1, 1, 3, 5});
    weft_clear(canvas, WEFT_BLACK | '-');
    weft_fill_rect(canvas, (WeftArea){0, 0, 1, 1}, WEFT_BLACK | 'a');
    weft_translate(canvas, 1, 1);
    weft_scale(canvas, 2, 1);
    weft_fill_rect(canvas, (WeftArea){0, 0, 9, 1}, WEFT_BLACK | 'b');
    const WeftArea seen = weft_visible_area(canvas);
    ck_assert(seen.x == -0.5F && seen.y == -1 && seen.width == 1.5F && seen.height == 2);
    ck_assert(weft_get_transform(canvas).tx == 1);
    assert_page(&page);
}

START_TEST(a_turned_clip_is_its_bounding_box) {
    Page page = begin_page(".aaaa./.aaaa./.aaaa./.aaaa./....../");
    weft_translate(page.canvas, 3, 0);
    weft_rotate(page.canvas, WEFT_PI / 4);
    weft_clip(page.canvas, (WeftArea){0, 0, 3, 3});
    weft_clear(page.canvas, WEFT_BLACK | 'a');
    assert_page(&page);
}

START_TEST(the_transform_added_last_acts_first) {
    Page page = begin_page("...aa./");
    weft_translate(page.canvas, 1, 0);
    weft_concatenate(page.canvas, weft_transform_scaling(2, 1));
    weft_fill_rect(page.canvas, (WeftArea){1, 0, 1, 1}, WEFT_BLACK | 'a');
    assert_page(&page);
}

START_TEST(a_frame_keeps_the_first_error_of_a_users_draw_call) {
    Rig rig = make_rig(1, 1, NULL);
    begin_clear(rig.canvas);
    (void)weft_fail(WEFT_ERROR_LIMIT, "too many sparks");
    weft_canvas_keep_error(rig.canvas);
    (void)weft_fail(WEFT_ERROR_STATE, "a later fault");
    weft_canvas_keep_error(rig.canvas);
    assert_fails(weft_end(rig.canvas), WEFT_ERROR_LIMIT, "too many sparks");
    free_rig(&rig);
}

START_TEST(the_camera_converts_both_ways) {
    WeftCamera camera = weft_camera(200, 100);
    camera.position = (WeftVector){10, 20};
    camera.zoom = 2;
    camera.angle = WEFT_PI / 2;
    const WeftVector screen = weft_camera_to_screen(camera, (WeftVector){13, 20});
    ck_assert(screen.x == 100 && screen.y == 44);
    const WeftVector mapped =
        weft_transform_apply(weft_camera_transform(camera), (WeftVector){13, 20});
    ck_assert(mapped.x == 100 && mapped.y == 44);
    const WeftVector world = weft_camera_to_world(camera, screen);
    ck_assert(world.x == 13 && world.y == 20);
    camera.zoom = 0;
    ck_assert(weft_camera_to_world(camera, screen).x == 10);
}

START_TEST(a_followed_sprite_does_not_jitter) {
    WeftSpriteCache *cache = weft_cache_create(NULL);
    WeftSprite *hero = spell_sprite(cache, "a/");
    Random dice = {13};
    for (int i = 0; i < 300; i++) {
        WeftCamera camera = weft_camera(5, 3);
        camera.zoom = (float)(i % 2 + 1);
        camera.position = (WeftVector){random_float(&dice, -5000, 5000), (float)i / 4};
        Page page = begin_page(i % 2 ? "...../..aa./..aa./" : "...../..a../...../");
        weft_set_camera(page.canvas, camera);
        weft_draw_sprite(page.canvas, hero, camera.position.x, camera.position.y);
        ck_assert(fmodf(weft_get_transform(page.canvas).tx, 1) == 0);
        assert_page(&page);
    }
    weft_cache_destroy(cache);
}

/* Writes a pixel's coordinates into it, as u, v, x and y from the top byte down. */
static void write_coordinates(const WeftShaderSpan *span) {
    const int bias = *(const int *)span->parameters;
    for (int i = 0; i < span->count; i++) {
        span->pixels[i] = join_channels(
            (int[]){span->y, (span->x + i) % 256, span->v[i], span->u[i] % 100 + bias});
    }
}

static const WeftShader coordinates = {"coordinates", write_coordinates, sizeof(int)};

START_TEST(a_shader_gets_target_and_sprite_coordinates) {
    Rig rig = make_rig(600, 40, NULL);
    WeftSprite *sprite = scattered_sprite(rig.cache, &(Random){14}, 300, 50);
    WeftInstance instance = weft_instance(sprite, -7, -3);
    instance.flip = _i == 2 ? WEFT_FLIP_VERTICAL : WEFT_FLIP_NONE;
    instance.scale.x = 4;
    int bias = 100;
    begin_clear(rig.canvas);
    weft_set_blend(rig.canvas, WEFT_BLEND_NONE);
    weft_set_filter(rig.canvas, _i == 3 ? WEFT_FILTER_BILINEAR : WEFT_FILTER_POINT);
    weft_set_shader(rig.canvas, &coordinates, &bias);
    bias = 0;
    if (_i == 0) weft_fill_rect(rig.canvas, (WeftArea){-7, -3, 999, 99}, WEFT_WHITE);
    if (_i > 0) weft_draw_instance(rig.canvas, &instance);
    assert_ok(weft_end(rig.canvas));
    for (int i = 0; i < 600 * 40; i++) {
        const int x = i % 600;
        const int y = i / 600;
        const int u = (x + 7) / (_i ? 4 : 1);
        const int v = instance.flip ? 46 - y : y + 3;
        assert_pixel(pixel_at(&rig.pixels, x, y),
                     join_channels((int[]){y, x % 256, v, u % 100 + 100}));
    }
    free_rig(&rig);
}

static void halve_alpha_and_swap(const WeftShaderSpan *span) {
    for (int i = 0; i < span->count; i++) {
        span->pixels[i] = 0x80000000U | (span->pixels[i] >> 16 & 255);
    }
}

START_TEST(a_shader_runs_after_the_tint_and_before_the_blend) {
    Rig rig = make_rig(2, 1, NULL);
    assert_ok(weft_begin(rig.canvas));
    weft_clear(rig.canvas, 0xff00ff00);
    weft_set_tint(rig.canvas, 0xff400000);
    weft_set_shader(rig.canvas, &(WeftShader){"swap", halve_alpha_and_swap, 0}, NULL);
    weft_fill_rect(rig.canvas, (WeftArea){0, 0, 1, 1}, WEFT_WHITE);
    weft_draw_sprite(rig.canvas, make_sprite(rig.cache, &(WeftColor){WEFT_WHITE}, 1, 1), 1, 0);
    assert_ok(weft_end(rig.canvas));
    for (int x = 0; x < 2; x++) assert_pixel(pixel_at(&rig.pixels, x, 0), 0xff007f40);
    free_rig(&rig);
}

START_TEST(shaders_are_found_by_name) {
    Rig rig = make_rig(1, 1, NULL);
    assert_not_made(weft_canvas_find_shader(rig.canvas, "coordinates"), WEFT_ERROR_ARGUMENT,
                    "no shader named");
    assert_ok(weft_canvas_add_shader(rig.canvas, &coordinates));
    ck_assert_ptr_eq(weft_canvas_find_shader(rig.canvas, "coordinates"), &coordinates);
    ck_assert_ptr_eq(weft_canvas_find_shader(rig.canvas, "dissolve"), weft_shader_dissolve());
    assert_fails(weft_canvas_add_shader(rig.canvas, &(WeftShader){0}), WEFT_ERROR_ARGUMENT,
                 "a name");
    free_rig(&rig);
}

/* Fills 64x64 pixels through a shader, and counts those that come out as `wanted`. */
static int count_shaded(const WeftShader *shader, const void *parameters, WeftColor color,
                        uint32_t wanted) {
    Rig rig = make_rig(64, 64, NULL);
    begin_clear(rig.canvas);
    weft_set_shader(rig.canvas, shader, parameters);
    weft_fill_rect(rig.canvas, everywhere, color);
    assert_ok(weft_end(rig.canvas));
    int count = 0;
    for (int i = 0; i < 64 * 64; i++) count += pixel_at(&rig.pixels, i % 64, i / 64) == wanted;
    free_rig(&rig);
    return count;
}

START_TEST(the_built_in_shaders_do_what_they_say) {
    const WeftShader *dissolve = weft_shader_dissolve();
    ck_assert_int_eq(
        count_shaded(dissolve, &(WeftDissolve){.edge = WEFT_BLACK}, WEFT_WHITE, WEFT_WHITE), 4096);
    ck_assert_int_eq(count_shaded(dissolve, &(WeftDissolve){.amount = 1}, WEFT_WHITE, 0), 4096);
    const WeftDissolve quarter = {.amount = 0.25F, .edge = WEFT_BLACK};
    ck_assert_double_eq_tol(count_shaded(dissolve, &quarter, WEFT_WHITE, 0), 1024, 100);
    ck_assert_double_eq_tol(count_shaded(dissolve, &quarter, WEFT_WHITE, WEFT_BLACK), 384, 70);
    ck_assert_int_eq(
        count_shaded(weft_shader_scanlines(), &(WeftScanlines){1, 4}, WEFT_WHITE, WEFT_BLACK),
        1024);
    ck_assert_int_eq(
        count_shaded(weft_shader_posterize(), &(WeftPosterize){2}, 0xff404040, WEFT_WHITE), 1024);
    ck_assert_int_eq(
        count_shaded(weft_shader_posterize(), &(WeftPosterize){256}, 0xff123456, 0xff123456), 4096);
}

START_TEST(zooming_at_a_point_does_not_drift) {
    const WeftVector cursor = {30, 90};
    WeftCamera camera = weft_camera(200, 100);
    camera.position = (WeftVector){10.3F, 20};
    camera = weft_camera_zoom_at(camera, 2, cursor);
    ck_assert_float_eq_tol(camera.position.x, 10.3F - 35, 1e-4F);
    ck_assert_float_eq_tol(camera.position.y, 40, 1e-4F);
    for (int i = 100; i >= 0; i--) camera = weft_camera_zoom_at(camera, 1 + (float)i / 37, cursor);
    ck_assert_float_eq_tol(camera.position.x, 10.3F, 1e-3F);
    ck_assert_float_eq_tol(camera.position.y, 20, 1e-3F);
}

START_TEST(a_confined_camera_shows_nothing_outside_the_world) {
    const WeftArea world = {0, 10, 1000, 40};
    WeftCamera camera = weft_camera(200, 100);
    camera.zoom = 2;
    WeftVector position = weft_camera_confine(camera, 200, 100, world).position;
    ck_assert(position.x == 50 && position.y == 30);
    camera.position.x = 500;
    ck_assert(weft_camera_confine(camera, 200, 100, world).position.x == 500);
    camera.position.x = 5000;
    camera.angle = WEFT_PI / 2;
    position = weft_camera_confine(camera, 200, 100, world).position;
    ck_assert(position.x == 975 && position.y == 30);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, restore_returns_to_each_saved_state);
    tcase_add_test(tests, begin_resets_the_state_and_a_clear_obeys_only_the_clip);
    tcase_add_test(tests, tints_multiply_and_opacity_sets_the_alpha);
    tcase_add_test(tests, a_viewport_clips_moves_the_origin_and_resets_the_transform);
    tcase_add_test(tests, a_turned_clip_is_its_bounding_box);
    tcase_add_test(tests, the_transform_added_last_acts_first);
    tcase_add_test(tests, a_frame_keeps_the_first_error_of_a_users_draw_call);
    tcase_add_test(tests, the_camera_converts_both_ways);
    tcase_add_test(tests, a_followed_sprite_does_not_jitter);
    tcase_add_loop_test(tests, a_shader_gets_target_and_sprite_coordinates, 0, 4);
    tcase_add_test(tests, a_shader_runs_after_the_tint_and_before_the_blend);
    tcase_add_test(tests, shaders_are_found_by_name);
    tcase_add_test(tests, the_built_in_shaders_do_what_they_say);
    tcase_add_test(tests, zooming_at_a_point_does_not_drift);
    tcase_add_test(tests, a_confined_camera_shows_nothing_outside_the_world);
}
