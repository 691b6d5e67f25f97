/* Lets the fuzzer choose the draw calls and their arguments, and holds every blitter to `simple`.
 */
#include "src/cli/verify/verify.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) return 0;
    Verifier all = {0};
    verifier_add_builtins(&all);
    Verifier verifier = {.blitters = {all.blitters[data[0] % all.blitter_count]},
                         .blitter_count = 1};
    if (!verify_frame(&verifier, (Dice){.script = data + 1, .script_size = size - 1})) {
        (void)fprintf(stderr, "%s\n", verifier.failure);
        abort();
    }
    return 0;
}
