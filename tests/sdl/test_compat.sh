#!/bin/sh
# The benchmark, and the tests of libweft-sdl2 and the demos, on sdl2-compat, which is SDL2's API on SDL3.
# WEFT_TEST_SDL2_COMPAT names the folder of its libraries.
build=$1
. tests/support/checks.sh
[ -n "${WEFT_TEST_SDL2_COMPAT:-}" ] || skip "WEFT_TEST_SDL2_COMPAT is not set: sdl2-compat"

bench_plays_a_recording_on_sdl() {
    SDL_VIDEODRIVER=dummy LD_LIBRARY_PATH=$WEFT_TEST_SDL2_COMPAT "$build/weft" bench --rounds 1 --blitter optimized \
        --scene tests/recording/samples/version-1.rec >"$work/table"
    grep -E '^version-1 +sdl2 software .* worst' "$work/table"
}

check "weft bench plays a recording on its software renderer" bench_plays_a_recording_on_sdl
for source in tests/sdl/test_*.c tests/demo/test_*.c; do
    check "$source" env LD_LIBRARY_PATH="$WEFT_TEST_SDL2_COMPAT" WEFT_BUILD="$build" "$build/${source%.c}"
done
finish
