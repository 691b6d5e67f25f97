/* `weft demo panels`: the module, and panels that can be raised, moved and resized. */
#include "src/cli/demo/panels.h"

#include "assets/panels_tables.inc"

static const uint8_t png[] = {
#include "panels_png.inc"
};

enum {
    BORDER = 12, /* of the frame's nine-slice sprite */
    PADDING = 10,
    TITLE_HEIGHT = 25,
    MAX_BLUR = 24
};

static WeftRect contents_rect(const Panel *panel) {
    const WeftRect rect = panel->rect;
    return (WeftRect){rect.x + PADDING, rect.y + TITLE_HEIGHT, rect.width - 2 * PADDING,
                      rect.height - TITLE_HEIGHT - PADDING};
}

/* The number of the frontmost panel at a point, or -1. */
static int panel_at(const Desk *desk, WeftPoint point) {
    int number = PANEL_COUNT - 1;
    while (number >= 0 && !weft_rect_contains(desk->panels[number].rect, point)) number--;
    return number;
}

static void raise_and_grip(Desk *desk, int number, WeftPoint mouse) {
    const Panel panel = desk->panels[number];
    for (int i = number; i < PANEL_COUNT - 1; i++) desk->panels[i] = desk->panels[i + 1];
    desk->panels[PANEL_COUNT - 1] = panel;

    const WeftPoint to_corner = {panel.rect.x + panel.rect.width - mouse.x,
                                 panel.rect.y + panel.rect.height - mouse.y};
    if (to_corner.x <= BORDER && to_corner.y <= BORDER) {
        desk->grip = GRIP_CORNER;
        desk->grip_offset = to_corner;
    } else {
        desk->grip = weft_rect_contains(contents_rect(&panel), mouse) ? GRIP_CONTENTS : GRIP_TITLE;
        desk->grip_offset = (WeftPoint){panel.rect.x - mouse.x, panel.rect.y - mouse.y};
    }
}

static void drag(Desk *desk, WeftPoint mouse) {
    Panel *panel = &desk->panels[PANEL_COUNT - 1];
    WeftRect *rect = &panel->rect;
    const WeftPoint to = {mouse.x + desk->grip_offset.x, mouse.y + desk->grip_offset.y};
    if (desk->grip == GRIP_TITLE) {
        rect->x = SDL_clamp(to.x, 0, SCREEN_WIDTH - rect->width);
        rect->y = SDL_clamp(to.y, 0, SCREEN_HEIGHT - rect->height);
    } else if (desk->grip == GRIP_CORNER) {
        rect->width = SDL_clamp(to.x - rect->x, panel->smallest.x, SCREEN_WIDTH - rect->x);
        rect->height = SDL_clamp(to.y - rect->y, panel->smallest.y, SCREEN_HEIGHT - rect->y);
    }
}

static void touch_contents(Desk *desk, const Panel *panel, WeftPoint mouse, Touch touch) {
    const WeftArea inside = weft_area_from_rect(contents_rect(panel));
    touch.position = (WeftVector){(float)mouse.x - inside.x, (float)mouse.y - inside.y};
    touch.held = desk->grip == GRIP_CONTENTS;
    panel->contents->touch(desk, (WeftVector){inside.width, inside.height}, touch);
}

/* A press is taken from its event, since by `update` the mouse may have moved on. */
static bool handle_event(WeftApp *app, const SDL_Event *event, void *user) {
    Desk *desk = user;
    if (event->type != SDL_MOUSEBUTTONDOWN || event->button.button != SDL_BUTTON_LEFT) return false;
    const WeftPoint mouse =
        weft_window_to_canvas(weft_app_window(app), (WeftPoint){event->button.x, event->button.y});
    const int number = panel_at(desk, mouse);
    if (number < 0) return false;
    raise_and_grip(desk, number, mouse);
    if (desk->grip == GRIP_CONTENTS) {
        touch_contents(desk, &desk->panels[PANEL_COUNT - 1], mouse, (Touch){.pressed = true});
    }
    return false;
}

static void update(WeftApp *app, float delta, void *user) {
    (void)delta;
    Desk *desk = user;
    const WeftMouse mouse = weft_app_mouse(app);
    const int number = desk->grip == GRIP_NONE ? panel_at(desk, mouse.position) : PANEL_COUNT - 1;
    drag(desk, mouse.position);
    if (number >= 0) {
        touch_contents(desk, &desk->panels[number], mouse.position,
                       (Touch){.wheel = mouse.wheel.y});
    }
    if (!mouse.left.down) desk->grip = GRIP_NONE;
}

static void step(WeftApp *app, float seconds, void *user) {
    (void)app;
    (void)seconds;
    Desk *desk = user;
    desk->clock++;
    desk->drift += desk->settings[SETTING_WIND] * desk->settings[SETTING_WIND];
}

static void draw_glass(const Desk *desk, WeftCanvas *canvas, WeftArea area) {
    const WeftArea glass = {area.x + 3, area.y + 3, area.width - 6, area.height - 6};
    const WeftColor top = weft_color_fade(0xff282060, desk->settings[SETTING_SHADE] * 0.7F);
    const WeftColor bottom = weft_color_fade(0xff0c0a28, desk->settings[SETTING_SHADE]);
    const WeftNineSlice frame = {.sprite = weft_sheet_sprite(desk->art->sheet, ART_WINDOW),
                                 .source = {BORDER, BORDER, BORDER, BORDER}};
    weft_blur(canvas, glass, MAX_BLUR * desk->settings[SETTING_FROST], WEFT_BLUR_AUTO);
    weft_fill_gradient(canvas, glass, (WeftCorners){top, top, bottom, bottom});
    weft_draw_nine_slice(canvas, &frame, area);
}

static void draw_title(const Desk *desk, WeftCanvas *canvas, const char *title, WeftArea area) {
    const WeftColor gold = 0xfff4c868;
    const WeftColor clear = weft_color_fade(gold, 0);
    const float half = area.width / 2 - PADDING;
    WeftTextStyle style = desk->art->text;
    style.color = 0xfffff0a8;
    style.align = WEFT_ALIGN_CENTER;
    style.width = area.width;
    style.letter_spacing = 1;
    weft_draw_text(canvas, &style, title, area.x, area.y + 8);
    weft_fill_gradient(canvas, (WeftArea){area.x + PADDING, area.y + 20, half, 1},
                       (WeftCorners){clear, gold, clear, gold});
    weft_fill_gradient(canvas, (WeftArea){area.x + PADDING + half, area.y + 20, half, 1},
                       (WeftCorners){gold, clear, gold, clear});
}

static void draw_panel(const Desk *desk, WeftCanvas *canvas, const Panel *panel) {
    const WeftArea inside = weft_area_from_rect(contents_rect(panel));
    draw_glass(desk, canvas, weft_area_from_rect(panel->rect));
    draw_title(desk, canvas, panel->contents->title, weft_area_from_rect(panel->rect));
    weft_save(canvas);
    weft_clip(canvas, inside);
    weft_translate(canvas, inside.x, inside.y);
    panel->contents->draw(desk, canvas, (WeftVector){inside.width, inside.height});
    weft_restore(canvas);
}

static void render(WeftApp *app, WeftCanvas *canvas, void *user) {
    (void)app;
    const Desk *desk = user;
    if (panels_draw_land(desk, weft_canvas_blitter(canvas)) != WEFT_OK) {
        weft_canvas_keep_error(canvas);
    }
    panels_draw_lake(desk, canvas);
    for (int i = 0; i < PANEL_COUNT; i++) {
        weft_set_depth(canvas, 1 + i);
        draw_panel(desk, canvas, &desk->panels[i]);
    }
}

static void destroy(WeftApp *app, void *user) {
    const Desk *desk = user;
    weft_app_set_cursor(app, NULL);
    weft_canvas_destroy(desk->land);
}

static WeftStatus set_up(WeftApp *app, void *user) {
    Desk *desk = user;
    *desk = (Desk){
        .art = demo_art(app),
        .panels = {{&panels_journal, {20, 44, 186, 226}, {130, 90}},
                   {&panels_satchel, {436, 100, 188, 146}, {188, 146}},
                   {&panels_settings, {436, 251, 188, 80}, {130, 80}}},
        .item = 4,
        .settings = {[SETTING_FROST] = 0.5F, [SETTING_SHADE] = 0.36F, [SETTING_WIND] = 0.25F}};
    desk->land = weft_canvas_create_offscreen(weft_app_cache(app), SCREEN_WIDTH, HORIZON, NULL);
    if (!desk->land) return weft_error_status();
    weft_app_set_cursor(app, weft_sheet_sprite(desk->art->sheet, ART_CURSOR));
    return WEFT_OK;
}

const Demo demo_panels = {
    .title = "Weft: panels",
    .keys = "Drag a title: move   Drag the lower right corner: resize   Wheel: scroll",
    .png = png,
    .png_size = sizeof png,
    .frames = panels_frames,
    .frame_count = ART_FRAMES,
    .state_size = sizeof(Desk),
    .module = {.name = "panels",
               .setup = set_up,
               .event = handle_event,
               .fixed_update = step,
               .update = update,
               .render = render,
               .destroy = destroy}};
