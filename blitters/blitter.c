#include "blitters/blitter.h"

#include "src/base/error.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Builtin {
    WeftBlitter face;
    const Kernels *kernels; /* NULL for `palette-remap` */
    bool (*runs_here)(void);
} Builtin;

static bool always(void) {
    return true;
}

#ifdef WEFT_HAS_X86
static bool has_sse2(void) {
    return __builtin_cpu_supports("sse2");
}

static bool has_sse4(void) {
    return __builtin_cpu_supports("sse4.1");
}

static bool has_avx2(void) {
    return __builtin_cpu_supports("avx2");
}

static bool has_avx512(void) {
    return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
}
#endif

#ifdef WEFT_NEON_IS_OPTIONAL
#include <sys/auxv.h>

static bool has_neon(void) {
    const unsigned long neon = 1UL << 12; /* glibc's HWCAP_ARM_NEON, and others' HWCAP_NEON */
    return (getauxval(AT_HWCAP) & neon) != 0;
}
#else
#define has_neon always
#endif

#define FACE(text)                                                                                 \
    { .version = WEFT_BLITTER_VERSION, .name = (text) }

/* The 32-bit ones, slowest first, then `palette-remap`. */
static const Builtin builtins[] = {
    {FACE("simple"), &weft_kernels_simple, always},
    {FACE("optimized"), &weft_kernels_optimized, always},
#ifdef WEFT_HAS_X86
    {FACE("sse2"), &weft_kernels_sse2, has_sse2},
    {FACE("sse4"), &weft_kernels_sse4, has_sse4},
    {FACE("avx2"), &weft_kernels_avx2, has_avx2},
    {FACE("avx512"), &weft_kernels_avx512, has_avx512},
#endif
#ifdef WEFT_HAS_NEON
    {FACE("neon"), &weft_kernels_neon, has_neon},
#endif
#ifdef WEFT_HAS_WASM_SIMD
    {FACE("wasm-simd"), &weft_kernels_wasm_simd, always},
#endif
    {FACE("palette-remap"), NULL, always},
};

enum {
    BUILTIN_COUNT = sizeof builtins / sizeof *builtins
};

static const Builtin *fastest(void) {
    const Builtin *builtin = &builtins[BUILTIN_COUNT - 2];
    while (!builtin->runs_here()) builtin--;
    return builtin;
}

const Kernels *weft_fastest_kernels(void) {
    return fastest()->kernels;
}

static const Builtin *builtin_behind(const WeftBlitter *face) {
    for (int i = 0; i < BUILTIN_COUNT; i++) {
        if (face == &builtins[i].face) return &builtins[i];
    }
    return NULL;
}

const WeftBlitter *weft_blitter_at(int index) {
    return index >= 0 && index < BUILTIN_COUNT ? &builtins[index].face : NULL;
}

bool weft_blitter_supported(const WeftBlitter *blitter) {
    const Builtin *builtin = builtin_behind(blitter);
    if (builtin) return builtin->runs_here();
    return blitter && blitter->version >= 1 && blitter->version <= WEFT_BLITTER_VERSION &&
           blitter->name;
}

static void fail_to_find(const char *name, const char *origin) {
    char choices[128] = "";
    for (int i = 0; i < BUILTIN_COUNT; i++) {
        if (!builtins[i].runs_here()) continue;
        const size_t used = strlen(choices);
        (void)snprintf(choices + used, sizeof choices - used, "%s%s", used ? ", " : "",
                       builtins[i].face.name);
    }
    weft_fail(WEFT_ERROR_ARGUMENT, "%sno blitter named \"%.64s\" runs on this CPU; choose from %s",
              origin, name, choices);
}

const WeftBlitter *weft_blitter_find(const char *name) {
    const char *wanted = name ? name : getenv("WEFT_BLITTER");
    if (!name && (!wanted || !*wanted)) return &fastest()->face;
    for (int i = 0; i < BUILTIN_COUNT; i++) {
        const Builtin *builtin = &builtins[i];
        if (strcmp(wanted, builtin->face.name) == 0 && builtin->runs_here()) return &builtin->face;
    }
    fail_to_find(wanted, name ? "" : "WEFT_BLITTER: ");
    return NULL;
}

WeftStatus weft_blitter_resolve(const WeftBlitter *face, const char *call, Blitter *blitter) {
    const Builtin *builtin = face ? builtin_behind(face) : fastest();
    if (builtin && !builtin->runs_here()) {
        return weft_fail(WEFT_ERROR_SYSTEM, "%s: this CPU cannot run the blitter %s", call,
                         builtin->face.name);
    }
    if (!builtin && !weft_blitter_supported(face)) {
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "%s: a blitter needs a name, and a version from 1 to %d", call,
                         WEFT_BLITTER_VERSION);
    }
    *blitter = (Blitter){.face = builtin ? &builtin->face : face,
                         .kernels = builtin && builtin->kernels ? builtin->kernels
                                                                : weft_fastest_kernels(),
                         .indexed = builtin && !builtin->kernels};
    return WEFT_OK;
}
