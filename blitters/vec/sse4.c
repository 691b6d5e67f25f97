/* The `sse4` blitter. */
#include "blitters/kernels.h"

#ifdef WEFT_HAS_X86
#include <immintrin.h>

BEGIN_TARGET("sse4.1")
#include "blitters/vec/sse4.h"

#include "blitters/vec/derived.h"

#define KERNEL_TABLE weft_kernels_sse4
#include "blitters/kernels/table.h"
END_TARGET
#endif
