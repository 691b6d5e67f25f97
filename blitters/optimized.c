/* The `optimized` blitter: the vector kernels in portable C. */
#include "blitters/vec_portable.h"

#include "blitters/vec_derived.h"

#define KERNEL_TABLE weft_kernels_optimized
#include "blitters/kernel_table.h"
