/* Flying over a Mode 7 track. The arrow keys steer and climb, space hands back to the autopilot,
 * and C switches the screen's filter. */
#include <weft/app.h>

enum {
    WIDTH = 320,
    HEIGHT = 180,
    TRACK_SIDE = 1024,
    WAYPOINTS = 96,
};

static const WeftArea view = {0, 0, WIDTH, HEIGHT};
static const WeftColor haze = 0xfff8c8a0;

typedef struct Flight {
    WeftCanvas *track;
    WeftGroundCamera camera;
    float progress; /* of the autopilot: the angle about the track's middle */
    bool steered;
    int filter;
} Flight;

/* A point `outward` from the middle of the road. */
static WeftVector road_at(float angle, float outward) {
    const float radius = 350 + 70 * weft_vector_from_angle(3 * angle).y + outward;
    const WeftVector direction = weft_vector_from_angle(angle);
    return (WeftVector){TRACK_SIDE * 0.5F + radius * direction.x,
                        TRACK_SIDE * 0.5F + radius * direction.y};
}

static float angle_of(int waypoint) {
    return 2 * WEFT_PI * (float)waypoint / WAYPOINTS;
}

static void fill_lane(WeftCanvas *canvas, int waypoint, float half_width, WeftColor color) {
    const float from = angle_of(waypoint);
    const float to = angle_of(waypoint + 1);
    const WeftVector corners[] = {road_at(from, -half_width), road_at(from, half_width),
                                  road_at(to, half_width), road_at(to, -half_width)};
    weft_fill_polygon(canvas, corners, 4, WEFT_FILL_NON_ZERO, color);
}

static WeftStatus paint_track(WeftApp *app, void *user) {
    Flight *flight = user;
    WeftCanvas *canvas =
        weft_canvas_create_offscreen(weft_app_cache(app), TRACK_SIDE, TRACK_SIDE, NULL);
    if (!canvas) return weft_error_status();
    flight->track = canvas;
    weft_begin(canvas);
    weft_clear(canvas, 0xff48a040);
    for (int y = 0; y < TRACK_SIDE; y += 32) {
        for (int x = y % 64; x < TRACK_SIDE; x += 64) {
            weft_fill_rect(canvas, (WeftArea){(float)x, (float)y, 32, 32}, 0xff389038);
        }
    }
    weft_fill_circle(canvas, (WeftVector){512, 512}, 200, 0xffe8d898);
    weft_fill_circle(canvas, (WeftVector){512, 512}, 184, 0xff3880d8);
    for (int i = 0; i < WAYPOINTS; i++) {
        fill_lane(canvas, i, 48, i % 2 ? 0xffe03830 : 0xfff0f0f0);
        fill_lane(canvas, i, 40, i % 2 ? 0xff585868 : 0xff505060);
        if (i % 2) fill_lane(canvas, i, 1.5F, 0xfff8e060);
    }
    return weft_end(canvas);
}

static float axis(const WeftApp *app, SDL_Scancode less, SDL_Scancode more) {
    return (float)(weft_app_key(app, more).down - weft_app_key(app, less).down);
}

static void fly(WeftApp *app, float delta, void *user) {
    static const char *const filters[] = {"curved", "sharp", "scanlines", "crt"};
    Flight *flight = user;
    WeftGroundCamera *camera = &flight->camera;
    if (weft_app_key(app, SDL_SCANCODE_C).pressed || weft_app_time(app).frame == 0) {
        weft_window_set_filter(weft_app_window(app),
                               weft_screen_filter_find(filters[flight->filter++ % 4]));
    }
    const float turn = axis(app, SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT);
    const float climb = axis(app, SDL_SCANCODE_DOWN, SDL_SCANCODE_UP);
    camera->height = SDL_clamp(camera->height + 60 * climb * delta, 6, 200);
    flight->steered = (flight->steered || turn != 0) && !weft_app_key(app, SDL_SCANCODE_SPACE).down;
    if (flight->steered) {
        camera->heading += 1.5F * turn * delta;
        const WeftVector ahead = weft_vector_from_angle(camera->heading);
        camera->position.x += 120 * delta * ahead.x;
        camera->position.y += 120 * delta * ahead.y;
        return;
    }
    flight->progress += 0.3F * delta;
    camera->position = road_at(flight->progress, 0);
    const WeftVector goal = road_at(flight->progress + 0.25F, 0);
    camera->heading = SDL_atan2f(goal.y - camera->position.y, goal.x - camera->position.x);
}

/* A nearer tree has a larger scale, which serves as its depth. */
static void draw_tree(WeftCanvas *canvas, const WeftGroundCamera *camera, WeftVector foot) {
    WeftVector at;
    const float scale = weft_ground_to_area(camera, view, foot, &at);
    if (scale == 0 || scale > 50) return;
    weft_save(canvas);
    weft_set_depth(canvas, (int32_t)(scale * 1000));
    weft_translate(canvas, at.x, at.y);
    weft_scale(canvas, scale, scale);
    weft_fill_rect(canvas, (WeftArea){-2, -8, 4, 8}, 0xff604028);
    weft_fill_polygon(canvas, (WeftVector[]){{-11, -7}, {0, -40}, {11, -7}}, 3, WEFT_FILL_NON_ZERO,
                      0xff185830);
    weft_fill_polygon(canvas, (WeftVector[]){{-11, -7}, {0, -40}, {-2, -7}}, 3, WEFT_FILL_NON_ZERO,
                      0xff287840);
    weft_restore(canvas);
}

static void render(WeftApp *app, WeftCanvas *canvas, void *user) {
    (void)app;
    const Flight *flight = user;
    const WeftGroundCamera *camera = &flight->camera;
    const WeftColor clear = haze & ~WEFT_BLACK;
    weft_fill_gradient(canvas, (WeftArea){0, 0, WIDTH, camera->horizon},
                       (WeftCorners){0xff4058b8, 0xff4058b8, haze, haze});
    weft_set_filter(canvas, WEFT_FILTER_LEVELS);
    weft_draw_ground(canvas, weft_canvas_sprite(flight->track), camera, view);
    weft_fill_gradient(canvas, (WeftArea){0, camera->horizon, WIDTH, 14},
                       (WeftCorners){haze, haze, clear, clear});
    for (int i = 0; i < WAYPOINTS; i += 2) {
        draw_tree(canvas, camera, road_at(angle_of(i), i % 4 ? 70 : -70));
    }
}

static void free_track(WeftApp *app, void *user) {
    (void)app;
    weft_canvas_destroy(((Flight *)user)->track);
}

int main(void) {
    Flight flight = {.camera = {.height = 24, .horizon = 60, .focal_length = 200}};
    const WeftModule game = {.setup = paint_track,
                             .update = fly,
                             .render = render,
                             .destroy = free_track,
                             .user = &flight};
    WeftApp *app = weft_app_create(
        &(WeftAppOptions){.window = {"Mode 7", WIDTH, HEIGHT, .view.scaling = WEFT_SCALING_FIT}});
    const bool ran =
        app && weft_app_add_module(app, &game) == WEFT_OK && weft_app_run(app) == WEFT_OK;
    if (!ran) SDL_Log("%s", weft_error());
    weft_app_destroy(app);
    return ran ? 0 : 1;
}
