/* The back end by itself: what it reports as changed, and the memory that it holds. */
#include "src/dropin/backend/backend.h"
#include "tests/support/meter.h"
#include "tests/support/test.h"

enum {
    SIDE = 512,
    AREA = SIDE * SIDE
};

static WeftPixels screen;

static WeftStatus lock(void *user, WeftPixels *pixels, WeftRect *clip) {
    (void)user, (void)clip;
    *pixels = screen;
    return WEFT_OK;
}

static Backend *open_backend(void) {
    screen = make_pixels(SIDE, SIDE, WEFT_FORMAT_XRGB8888);
    Backend *backend = weft_backend_create(&(BackendOptions){
        .screen = {.lock = lock}, .canvas = {.threads = 1, .track_damage = true}});
    assert_made(backend);
    backend->reset_screen(backend, SIDE, SIDE);
    backend->set_clip(backend, (WeftRect){0, 0, SIDE, SIDE});
    return backend;
}

static void close_backend(Backend *backend, BackendTexture *texture) {
    backend->destroy_texture(backend, texture);
    backend->destroy(backend);
    free_pixels(&screen);
}

static void aim_at(Backend *backend, BackendTexture *texture) {
    assert_ok(backend->set_target(backend, texture));
    backend->set_clip(backend, (WeftRect){0, 0, SIDE, SIDE});
}

static void cover_with(Backend *backend, BackendTexture *texture) {
    const Copy copy = {.source = {0, 0, texture->width, texture->height},
                       .area = {0, 0, SIDE, SIDE}};
    backend->copy(backend, &(Brush){.texture = texture, .color = WEFT_WHITE}, &copy);
}

static int changed_pixels(Backend *backend) {
    WeftDamage changes;
    assert_ok(backend->present(backend, &changes));
    int pixels = 0;
    for (int i = 0; i < changes.count; i++) {
        pixels += changes.rects[i].width * changes.rects[i].height;
    }
    return pixels;
}

/* The program switches between the texture and the screen while both are half drawn. */
static int draw_through(Backend *backend, BackendTexture *texture, float x) {
    aim_at(backend, texture);
    backend->clear(backend, 0xff0000ff);
    aim_at(backend, NULL);
    backend->clear(backend, WEFT_BLACK);
    aim_at(backend, texture);
    backend->fill(backend, &(Brush){.color = 0xffff0000}, &(WeftArea){x, 8, 8, 8}, 1);
    aim_at(backend, NULL);
    cover_with(backend, texture);
    return changed_pixels(backend);
}

START_TEST(only_what_changed_in_a_target_changes_on_the_screen) {
    Backend *backend = open_backend();
    BackendTexture *texture =
        backend->create_texture(backend, &(BackendTexture){SIDE, SIDE, .target = true});
    ck_assert_int_ge(draw_through(backend, texture, 8), AREA);
    draw_through(backend, texture, 8);
    ck_assert_int_eq(draw_through(backend, texture, 8), 0);
    const int changed = draw_through(backend, texture, 20);
    ck_assert(changed >= 128 && changed < SIDE * SIDE / 8);
    assert_pixel(pixel_at(&screen, 8, 8), 0xff0000ff);
    assert_pixel(pixel_at(&screen, 20, 8), 0xffff0000);
    ck_assert_int_eq(changed_pixels(backend), 0);
    close_backend(backend, texture);
}
END_TEST

/* The second time, each frame has a texture of its own. */
START_TEST(a_framebuffer_that_is_uploaded_whole_changes_only_where_it_differs) {
    Backend *backend = open_backend();
    BackendTexture *texture =
        backend->create_texture(backend, &(BackendTexture){SIDE / 2, SIDE / 2, .opaque = true});
    WeftPixels frame = make_pixels(SIDE / 2, SIDE / 2, WEFT_FORMAT_XRGB8888);
    int changed = 0;
    for (uint32_t i = 0; i < 4; i++) {
        *(uint32_t *)frame.data = i;
        if (_i) {
            const BackendTexture shape = *texture;
            backend->destroy_texture(backend, texture);
            texture = backend->create_texture(backend, &shape);
        }
        assert_ok(backend->update_texture(backend, texture, (WeftPoint){0, 0}, &frame));
        backend->clear(backend, WEFT_BLACK);
        cover_with(backend, texture);
        changed = changed_pixels(backend);
    }
    ck_assert(changed >= 4 && changed < SIDE * SIDE / 8);
    assert_pixel(pixel_at(&screen, 1, 1), 0xff000003);

    /* A new texture never shows the pixels of an old one. */
    const BackendTexture shape = *texture;
    backend->destroy_texture(backend, texture);
    texture = backend->create_texture(backend, &shape);
    frame.height = 1;
    assert_ok(backend->update_texture(backend, texture, (WeftPoint){0, 9}, &frame));
    cover_with(backend, texture);
    changed_pixels(backend);
    assert_pixel(pixel_at(&screen, 1, 1), WEFT_BLACK);
    free_pixels(&frame);
    close_backend(backend, texture);
}
END_TEST

START_TEST(what_a_read_made_it_draw_is_still_reported) {
    Backend *backend = open_backend();
    changed_pixels(backend);
    backend->clear(backend, WEFT_WHITE);
    WeftPixels corner = make_pixels(1, 1, WEFT_FORMAT_ARGB8888);
    assert_ok(backend->read(backend, (WeftPoint){SIDE - 1, SIDE - 1}, &corner));
    assert_pixel(pixel_at(&corner, 0, 0), WEFT_WHITE);
    ck_assert_int_ge(changed_pixels(backend), AREA);
    free_pixels(&corner);
    backend->destroy(backend);
    free_pixels(&screen);
}
END_TEST

/* Kept until a present, the textures would take 200 MB, and the fills about as much. */
START_TEST(a_program_that_never_presents_stays_small) {
    Meter meter;
    start_meter(&meter);
    Backend *backend = open_backend();
    BackendTexture *texture =
        backend->create_texture(backend, &(BackendTexture){SIDE, SIDE, .opaque = true});
    WeftPixels frame = make_pixels(SIDE, SIDE, WEFT_FORMAT_XRGB8888);
    for (int i = 0; i < 200; i++) {
        memset(frame.data, i, (size_t)SIDE * SIDE * 4);
        assert_ok(backend->update_texture(backend, texture, (WeftPoint){0, 0}, &frame));
        cover_with(backend, texture);
    }
    for (uint32_t i = 0; i < 2000000; i++) {
        backend->fill(backend, &(Brush){.color = i}, &(WeftArea){(float)(i % SIDE), 0, 1, 1}, 1);
    }
    ck_assert_uint_lt(meter.peak, 64 << 20);
    changed_pixels(backend);
    assert_pixel(pixel_at(&screen, 9, 9), 0xffc7c7c7);
    free_pixels(&frame);
    close_backend(backend, texture);
    stop_meter(&meter);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, only_what_changed_in_a_target_changes_on_the_screen);
    tcase_add_loop_test(tests, a_framebuffer_that_is_uploaded_whole_changes_only_where_it_differs,
                        0, 2);
    tcase_add_test(tests, what_a_read_made_it_draw_is_still_reported);
    tcase_add_test(tests, a_program_that_never_presents_stays_small);
}
