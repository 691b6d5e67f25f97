/* What the panels hold: a journal that scrolls, a satchel of items, and sliders. */
#include "src/cli/demo/panels.h"

#include <math.h>
#include <stdio.h>

static const WeftColor gold = 0xffffdc80;

static void draw_box(const Desk *desk, WeftCanvas *canvas, int frame, WeftArea area) {
    const WeftNineSlice box = {.sprite = weft_sheet_sprite(desk->art->sheet, frame),
                               .source = {2, 2, 2, 2}};
    weft_draw_nine_slice(canvas, &box, area);
}

static WeftTextStyle paragraph_style(const Desk *desk, float width) {
    WeftTextStyle style = desk->art->text;
    style.wrap = true;
    style.width = width;
    style.line_spacing = 1;
    return style;
}

typedef struct Entry {
    const char *heading, *text;
} Entry;

static const Entry entries[] = {
    {"The ferry", "The ferryman would take no coin, only an apple. He says that the castle has "
                  "been empty for ninety years."},
    {"Lights", "Somebody lights every window at dusk. I counted them twice from the shore, and "
               "got two different answers."},
    {"The catch", "Caught a perch with a brass key in its mouth. It looked glad to be rid of it."},
    {"Under the water", "The lake shows one tower more than the rock does. The map agrees with "
                        "the lake."},
    {"The pass", "Snow on the high road, so there is no way back before spring. Mended my boots. "
                 "Sharpened the sword, which I have so far used on cheese."},
    {"Fireflies", "They gather on the bank at sunset, and all drift the same way, against the "
                  "wind. Tomorrow I follow them."},
    {"The door", "It is where the map said, and the key fits. If this is the last page, the "
                 "ferryman may have my lantern."}};

enum {
    SCROLLBAR_WIDTH = 7,
    HEADING_HEIGHT = 13,
    ENTRY_GAP = 8
};

static WeftTextStyle journal_style(const Desk *desk, WeftVector size) {
    return paragraph_style(desk, size.x - SCROLLBAR_WIDTH - 6);
}

static float entry_height(const WeftTextStyle *style, const Entry *entry) {
    WeftTextMetrics metrics;
    weft_text_measure(style, entry->text, &metrics);
    return HEADING_HEIGHT + metrics.area.height + ENTRY_GAP;
}

/* How far the journal can scroll. */
static float overflow(const Desk *desk, WeftVector size) {
    const WeftTextStyle style = journal_style(desk, size);
    float height = -ENTRY_GAP;
    for (size_t i = 0; i < SDL_arraysize(entries); i++) height += entry_height(&style, &entries[i]);
    return fmaxf(height - size.y, 0);
}

static float scroll_position(const Desk *desk, float limit) {
    if (desk->scroll_taken) return SDL_clamp(desk->scroll, 0, limit);
    return limit * (1 + demo_wave((float)desk->clock / 3460 - 0.25F)) / 2;
}

static void touch_journal(Desk *desk, WeftVector size, Touch touch) {
    if (!touch.held && touch.wheel == 0) return;
    const float limit = overflow(desk, size);
    desk->scroll = scroll_position(desk, limit) - 22 * (float)touch.wheel;
    desk->scroll_taken = true;
    if (touch.held && touch.position.x > size.x - 3 * SCROLLBAR_WIDTH) {
        desk->scroll = touch.position.y / size.y * (limit + size.y) - size.y / 2;
    }
}

static void draw_journal(const Desk *desk, WeftCanvas *canvas, WeftVector size) {
    const WeftTextStyle body = journal_style(desk, size);
    WeftTextStyle heading = body;
    heading.color = gold;
    const float limit = overflow(desk, size);
    const float scroll = roundf(scroll_position(desk, limit));
    float y = -scroll;
    for (size_t i = 0; i < SDL_arraysize(entries); i++) {
        char text[40];
        (void)snprintf(text, sizeof text, "Day %zu: %s", i + 1, entries[i].heading);
        weft_draw_text(canvas, &heading, text, 1, y);
        weft_draw_text(canvas, &body, entries[i].text, 1, y + HEADING_HEIGHT);
        y += entry_height(&body, &entries[i]);
    }
    const float left = size.x - SCROLLBAR_WIDTH;
    const float shown = size.y / (size.y + limit);
    draw_box(desk, canvas, ART_SLOT, (WeftArea){left, 0, SCROLLBAR_WIDTH, size.y});
    draw_box(desk, canvas, ART_THUMB,
             (WeftArea){left, roundf(scroll * shown), SCROLLBAR_WIDTH, roundf(size.y * shown)});
}

const Contents panels_journal = {"JOURNAL", touch_journal, draw_journal};

static const Entry items[ART_ICON_COUNT] = {
    {"Short sword", "Keen, light, and smelling faintly of cheese."},
    {"Quartered shield", "Also serves as a sledge."},
    {"Red cordial", "Mends wounds. Tastes as if it caused them."},
    {"Brass key", "Slightly chewed. Fits a door that is not there by day."},
    {"Lake emerald", "Glows when the water is near, which so far is always."},
    {"Old map", "Shows one tower too many."},
    {"Storm lantern", "Promised to the ferryman."},
    {"Apple", "The fare for the way back."},
    {"Perch", "Has no more keys. I checked."},
    {"Book of tides", "Of little use on a lake."}};

enum {
    SLOT_COLUMNS = 5,
    SLOT_SIDE = 32,
    SLOT_PITCH = 34
};

static WeftRect slot_rect(int item, WeftVector size) {
    const int left = ((int)size.x - SLOT_COLUMNS * SLOT_PITCH + SLOT_PITCH - SLOT_SIDE) / 2;
    return (WeftRect){left + item % SLOT_COLUMNS * SLOT_PITCH, item / SLOT_COLUMNS * SLOT_PITCH,
                      SLOT_SIDE, SLOT_SIDE};
}

static void touch_satchel(Desk *desk, WeftVector size, Touch touch) {
    const WeftPoint point = {(int)touch.position.x, (int)touch.position.y};
    for (int item = 0; item < ART_ICON_COUNT; item++) {
        if (weft_rect_contains(slot_rect(item, size), point)) desk->item = item;
    }
}

static void draw_slot(const Desk *desk, WeftCanvas *canvas, int item, WeftArea slot) {
    draw_box(desk, canvas, ART_SLOT, slot);
    if (item == desk->item) {
        const WeftColor glow =
            weft_color_fade(gold, 0.5F + 0.15F * demo_wave((float)desk->clock / 80));
        const WeftColor clear = weft_color_fade(gold, 0.05F);
        weft_fill_gradient(canvas, slot, (WeftCorners){clear, clear, glow, glow});
        weft_draw_rounded_rect(canvas, slot, 2, gold);
    }
    WeftInstance icon = weft_instance(weft_sheet_sprite(desk->art->sheet, ART_ICON + item),
                                      slot.x + slot.width / 2, slot.y + slot.height / 2);
    icon.scale = (WeftVector){2, 2};
    weft_draw_instance(canvas, &icon);
}

static void draw_satchel(const Desk *desk, WeftCanvas *canvas, WeftVector size) {
    for (int item = 0; item < ART_ICON_COUNT; item++) {
        const WeftRect slot = slot_rect(item, size);
        draw_slot(desk, canvas, item,
                  (WeftArea){(float)slot.x, (float)slot.y, SLOT_SIDE, SLOT_SIDE});
    }
    const float top = 2 * SLOT_PITCH + 4;
    WeftTextStyle style = paragraph_style(desk, size.x - 2);
    weft_draw_text(canvas, &style, items[desk->item].text, 1, top + HEADING_HEIGHT);
    style.color = gold;
    weft_draw_text(canvas, &style, items[desk->item].heading, 1, top);
}

const Contents panels_satchel = {"SATCHEL", touch_satchel, draw_satchel};

static WeftArea track_area(Setting setting, WeftVector size) {
    const float row_height = size.y / SETTING_COUNT;
    return (WeftArea){40, floorf(((float)setting + 0.5F) * row_height) - 2, size.x - 46, 5};
}

static void touch_settings(Desk *desk, WeftVector size, Touch touch) {
    if (touch.pressed) desk->held_setting = (Setting)(touch.position.y / size.y * SETTING_COUNT);
    if (!touch.held) return;
    const WeftArea track = track_area(desk->held_setting, size);
    desk->settings[desk->held_setting] =
        SDL_clamp((touch.position.x - track.x) / track.width, 0, 1);
}

static void draw_settings(const Desk *desk, WeftCanvas *canvas, WeftVector size) {
    static const char *const names[SETTING_COUNT] = {"Frost", "Shade", "Wind"};
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        const WeftArea track = track_area(setting, size);
        const float filled = roundf(track.width * desk->settings[setting]);
        weft_draw_text(canvas, &desk->art->text, names[setting], 1, track.y - 2);
        draw_box(desk, canvas, ART_SLOT, track);
        weft_fill_gradient(canvas, (WeftArea){track.x + 1, track.y + 1, filled, 3},
                           (WeftCorners){0xff68c8fc, 0xffc4f4ff, 0xff244cac, 0xff3488e4});
        demo_draw(canvas, desk->art, ART_KNOB, (WeftVector){track.x + filled, track.y + 2});
    }
}

const Contents panels_settings = {"SETTINGS", touch_settings, draw_settings};
