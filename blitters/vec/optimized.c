/* The `optimized` blitter: the vector kernels in portable C. */
#include "blitters/vec/portable.h"

#include "blitters/vec/derived.h"

#define KERNEL_TABLE weft_kernels_optimized
#include "blitters/kernels/table.h"
