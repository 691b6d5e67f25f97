#include "tests/sdl/helpers.h"

static const WeftAppOptions boxed = {
    .window = {.width = 16, .height = 8, .window_width = 200, .window_height = 80},
    .frame_rate = WEFT_UNPACED};

static void assert_button(WeftButton button, WeftButton expected) {
    ck_assert_int_eq(button.down, expected.down);
    ck_assert_int_eq(button.pressed, expected.pressed);
    ck_assert_int_eq(button.released, expected.released);
}

static void assert_key_next_frame(WeftApp *app, WeftButton expected) {
    assert_ok(weft_app_run_frame(app));
    assert_button(weft_app_key(app, SDL_SCANCODE_A), expected);
}

START_TEST(a_key_has_each_edge_for_one_frame) {
    WeftApp *app = make_headless_app();
    push_key(SDL_KEYDOWN, SDL_SCANCODE_A);
    assert_key_next_frame(app, (WeftButton){.down = true, .pressed = true});
    push((SDL_Event){.key = {.type = SDL_KEYDOWN, .repeat = 1, .keysym.scancode = SDL_SCANCODE_A}});
    assert_key_next_frame(app, (WeftButton){.down = true});
    push_key(SDL_KEYUP, SDL_SCANCODE_A);
    assert_key_next_frame(app, (WeftButton){.released = true});
    assert_key_next_frame(app, (WeftButton){0});
    tap_key(SDL_SCANCODE_A);
    assert_key_next_frame(app, (WeftButton){.pressed = true, .released = true});
    weft_app_destroy(app);
}

static void count_presses(WeftApp *app, float seconds, void *count) {
    (void)seconds;
    *(int *)count += weft_app_key(app, SDL_SCANCODE_A).pressed;
}

START_TEST(fixed_steps_see_a_press_once_whether_they_are_rare_or_many) {
    WeftApp *app = make_app((WeftAppOptions){.headless = true, .step_rate = _i ? 240 : 15});
    int in_steps = 0;
    int in_frames = 0;
    weft_app_add_module(app, &(WeftModule){.fixed_update = count_presses, .user = &in_steps});
    weft_app_add_module(app, &(WeftModule){.update = count_presses, .user = &in_frames});
    tap_key(SDL_SCANCODE_A);
    for (int i = 0; i < 10; i++) assert_ok(weft_app_run_frame(app));
    ck_assert(in_steps == 1 && in_frames == 1);
    weft_app_destroy(app);
}

static bool take_if_set(WeftApp *app, const SDL_Event *event, void *flag) {
    (void)app, (void)event;
    return *(bool *)flag;
}

START_TEST(a_module_can_take_a_press_but_never_leaves_a_key_stuck) {
    WeftApp *app = make_headless_app();
    bool taking = false;
    weft_app_add_module(app, &(WeftModule){.event = take_if_set, .user = &taking});
    push_key(SDL_KEYDOWN, SDL_SCANCODE_A);
    assert_key_next_frame(app, (WeftButton){.down = true, .pressed = true});
    taking = true;
    push_key(SDL_KEYUP, SDL_SCANCODE_A);
    assert_key_next_frame(app, (WeftButton){.released = true});
    tap_key(SDL_SCANCODE_A);
    push((SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = 1}});
    push((SDL_Event){.type = SDL_QUIT});
    assert_key_next_frame(app, (WeftButton){0});
    ck_assert_int_eq(weft_app_mouse(app).wheel.y, 0);
    ck_assert(weft_app_running(app));
    weft_app_destroy(app);
}

START_TEST(the_mouse_is_in_the_canvas_pixels) {
    WeftApp *app = make_app(boxed);
    ck_assert(!weft_app_mouse(app).inside);
    push_motion(55, 29, 30, -10);
    push((SDL_Event){
        .button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_RIGHT, .x = 55, .y = 29}});
    push((SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .x = 1, .y = -1}});
    push((SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = -2}});
    assert_ok(weft_app_run_frame(app));
    WeftMouse mouse = weft_app_mouse(app);
    ck_assert(mouse.inside && mouse.position.x == 3 && mouse.position.y == 2);
    ck_assert(mouse.motion.x == 3 && mouse.motion.y == -1);
    ck_assert(mouse.wheel.x == 1 && mouse.wheel.y == -3);
    assert_button(mouse.right, (WeftButton){.down = true, .pressed = true});
    assert_button(mouse.left, (WeftButton){0});

    push_motion(5, 29, -50, 0);
    assert_ok(weft_app_run_frame(app));
    mouse = weft_app_mouse(app);
    ck_assert(!mouse.inside && mouse.position.x == -2 && mouse.wheel.y == 0);
    weft_app_destroy(app);
}

static void roll(WeftApp *app, int whole, float precise, int expected) {
    push((SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = whole, .preciseY = precise}});
    assert_ok(weft_app_run_frame(app));
    ck_assert_int_eq(weft_app_mouse(app).wheel.y, expected);
}

START_TEST(a_touchpad_turns_the_wheel_once_for_each_notch) {
    WeftApp *app = make_headless_app();
    roll(app, 0, 0.6F, 0);
    roll(app, 1, 0.6F, 1);
    roll(app, -2, -2, -2);
    roll(app, 0, NAN, 0);
    weft_app_destroy(app);
}

START_TEST(slow_motion_adds_up_and_leaving_the_window_is_noticed) {
    WeftApp *app = make_app(boxed);
    int moved = 0;
    for (int x = 21; x <= 60; x++) {
        push_motion(x, 0, 1, 0);
        assert_ok(weft_app_run_frame(app));
        moved += weft_app_mouse(app).motion.x;
    }
    ck_assert_int_eq(moved, 4);
    push((SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_LEAVE}});
    assert_ok(weft_app_run_frame(app));
    ck_assert(!weft_app_mouse(app).inside);
    weft_app_destroy(app);
}

/* Hides the machine's own controllers, and has SDL report ours to a window with no focus. */
static WeftApp *make_app_for_controllers(void) {
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x1209/0x0001");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    return make_app(boxed);
}

static SDL_Joystick *plug_in(void) {
    const SDL_VirtualJoystickDesc description = {.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                                 .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                 .naxes = SDL_CONTROLLER_AXIS_MAX,
                                                 .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                                 .vendor_id = 0x1209,
                                                 .product_id = 1};
    SDL_Joystick *joystick = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&description));
    ck_assert_msg(joystick, "%s", SDL_GetError());
    return joystick;
}

static void unplug(SDL_Joystick *joystick) {
    int device = 0;
    while (SDL_JoystickGetDeviceInstanceID(device) != SDL_JoystickInstanceID(joystick)) device++;
    ck_assert_int_eq(SDL_JoystickDetachVirtual(device), 0);
    SDL_JoystickClose(joystick);
}

START_TEST(a_controller_has_buttons_sticks_and_triggers) {
    WeftApp *app = make_app_for_controllers();
    ck_assert(!weft_app_controller(app, 0).connected);
    SDL_Joystick *joystick = plug_in();
    assert_ok(weft_app_run_frame(app));
    SDL_JoystickSetVirtualButton(joystick, SDL_CONTROLLER_BUTTON_B, 1);
    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_RIGHTX, 5000);
    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    assert_ok(weft_app_run_frame(app));
    assert_button(weft_app_controller_button(app, 0, SDL_CONTROLLER_BUTTON_B),
                  (WeftButton){.down = true, .pressed = true});
    const WeftController controller = weft_app_controller(app, 0);
    ck_assert(controller.connected && controller.right_stick.x == 0);
    ck_assert(controller.left_trigger == 0 && controller.right_trigger == 1);
    ck_assert_float_eq_tol(controller.left_stick.x, 0.7071F, 1e-3F);
    ck_assert_float_eq_tol(controller.left_stick.y, -0.7071F, 1e-3F);

    unplug(joystick);
    assert_ok(weft_app_run_frame(app));
    ck_assert(!weft_app_controller(app, 0).connected);
    assert_button(weft_app_controller_button(app, 0, SDL_CONTROLLER_BUTTON_B),
                  (WeftButton){.released = true});
    weft_app_destroy(app);
}

START_TEST(controllers_keep_their_numbers_and_a_fifth_waits_for_one) {
    WeftApp *app = make_app_for_controllers();
    SDL_Joystick *joysticks[5];
    for (int i = 0; i < 5; i++) joysticks[i] = plug_in();
    assert_ok(weft_app_run_frame(app));
    unplug(joysticks[1]);
    assert_ok(weft_app_run_frame(app));
    SDL_JoystickSetVirtualButton(joysticks[2], SDL_CONTROLLER_BUTTON_X, 1);
    SDL_JoystickSetVirtualButton(joysticks[4], SDL_CONTROLLER_BUTTON_Y, 1);
    assert_ok(weft_app_run_frame(app));
    for (int i = 0; i < 5; i++) {
        ck_assert_int_eq(weft_app_controller(app, i).connected, i < 4);
        ck_assert_int_eq(weft_app_controller_button(app, i, SDL_CONTROLLER_BUTTON_X).down, i == 2);
        ck_assert_int_eq(weft_app_controller_button(app, i, SDL_CONTROLLER_BUTTON_Y).down, i == 1);
    }
    weft_app_destroy(app);
}

START_TEST(what_is_out_of_range_is_never_down) {
    WeftApp *app = make_headless_app();
    push_key(SDL_KEYDOWN, SDL_NUM_SCANCODES + SDL_BUTTON_LEFT);
    push((SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_X1}});
    push((SDL_Event){.cbutton = {.type = SDL_CONTROLLERBUTTONDOWN, .which = 77}});
    assert_ok(weft_app_run_frame(app));
    ck_assert(!weft_app_mouse(app).left.down);
    ck_assert(!weft_app_key(app, SDL_NUM_SCANCODES + SDL_BUTTON_LEFT).down);
    ck_assert(!weft_app_controller_button(app, 0, SDL_CONTROLLER_BUTTON_A).down);
    ck_assert(!weft_app_controller_button(app, -1, SDL_CONTROLLER_BUTTON_INVALID).down);
    ck_assert(!weft_app_controller(app, -1).connected);
    weft_app_destroy(app);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_key_has_each_edge_for_one_frame);
    tcase_add_loop_test(tests, fixed_steps_see_a_press_once_whether_they_are_rare_or_many, 0, 2);
    tcase_add_test(tests, a_module_can_take_a_press_but_never_leaves_a_key_stuck);
    tcase_add_test(tests, the_mouse_is_in_the_canvas_pixels);
    tcase_add_test(tests, a_touchpad_turns_the_wheel_once_for_each_notch);
    tcase_add_test(tests, slow_motion_adds_up_and_leaving_the_window_is_noticed);
    tcase_add_test(tests, a_controller_has_buttons_sticks_and_triggers);
    tcase_add_test(tests, controllers_keep_their_numbers_and_a_fifth_waits_for_one);
    tcase_add_test(tests, what_is_out_of_range_is_never_down);
}
