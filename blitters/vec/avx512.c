/* The `avx512` blitter. */
#include "blitters/kernels.h"

#ifdef WEFT_HAS_X86
#include <immintrin.h>

BEGIN_TARGET("avx512f,avx512bw,avx512vl")
#include "blitters/vec/avx512.h"

#define KERNEL_TABLE weft_kernels_avx512
#include "blitters/kernels/table.h"
END_TARGET
#endif
