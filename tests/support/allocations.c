#include "tests/support/allocations.h"

#include "tests/support/test.h"

#include <stdlib.h>

typedef struct Ledger {
    int requests;
    int doomed; /* the request that fails */
    int blocks;
} Ledger;

static void *reallocate(void *user, void *block, size_t size) {
    Ledger *ledger = user;
    if (ledger->requests++ == ledger->doomed) return NULL;
    ledger->blocks += block == NULL;
    return realloc(block, size);
}

static void release(void *user, void *block) {
    Ledger *ledger = user;
    ledger->blocks--;
    free(block);
}

void fail_each_allocation(WeftStatus (*task)(const void *user), const void *user) {
    for (int doomed = 0;; doomed++) {
        Ledger ledger = {.doomed = doomed};
        weft_fail(WEFT_ERROR_STATE, "no message");
        weft_set_allocator(&(WeftAllocator){reallocate, release, &ledger});
        const WeftStatus status = task(user);
        weft_set_allocator(NULL);
        ck_assert_msg(ledger.blocks == 0, "%d blocks leak when allocation %d fails", ledger.blocks,
                      doomed);
        if (ledger.requests <= doomed) {
            assert_ok(status);
            ck_assert_msg(doomed > 0, "the task allocates nothing");
            return;
        }
        ck_assert_msg(status == WEFT_ERROR_MEMORY, "allocation %d: status %d, %s", doomed, status,
                      weft_error());
        assert_error_has("out of memory");
    }
}
