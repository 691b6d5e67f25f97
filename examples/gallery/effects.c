/* The pictures of gradients, blur, shaders and drawing of your own. */
#include "examples/gallery/gallery.h"

enum {
    WHEEL_SLICES = 24,
    FLAG_STRIPS = 16,
};

static WeftVertex on_wheel(int slice) {
    const float angle = 2 * WEFT_PI * (float)slice / WHEEL_SLICES;
    const WeftVector way = weft_vector_from_angle(angle);
    return (WeftVertex){32 * way.x, 32 * way.y, .color = weft_color_hsv(angle, 0.9F, 1)};
}

/* A corner of one of the strips that a sprite is bent along. */
static WeftVertex on_flag(const WeftSprite *sprite, int strip, float down) {
    const float across = (float)strip / FLAG_STRIPS;
    const WeftVector wave = weft_vector_from_angle(across * 8);
    return (WeftVertex){across * 72 - 36, down * 52 - 26 + 5 * wave.y,
                        weft_color_lerp(0xff8088b0, WEFT_WHITE, 0.6F - wave.x / 2),
                        across * (float)weft_sprite_width(sprite),
                        down * (float)weft_sprite_height(sprite)};
}

static void draw_flag(Gallery *gallery) {
    WeftCanvas *cloth = photograph_town(gallery, 144, 104, NULL);
    WeftSprite *sprite = weft_canvas_sprite(cloth);
    for (int i = 0; i < FLAG_STRIPS; i++) {
        const WeftVertex corners[] = {on_flag(sprite, i, 0), on_flag(sprite, i + 1, 0),
                                      on_flag(sprite, i, 1), on_flag(sprite, i + 1, 1)};
        weft_draw_triangles(gallery->canvas, sprite, corners, 3);
        weft_draw_triangles(gallery->canvas, sprite, corners + 1, 3);
    }
    weft_canvas_destroy(cloth);
}

void draw_gradients(Gallery *gallery) {
    WeftCanvas *canvas = gallery->canvas;
    next_cell(gallery, "four corners");
    weft_fill_gradient(canvas, (WeftArea){-36, -29, 72, 58},
                       (WeftCorners){0xffff5060, 0xffffd050, 0xff5040e0, 0xff30d0b0});

    next_cell(gallery, "three vertices");
    const WeftVertex triangle[] = {{0, -30, .color = 0xffff3040},
                                   {36, 29, .color = 0xff30f060},
                                   {-36, 29, .color = 0xff3060ff}};
    weft_draw_triangles(canvas, NULL, triangle, 3);

    next_cell(gallery, "a fan of them");
    for (int i = 0; i < WHEEL_SLICES; i++) {
        const WeftVertex slice[] = {{.color = WEFT_WHITE}, on_wheel(i), on_wheel(i + 1)};
        weft_draw_triangles(canvas, NULL, slice, 3);
    }

    next_cell(gallery, "textured");
    weft_set_filter(canvas, WEFT_FILTER_BILINEAR);
    draw_flag(gallery);
}

static void show_frosted(Gallery *gallery, const char *caption, float radius,
                         WeftBlurQuality quality) {
    const WeftArea panel = {-38, -24, 76, 48};
    next_cell(gallery, caption);
    draw_town(gallery, gallery->canvas);
    weft_blur(gallery->canvas, panel, radius, quality);
    weft_fill_rect(gallery->canvas, panel, 0x28ffffff);
    weft_draw_rect(gallery->canvas, panel, 0xc0ffffff);
}

void draw_blurs(Gallery *gallery) {
    show_frosted(gallery, "radius 4", 4, WEFT_BLUR_FULL);
    show_frosted(gallery, "radius 16", 16, WEFT_BLUR_FULL);
    show_frosted(gallery, "16, downsampled", 16, WEFT_BLUR_DOWNSAMPLED);
}

/* Turns slanted bands of a sprite white. In a premultiplied pixel that is its alpha, four times. */
static void shine(const WeftShaderSpan *span) {
    for (int i = 0; i < span->count; i++) {
        const int place = (span->u[i] + span->v[i]) % 28;
        if (place < 4 || place == 6) span->pixels[i] = (span->pixels[i] >> 24) * 0x01010101U;
    }
}

static void show_shaded(Gallery *gallery, const WeftShader *shader, const void *parameters) {
    WeftCanvas *canvas = gallery->canvas;
    next_cell(gallery, shader->name);
    weft_set_shader(canvas, shader, parameters);
    weft_draw_sprite(canvas, gallery->art.windmill, -18, -9);
    weft_fill_circle(canvas, (WeftVector){23, -6}, 15, 0xfff0a050);
    const WeftTextStyle style = {.font = gallery->serif, .size = 17, .color = 0xff86e7d4};
    weft_draw_text(canvas, &style, "Shader", -33, 18);
}

void draw_shaders(Gallery *gallery) {
    static const WeftShader own = {.name = "your own", .shade = shine};
    show_shaded(gallery, weft_shader_dissolve(), &(WeftDissolve){0.3F, 2, 0xffffe060});
    show_shaded(gallery, weft_shader_scanlines(), &(WeftScanlines){0.6F, 3});
    show_shaded(gallery, weft_shader_posterize(), &(WeftPosterize){2});
    show_shaded(gallery, &own, NULL);
}

/* Writes the target's pixels itself. The gallery's are always ARGB8888. */
static void draw_ripples(const WeftDrawPixelInfo *region, void *user) {
    (void)user;
    for (int y = 0; y < region->height; y++) {
        uint32_t *row = (uint32_t *)region->pixels + (ptrdiff_t)y * (region->pitch / 4);
        for (int x = 0; x < region->width; x++) {
            const float distance =
                weft_vector_length((WeftVector){(float)x - 116, 3 * (float)y - 90});
            row[x] = weft_vector_from_angle(distance / 4).x > 0.6F ? 0xff5ab0d8 : 0xff2060a0;
        }
    }
}

static void show_custom_draw(Gallery *gallery) {
    WeftCanvas *canvas = gallery->canvas;
    const WeftArea cell = next_cell(gallery, "custom draw");
    weft_set_depth(canvas, 1);
    weft_draw_sprite(canvas, gallery->art.ferry, 0, 7);
    weft_set_depth(canvas, -1);
    weft_fill_circle(canvas, (WeftVector){28, -4}, 20, 0xffffc070);
    weft_set_depth(canvas, 0);
    weft_clip(canvas, (WeftArea){cell.x, 0, cell.width, cell.height});
    weft_draw_custom(canvas, draw_ripples, NULL);
}

/* Lamps add up in an offscreen canvas, which then multiplies the town. */
static void show_light_map(Gallery *gallery) {
    static const WeftColor lamps[] = {0xffffd090, 0xff70b0ff, 0xffff7090};
    const WeftArea cell = next_cell(gallery, "offscreen light map");
    WeftCanvas *lights = weft_canvas_create_offscreen(gallery->cache, 116, 72, NULL);
    if (!lights) {
        weft_canvas_keep_error(gallery->canvas);
        return;
    }
    weft_begin(lights);
    weft_clear(lights, 0xff20244c);
    weft_set_blend(lights, WEFT_BLEND_ADD);
    weft_set_filter(lights, WEFT_FILTER_BILINEAR);
    for (int i = 0; i < 3; i++) {
        WeftInstance lamp = weft_instance(gallery->art.glow, 22 + 35 * (float)i, i == 1 ? 48 : 24);
        lamp.scale = (WeftVector){7, 7};
        lamp.tint = lamps[i];
        weft_draw_instances(lights, (WeftInstance[]){lamp, lamp}, 2);
    }
    if (weft_end(lights) != WEFT_OK) weft_canvas_keep_error(gallery->canvas);
    draw_town(gallery, gallery->canvas);
    weft_set_blend(gallery->canvas, WEFT_BLEND_MULTIPLY);
    weft_draw_sprite(gallery->canvas, weft_canvas_sprite(lights), cell.x, cell.y);
    weft_canvas_destroy(lights);
}

/* The gems that touch the windmill flash red. */
static void show_collision(Gallery *gallery) {
    next_cell(gallery, "collision");
    const WeftPlacement windmill = {.sprite = gallery->art.windmill};
    weft_draw_sprite(gallery->canvas, windmill.sprite, 0, 0);
    for (int i = 0; i < 8; i++) {
        const WeftVector way = weft_vector_from_angle((float)i * WEFT_PI / 4);
        const WeftPlacement gem = {gallery->art.gem, .x = (int)(way.x * 27),
                                   .y = (int)(way.y * 27)};
        weft_set_flash(gallery->canvas, weft_sprite_overlaps(windmill, gem) ? 0xc0ff3040 : 0);
        weft_draw_sprite(gallery->canvas, gem.sprite, (float)gem.x, (float)gem.y);
    }
}

void draw_custom(Gallery *gallery) {
    show_custom_draw(gallery);
    show_light_map(gallery);
    show_collision(gallery);
}
