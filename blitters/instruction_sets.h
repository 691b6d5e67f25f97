/* Which instruction sets this build has blitters for, and how one file turns one on. */
#ifndef WEFT_BLITTERS_INSTRUCTION_SETS_H
#define WEFT_BLITTERS_INSTRUCTION_SETS_H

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

#endif
