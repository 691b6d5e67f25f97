/* The `avx2` blitter. */
#include "blitters/kernels.h"

#ifdef WEFT_HAS_X86
#include <immintrin.h>

BEGIN_TARGET("avx2")
#include "blitters/vec/avx2.h"

#include "blitters/vec/derived.h"

#define KERNEL_TABLE weft_kernels_avx2
#include "blitters/kernels/table.h"
END_TARGET
#endif
