/* The `sse2` blitter. */
#include "blitters/kernels.h"

#ifdef WEFT_HAS_X86
#include <immintrin.h>

BEGIN_TARGET("sse2")
#include "blitters/vec/sse2.h"

#include "blitters/vec/derived.h"

#define KERNEL_TABLE weft_kernels_sse2
#include "blitters/kernels/table.h"
END_TARGET
#endif
