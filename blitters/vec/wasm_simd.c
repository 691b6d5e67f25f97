/* The `wasm-simd` blitter. */
#include "blitters/kernels.h"

#ifdef WEFT_HAS_WASM_SIMD
#include <wasm_simd128.h>

#include "blitters/vec/wasm_simd.h"

#include "blitters/vec/derived.h"

#define KERNEL_TABLE weft_kernels_wasm_simd
#include "blitters/kernels/table.h"
#endif
