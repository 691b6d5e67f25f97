/* Shaders that read their neighbours, for ripples, bloom and outlines. */
#ifndef WEFT_AREA_SHADER_H
#define WEFT_AREA_SHADER_H

#include <weft/canvas.h>

WEFT_BEGIN_DECLARATIONS

/* The farthest that an area shader may read, in pixels. */
#define WEFT_MAX_SHADER_REACH 256

/* Part of one row, for an area shader to rewrite. Pixels are premultiplied 0xAARRGGBB. */
typedef struct WeftAreaSpan {
    uint32_t *pixels; /* they start as the source's */
    int count;
    int x, y; /* of the first pixel, on the target */

    /* The picture before the shader. source[i + dx + dy * stride] lies (dx, dy) from pixels[i], for
     * dx and dy within the shader's reach. Past the area, its edge pixels repeat. */
    const uint32_t *source;
    ptrdiff_t stride;

    const void *parameters;
} WeftAreaSpan;

/* `shade` runs on any thread, and spans are cut anywhere: a pixel's result must depend only on the
 * source, its coordinates and the parameters. */
typedef struct WeftAreaShader {
    void (*shade)(const WeftAreaSpan *span);
    int reach;              /* in pixels, from 0 to WEFT_MAX_SHADER_REACH */
    size_t parameters_size; /* as in WeftShader */
    size_t reserved[4];     /* zeros */
} WeftAreaShader;

/* Runs a shader over what lies under this depth in an area (its bounding box, if turned). As with
 * weft_blur, the result replaces those pixels, within the clip, whatever the other state. */
WEFT_API void weft_shade_area(WeftCanvas *canvas, WeftArea area, const WeftAreaShader *shader,
                              const void *parameters);

WEFT_END_DECLARATIONS

#endif
