/* Running a task with each of its allocations failing in turn. */
#ifndef WEFT_TESTS_ALLOCATIONS_H
#define WEFT_TESTS_ALLOCATIONS_H

#include <weft/base.h>

/* Fails the task's first allocation, then its second, until it needs no more. Each such run must
 * return WEFT_ERROR_MEMORY with a message, and every run must free all that it took. The task must
 * not touch memory that Weft allocated outside it. */
void fail_each_allocation(WeftStatus (*task)(const void *user), const void *user);

#endif
