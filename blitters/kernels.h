/* The table that every built-in blitter fills in. Kernels cannot fail, and check nothing. */
#ifndef WEFT_BLITTERS_KERNELS_H
#define WEFT_BLITTERS_KERNELS_H

#include "blitters/filters.h"
#include "blitters/packing.h"
#include "blitters/paint.h"
#include "blitters/shape.h"
#include "src/base/pixel.h"

#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))
#define WEFT_HAS_X86
#endif

/* On 32-bit Arm only GCC can turn NEON on for one file, and only Linux says if the CPU has it. */
#if defined(__GNUC__) && defined(__ARM_NEON)
#define WEFT_HAS_NEON
#elif defined(__GNUC__) && !defined(__clang__) && defined(__linux__) && defined(__ARM_FP) &&       \
    __ARM_ARCH >= 7 && __ARM_ARCH_PROFILE == 'A'
#define WEFT_HAS_NEON
#define WEFT_NEON_IS_OPTIONAL
#endif

/* A WebAssembly module cannot ask: one with vector instructions loads only where they run. */
#ifdef __wasm_simd128__
#define WEFT_HAS_WASM_SIMD
#endif

/* Between these two, code may use an instruction set that the build's flags do not name. */
#define PRAGMA(text) _Pragma(#text)
#ifdef __clang__
#define BEGIN_TARGET(name)                                                                         \
    PRAGMA(clang attribute push(__attribute__((target(name))), apply_to = function))
#define END_TARGET PRAGMA(clang attribute pop)
#else
#define BEGIN_TARGET(name) PRAGMA(GCC push_options) PRAGMA(GCC target(name))
#define END_TARGET PRAGMA(GCC pop_options)
#endif

/* Sets many pixels in a row, if this CPU has a quicker way than vectors; otherwise returns false.
 * x86's string store does not first read the lines that it fills. */
static inline bool weft_fill_block(void *pixels, size_t count, uint32_t pixel) {
#ifdef WEFT_HAS_X86
    if (count < 4096 || (uintptr_t)pixels % 4 != 0) return false;
    __asm__ volatile("rep stosl" : "+D"(pixels), "+c"(count) : "a"(pixel) : "memory");
    return true;
#else
    (void)pixels;
    (void)count;
    (void)pixel;
    return false;
#endif
}

/* A clipped rectangle of 32-bit pixels, never empty. Nothing outside it is read or written. */
typedef struct Blit {
    uint8_t *target; /* its first pixel */
    ptrdiff_t pitch;
    int skip_left, skip_top; /* the source's position that lands there */
    int width, height;
    uint32_t alpha_bits; /* ALPHA_BITS on an XRGB target, otherwise 0 */
    uint32_t color;      /* premultiplied: a fill's final colour, or a sprite's tint */
    const Paint *paint;  /* kernels ignore its shader and tables */
} Blit;

typedef struct Op Op;
typedef struct Painter Painter;

/* How many pointers past the end of a batch's list are read, though never followed. */
enum {
    BATCH_LOOKAHEAD = 32
};

typedef struct Kernels {
    int run_length; /* in pixels; 0 if the blitter draws images only */

    void (*fill)(const Blit *blit);
    void (*fill_rows)(const Blit *blit, const Extent *rows);
    void (*sweep)(const Blit *blit, const Cells *cells); /* zeroes the deltas */
    void (*draw_image)(const Blit *blit, const Image *image);
    void (*draw_runs)(const Blit *blit, const Runs *runs);
    void (*draw_spans)(const Blit *blit, const Spans *spans);

    /* The extents of a warp that has an outline, in a part of it that is at most BAND_ROWS high.
     * All BAND_ROWS of `rows` may be written. */
    void (*find_extents)(const Warp *warp, Box part, Extent *rows);
    void (*draw_warp)(const Blit *blit, const Warp *warp, const Extent *rows);

    /* Draws the parts of ops that lie in a tile of a settled target: one that has alpha, or whose
     * ignored bits are set by the time an op reads them. NULL if there is no such short cut. */
    void (*draw_batch)(const Painter *painter, const Op *const *ops, size_t count, Box tile);

    /* See kernel_cull.h. NULL likewise. */
    size_t (*cull)(const Op *const *ops, size_t count, Box tile, uint32_t *covered, Op *kept);

    /* A row to and from another format. `thresholds` has one for each pixel, repeating after 4. */
    void (*unpack)(const Packing *packing, const uint8_t *packed, uint8_t *pixels, int count);
    void (*pack)(const Packing *packing, const uint8_t *pixels, uint8_t *packed, int count,
                 const uint32_t *thresholds);
    void (*expand)(const uint32_t *colors, const uint8_t *indices, uint8_t *pixels, int count);

    const Filters *filters;
} Kernels;

extern const Kernels weft_kernels_simple;
extern const Kernels weft_kernels_optimized;
extern const Kernels weft_kernels_sse2;
extern const Kernels weft_kernels_sse4;
extern const Kernels weft_kernels_avx2;
extern const Kernels weft_kernels_avx512;
extern const Kernels weft_kernels_neon;
extern const Kernels weft_kernels_wasm_simd;

#endif
