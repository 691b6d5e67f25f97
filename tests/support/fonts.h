/* Fonts for tests, and ways to look at what text draws. */
#ifndef WEFT_TESTS_FONTS_H
#define WEFT_TESTS_FONTS_H

#include "tests/support/test.h"

#include <weft/text.h>

#define DEJAVU_PATH "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
#define OPEN_SANS_PATH "/usr/share/fonts/truetype/open-sans/OpenSans-Regular.ttf"
#define MICRO_HEI_PATH "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc"

/* Whether a font of the system is there. If not, it says that the test is skipped. */
bool have_font(const char *path);

typedef enum TinyFormat {
    TINY_TRUETYPE,
    TINY_CFF,
} TinyFormat;

typedef struct TinyFont {
    uint8_t bytes[1024];
    size_t size;
} TinyFont;

/* A font file of 16 units to the em, with an ascent of 12 and a descent of 4. "A" is a square from
 * (2, 0) to (10, 8), and "B" is "A" at half the size, 4 to the right. Both advance by 12. */
TinyFont tiny_font(TinyFormat format);

/* The text, drawn at the x and y of `frame` on transparent pixels of its size, for free_pixels. */
WeftPixels render_text(const WeftTextStyle *style, const char *text, WeftRect frame);

/* The bounding box of the pixels that are not transparent. */
WeftRect ink_of(const WeftPixels *pixels);

#define assert_rect(actual, ...) check_rect(actual, (WeftRect){__VA_ARGS__}, __LINE__)
void check_rect(WeftRect actual, WeftRect expected, int line);

/* The width of a string in a style. */
float width_of(const WeftTextStyle *style, const char *text);

#endif
