/* Time, for statistics and for waiting. No pixel depends on it. */
#ifndef WEFT_BASE_CLOCK_H
#define WEFT_BASE_CLOCK_H

/* Seconds from some fixed moment. */
double weft_seconds(void);

#endif
