#include "tests/support/fonts.h"

#include "src/base/box.h"

#include <unistd.h>

bool have_font(const char *path) {
    if (access(path, R_OK) == 0) return true;
    skip_test("%s is not installed", path);
    return false;
}

typedef struct TinyTable {
    const char *tag;
    const int *words; /* of 16 bits */
    size_t count;
} TinyTable;

#define TABLE(tag, words)                                                                          \
    { tag, words, sizeof(words) / sizeof *(words) }

static const int head[27] = {[9] = 16};
static const int hhea[18] = {[2] = 12, [3] = -4, [17] = 1};
static const int hmtx[] = {12, 0, 2, 5};
static const int maxp[] = {0, 0x5000, 3};
static const int cmap[] = {0, 1, 3, 1, 0, 12, /* format 6: */ 6, 14, 0, 'A', 2, 1, 2};
static const int loca[] = {0, 0, 17, 27};

/* clang-format off */
static const int glyf[] = {
    1, 2, 0, 10, 8, 3, 0, 0x0101, 0x0101, 2, 0, 8, 0, 0, 8, 0, -8, /* four points */
    -1, 5, 0, 9, 4, 0x000b, 1, 4, 0, 0x2000,                       /* moved and scaled */
};

/* A number in a dictionary or a charstring is a byte, 139 above its value. */
static const int cff[] = {
    0x0100, 0x0401,                 /* header */
    0x0001, 0x0101, 0x0254,         /* one name */
    0x0001, 0x0101, 0x03a3, 0x1100, /* one dictionary: charstrings at 24 */
    0, 0, 0,                        /* no strings, no subroutines, padding */
    0x0003, 0x0101, 0x020a, 0x120e, /* three charstrings, the first empty */
    0x8d8b, 0x1593, 0x9383, 0x060e, /* 2 0 rmoveto 8 8 -8 hlineto endchar */
    0x908b, 0x158f, 0x8f87, 0x060e, /* 5 0 rmoveto 4 4 -4 hlineto endchar */
};
/* clang-format on */

static void put_word(TinyFont *font, size_t offset, size_t word) {
    font->bytes[offset] = (uint8_t)(word >> 8);
    font->bytes[offset + 1] = (uint8_t)word;
}

TinyFont tiny_font(TinyFormat format) {
    const bool is_cff = format == TINY_CFF;
    const TinyTable outlines[] = {TABLE("glyf", glyf), TABLE("CFF ", cff)};
    const TinyTable tables[] = {TABLE("head", head), TABLE("hhea", hhea), TABLE("hmtx", hmtx),
                                TABLE("maxp", maxp), TABLE("cmap", cmap), outlines[is_cff],
                                TABLE("loca", loca)};
    const size_t count = is_cff ? 6 : 7;
    TinyFont font = {.size = 12 + 16 * count};
    memcpy(font.bytes, is_cff ? "OTTO" : "true", 4);
    put_word(&font, 4, count);
    for (size_t i = 0; i < count; i++) {
        const size_t record = 12 + 16 * i;
        memcpy(font.bytes + record, tables[i].tag, 4);
        put_word(&font, record + 10, font.size);
        put_word(&font, record + 14, tables[i].count * 2);
        for (size_t word = 0; word < tables[i].count; word++, font.size += 2) {
            put_word(&font, font.size, (size_t)tables[i].words[word]);
        }
    }
    return font;
}

WeftPixels render_text(const WeftTextStyle *style, const char *text, WeftRect frame) {
    const WeftPixels pixels = make_pixels(frame.width, frame.height, WEFT_FORMAT_ARGB8888);
    WeftCanvas *canvas = weft_canvas_create(&pixels, &(WeftCanvasOptions){.threads = 1});
    assert_ok(weft_begin(canvas));
    weft_draw_text(canvas, style, text, (float)frame.x, (float)frame.y);
    assert_ok(weft_end(canvas));
    weft_canvas_destroy(canvas);
    return pixels;
}

WeftRect ink_of(const WeftPixels *pixels) {
    Box ink = {pixels->width, pixels->height, 0, 0};
    for (int y = 0; y < pixels->height; y++) {
        for (int x = 0; x < pixels->width; x++) {
            if (pixel_at(pixels, x, y)) ink = weft_box_unite(ink, (Box){x, y, x + 1, y + 1});
        }
    }
    return weft_box_to_rect(ink);
}

void check_rect(WeftRect actual, WeftRect expected, int line) {
    ck_assert_msg(memcmp(&actual, &expected, sizeof actual) == 0,
                  "line %d: %dx%d at (%d, %d), not %dx%d at (%d, %d)", line, actual.width,
                  actual.height, actual.x, actual.y, expected.width, expected.height, expected.x,
                  expected.y);
}

float width_of(const WeftTextStyle *style, const char *text) {
    WeftTextMetrics metrics;
    assert_ok(weft_text_measure(style, text, &metrics));
    return metrics.area.width;
}
