/* The `neon` blitter, for AArch64 and ARMv7. */
#include "blitters/kernels.h"

#ifdef WEFT_HAS_NEON
#include <arm_neon.h>

#ifdef WEFT_NEON_IS_OPTIONAL
BEGIN_TARGET("fpu=neon")
#endif
#include "blitters/vec/neon.h"

#include "blitters/vec/derived.h"

#define KERNEL_TABLE weft_kernels_neon
#include "blitters/kernels/table.h"
#ifdef WEFT_NEON_IS_OPTIONAL
END_TARGET
#endif
#endif
