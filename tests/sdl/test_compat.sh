#!/bin/sh
# The tests of libweft-sdl2 and the demos again, on sdl2-compat, which is SDL2's API on SDL3.
# WEFT_TEST_SDL2_COMPAT names the folder of its libraries.
build=$1
. tests/support/checks.sh
[ -n "${WEFT_TEST_SDL2_COMPAT:-}" ] || skip "WEFT_TEST_SDL2_COMPAT is not set: sdl2-compat"

for source in tests/sdl/test_*.c tests/demo/test_*.c; do
    check "$source" env LD_LIBRARY_PATH="$WEFT_TEST_SDL2_COMPAT" WEFT_BUILD="$build" "$build/${source%.c}"
done
finish
