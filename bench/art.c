#include "bench/art.h"

#include <stdlib.h>
#include <string.h>

Art bench_art_create(int width, int height) {
    return (Art){width, height, bench_allocate(width * height, sizeof(WeftColor)), NULL};
}

void bench_art_free(Art *art) {
    free(art->colors);
    free(art->indices);
    *art = (Art){0};
}

Art bench_art_cut(const WeftImage *image, WeftRect rect) {
    const Art art = bench_art_create(rect.width, rect.height);
    WeftColor *color = art.colors;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        const uint8_t *bytes = image->rgba + ((ptrdiff_t)y * image->width + rect.x) * 4;
        for (int x = 0; x < rect.width; x++, bytes += 4) {
            *color++ =
                (uint32_t)bytes[3] << 24 | (uint32_t)(bytes[0] << 16 | bytes[1] << 8) | bytes[2];
        }
    }
    return art;
}

void bench_art_copy(const Art *to, WeftPoint place, const Art *from, WeftRect rect) {
    for (ptrdiff_t y = 0; y < rect.height; y++) {
        memcpy(to->colors + (place.y + y) * to->width + place.x,
               from->colors + (rect.y + y) * from->width + rect.x,
               (size_t)rect.width * sizeof(WeftColor));
    }
}

Art bench_art_part(const Art *art, WeftRect rect) {
    const Art part = bench_art_create(rect.width, rect.height);
    bench_art_copy(&part, (WeftPoint){0}, art, rect);
    return part;
}

WeftPixels bench_art_pixels(const Art *art, WeftFormat format) {
    return (WeftPixels){.data = art->colors,
                        .width = art->width,
                        .height = art->height,
                        .pitch = art->width * 4,
                        .format = format};
}

void bench_art_unpremultiply(const Art *art) {
    for (int i = 0; i < art->width * art->height; i++) {
        const uint32_t pixel = art->colors[i];
        const uint32_t alpha = pixel >> 24;
        if (alpha == 0 || alpha == 255) continue;
        art->colors[i] = alpha << 24;
        for (int shift = 0; shift < 24; shift += 8) {
            art->colors[i] |= ((pixel >> shift & 255) * 255 + alpha / 2) / alpha << shift;
        }
    }
}

bool bench_art_is_opaque(const Art *art) {
    for (int i = 0; i < art->width * art->height; i++) {
        if (art->colors[i] < WEFT_BLACK) return false;
    }
    return true;
}

uint32_t bench_premultiply(WeftColor color) {
    const uint32_t alpha = color >> 24;
    if (alpha == 255) return color;
    uint32_t pixel = alpha << 24;
    for (int shift = 0; shift < 24; shift += 8) {
        pixel |= ((color >> shift & 255) * alpha + 127) / 255 << shift;
    }
    return pixel;
}

static void export_row(const Art *art, int y, ArtForm form, void *row) {
    const ptrdiff_t first = (ptrdiff_t)y * art->width;
    const WeftColor *colors = art->colors + first;
    uint8_t *bytes = row;
    uint32_t *words = row;
    switch (form) {
    case ART_RGBA:
        for (int x = 0; x < art->width; x++) {
            *bytes++ = (uint8_t)(colors[x] >> 16);
            *bytes++ = (uint8_t)(colors[x] >> 8);
            *bytes++ = (uint8_t)colors[x];
            *bytes++ = (uint8_t)(colors[x] >> 24);
        }
        break;
    case ART_STRAIGHT: memcpy(row, colors, (size_t)art->width * sizeof *colors); break;
    case ART_PREMULTIPLIED:
        for (int x = 0; x < art->width; x++) words[x] = bench_premultiply(colors[x]);
        break;
    case ART_SHADOW:
        for (int x = 0; x < art->width; x++) {
            words[x] = ((colors[x] >> 24) * (SHADOW_COLOR >> 24) + 127) / 255 << 24;
        }
        break;
    case ART_ALPHA:
        for (int x = 0; x < art->width; x++) bytes[x] = (uint8_t)(colors[x] >> 24);
        break;
    case ART_INDICES: memcpy(row, art->indices + first, (size_t)art->width); break;
    }
}

void bench_art_export(const Art *art, ArtForm form, void *rows, int pitch) {
    for (int y = 0; y < art->height; y++) {
        export_row(art, y, form, (uint8_t *)rows + (ptrdiff_t)y * pitch);
    }
}

WeftImage bench_art_image(const Art *art, const WeftPalette *palette) {
    WeftImage image = {art->width, art->height, NULL, art->indices, *palette};
    if (!art->indices) {
        image.rgba = bench_allocate(art->width * art->height, 4);
        bench_art_export(art, ART_RGBA, image.rgba, art->width * 4);
    }
    return image;
}

static bool is_blank(const Art *art, WeftRect rect) {
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            if (art->colors[y * art->width + x] >> 24) return false;
        }
    }
    return true;
}

WeftRect bench_art_bounds(const Art *art, WeftRect rect) {
    if (is_blank(art, rect)) return (WeftRect){0};
    for (; is_blank(art, (WeftRect){rect.x, rect.y, rect.width, 1}); rect.height--) rect.y++;
    for (; is_blank(art, (WeftRect){rect.x, rect.y, 1, rect.height}); rect.width--) rect.x++;
    while (is_blank(art, (WeftRect){rect.x, rect.y + rect.height - 1, rect.width, 1})) {
        rect.height--;
    }
    while (is_blank(art, (WeftRect){rect.x + rect.width - 1, rect.y, 1, rect.height})) rect.width--;
    return rect;
}

Art bench_art_trim(Art art) {
    int left = 0;
    int top = 0;
    int width = art.width;
    int height = art.height;
    for (; height > 2 && is_blank(&art, (WeftRect){0, top, width, 2}); height -= 2) top += 2;
    while (height > 2 && is_blank(&art, (WeftRect){0, top + height - 2, width, 2})) height -= 2;
    for (; width > 2 && is_blank(&art, (WeftRect){left, top, 2, height}); width -= 2) left += 2;
    while (width > 2 && is_blank(&art, (WeftRect){left + width - 2, top, 2, height})) width -= 2;

    const Art trimmed = bench_art_part(&art, (WeftRect){left, top, width, height});
    bench_art_free(&art);
    return trimmed;
}

Art bench_art_mirror(const Art *art) {
    const Art mirrored = bench_art_create(art->width, art->height);
    for (int y = 0; y < art->height; y++) {
        for (int x = 0; x < art->width; x++) {
            mirrored.colors[y * art->width + x] = art->colors[(y + 1) * art->width - 1 - x];
        }
    }
    return mirrored;
}

Art bench_art_scale(const Art *art, float scale, WeftFilter filter) {
    const Art scaled =
        bench_art_create((int)((float)art->width * scale), (int)((float)art->height * scale));
    const WeftPixels pixels = bench_art_pixels(&scaled, WEFT_FORMAT_ARGB8888);
    const WeftImage image = bench_art_image(art, &(WeftPalette){0});
    WeftSpriteCache *cache = weft_cache_create(NULL);
    WeftCanvas *canvas =
        weft_canvas_create(&pixels, &(WeftCanvasOptions){.blitter = "simple", .threads = 1});
    weft_begin(canvas);
    weft_set_filter(canvas, filter);
    weft_scale(canvas, scale, scale);
    weft_draw_sprite(canvas, weft_sprite_from_image(cache, &image), 0, 0);
    weft_end(canvas);
    weft_canvas_destroy(canvas);
    weft_cache_destroy(cache);
    free(image.rgba);
    bench_art_unpremultiply(&scaled);
    return scaled;
}

WeftPalette bench_palette(void) {
    WeftPalette palette = {.count = WEFT_PALETTE_SIZE};
    for (int i = 0; i < RAMP_LENGTH; i++) {
        palette.colors[FIRST_SHADE + i] = (uint32_t)i * 16 << 24;
        palette.colors[FIRST_TEAM + i] = weft_color_rgb(i * 16 + 8, 0, i * 16 + 8);
    }
    for (int i = 0; FIRST_CUBE + i < WEFT_PALETTE_SIZE; i++) {
        palette.colors[FIRST_CUBE + i] =
            weft_color_rgb(i / 36 % 6 * 51, i / 6 % 6 * 51, i % 6 * 51);
    }
    return palette;
}

static uint32_t index_of(WeftColor color, bool crisp) {
    const uint32_t alpha = color >> 24;
    const uint32_t red = color >> 16 & 255;
    const uint32_t green = color >> 8 & 255;
    const uint32_t blue = color & 255;
    if (crisp && alpha < 160) return 0;
    if (!crisp && alpha < 248) return FIRST_SHADE + alpha / 16;
    if (green == 0 && red == blue) return FIRST_TEAM + red / 16;
    return FIRST_CUBE + (red + 25) / 51 * 36 + (green + 25) / 51 * 6 + (blue + 25) / 51;
}

void bench_art_index(Art *art, bool crisp) {
    const WeftPalette palette = bench_palette();
    art->indices = bench_allocate(art->width * art->height, 1);
    for (int i = 0; i < art->width * art->height; i++) {
        art->indices[i] = (uint8_t)index_of(art->colors[i], crisp);
        art->colors[i] = palette.colors[art->indices[i]];
    }
}
