#include "src/cli/demo/panels.h"
#include "tests/demo/helpers.h"

static Desk *desk_of(const WeftApp *app) {
    return weft_app_find_module(app, "panels");
}

static WeftRect rect_of(const WeftApp *app, const Contents *contents) {
    const Panel *panel = desk_of(app)->panels;
    while (panel->contents != contents) panel++;
    return panel->rect;
}

static WeftPoint within(WeftRect rect, int x, int y) {
    return (WeftPoint){rect.x + x, rect.y + y};
}

static void lay_the_journal_over_the_satchel(WeftApp *app) {
    drag(app, within(rect_of(app, &panels_journal), 50, 10), (WeftPoint){400, 60});
}

START_TEST(stacked_panels_are_the_same_on_every_blitter) {
    assert_same_on_every_blitter(&demo_panels, lay_the_journal_over_the_satchel);
}
END_TEST

START_TEST(a_dragged_panel_comes_to_the_front_and_stays_on_screen) {
    WeftApp *app = open_demo(&demo_panels);
    lay_the_journal_over_the_satchel(app);
    const Panel *front = &desk_of(app)->panels[PANEL_COUNT - 1];
    ck_assert_ptr_eq(front->contents, &panels_journal);
    ck_assert_int_eq(front->rect.x, 350);
    ck_assert_int_eq(front->rect.y, 50);
    drag(app, (WeftPoint){400, 60}, (WeftPoint){5000, -5000});
    ck_assert_int_eq(front->rect.x + front->rect.width, SCREEN_WIDTH);
    ck_assert_int_eq(front->rect.y, 0);
    weft_app_destroy(app);
}
END_TEST

START_TEST(a_drag_within_one_frame_starts_where_it_was_pressed) {
    WeftApp *app = open_demo(&demo_panels);
    const WeftPoint title = within(rect_of(app, &panels_journal), 50, 10);
    push_button(SDL_MOUSEBUTTONDOWN, title.x, title.y);
    push_button(SDL_MOUSEBUTTONUP, 300, 30);
    play(app, 1);
    ck_assert_int_eq(rect_of(app, &panels_journal).x, 250);
    ck_assert_int_eq(rect_of(app, &panels_journal).y, 20);
    weft_app_destroy(app);
}
END_TEST

START_TEST(a_corner_resizes_down_to_a_limit) {
    WeftApp *app = open_demo(&demo_panels);
    const WeftRect old = rect_of(app, &panels_journal);
    drag(app, within(old, old.width - 3, old.height - 3), within(old, old.width + 97, -40));
    ck_assert_int_eq(rect_of(app, &panels_journal).width, old.width + 100);
    ck_assert_int_eq(rect_of(app, &panels_journal).height, 90);
    weft_app_destroy(app);
}
END_TEST

/* A frame in which the journal has been scrolled by so many notches. */
static WeftPixels scrolled(int notches, WeftRect *journal) {
    WeftApp *app = open_demo(&demo_panels);
    *journal = rect_of(app, &panels_journal);
    push_wheel(journal->x + 2, journal->y + 2, -notches);
    play(app, 1);
    const WeftPixels pixels = capture(app);
    weft_app_destroy(app);
    return pixels;
}

START_TEST(scrolling_changes_nothing_outside_the_contents) {
    WeftRect journal;
    WeftPixels first = scrolled(1, &journal);
    WeftPixels second = scrolled(3, &journal);
    const WeftRect contents = {journal.x + 10, journal.y + 25, journal.width - 20,
                               journal.height - 35};
    int inside = 0;
    int outside = 0;
    for (int i = 0; i < SCREEN_WIDTH * SCREEN_HEIGHT; i++) {
        const WeftPoint at = {i % SCREEN_WIDTH, i / SCREEN_WIDTH};
        if (pixel_at(&first, at.x, at.y) == pixel_at(&second, at.x, at.y)) continue;
        *(weft_rect_contains(contents, at) ? &inside : &outside) += 1;
    }
    ck_assert_int_gt(inside, 1000);
    ck_assert_int_eq(outside, 0);
    free_pixels(&first);
    free_pixels(&second);
}
END_TEST

START_TEST(a_slider_keeps_the_mouse_until_it_is_let_go) {
    WeftApp *app = open_demo(&demo_panels);
    const float shade = desk_of(app)->settings[SETTING_SHADE];
    const WeftRect settings = rect_of(app, &panels_settings);
    drag(app, within(settings, 80, 32), within(settings, -100, 47));
    ck_assert_float_eq(desk_of(app)->settings[SETTING_FROST], 0);
    ck_assert_float_eq(desk_of(app)->settings[SETTING_SHADE], shade);
    push_motion(settings.x + 100, settings.y + 32, 0, 0);
    play(app, 1);
    ck_assert_float_eq(desk_of(app)->settings[SETTING_FROST], 0);
    weft_app_destroy(app);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, stacked_panels_are_the_same_on_every_blitter);
    tcase_add_test(tests, a_dragged_panel_comes_to_the_front_and_stays_on_screen);
    tcase_add_test(tests, a_drag_within_one_frame_starts_where_it_was_pressed);
    tcase_add_test(tests, a_corner_resizes_down_to_a_limit);
    tcase_add_test(tests, scrolling_changes_nothing_outside_the_contents);
    tcase_add_test(tests, a_slider_keeps_the_mouse_until_it_is_let_go);
}
