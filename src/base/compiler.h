/* Hints to the compiler, which never change a result. */
#ifndef WEFT_BASE_COMPILER_H
#define WEFT_BASE_COMPILER_H

#include <stddef.h>
#include <stdint.h>

/* Forced inlining makes the kernels take seven times as long to compile under sanitizers, and
 * gigabytes of memory without optimisation. */
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(WEFT_NO_FORCED_INLINING)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE static __attribute__((noinline))
#else
#define ALWAYS_INLINE static inline
#define NEVER_INLINE static
#endif

/* Prefetches from an address that may lie outside the object that `base` points into. */
ALWAYS_INLINE void weft_prefetch(const void *base, size_t offset) {
#ifdef __GNUC__
    __builtin_prefetch(
        (const void *)((uintptr_t)base + offset)); // NOLINT(performance-no-int-to-ptr)
#else
    (void)base;
    (void)offset;
#endif
}

#endif
