/* The environment variables through which `weft run` gives the drop-in its options. */
#ifndef WEFT_DROPIN_ENVIRONMENT_H
#define WEFT_DROPIN_ENVIRONMENT_H

#define BLITTER_VARIABLE "WEFT_BLITTER"
#define THREADS_VARIABLE "WEFT_THREADS"

#endif
