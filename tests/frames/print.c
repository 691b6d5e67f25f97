/* Prints the lines of hashes.txt. Given a frame's name and a folder, it prints that frame's line
 * alone, and saves its pictures there. */
#include "tests/frames/frames.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    Frame frame;
    int printed = 0;
    for (int i = 0; find_frame(i, &frame); i++) {
        if (argc > 1 && strcmp(frame.name, argv[1]) != 0) continue;
        printf("%s", frame.name);
        for (Column column = COLUMN_XRGB; column < COLUMN_COUNT; column++) {
            const Run run = {column, .threads = 1, .folder = argc > 2 ? argv[2] : NULL};
            uint64_t hash = 0;
            if (hash_frame(&frame, &run, &hash) != WEFT_OK) {
                (void)fprintf(stderr, "%s: %s\n", frame.name, weft_error());
                return 1;
            }
            printf(" %016" PRIx64, hash);
        }
        printf("\n");
        printed++;
    }
    if (printed == 0) (void)fprintf(stderr, "no frame is named %s\n", argv[1]);
    return printed == 0;
}
