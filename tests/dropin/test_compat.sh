#!/bin/sh
# The drop-in on sdl2-compat, which is SDL2's API on SDL3. WEFT_TEST_SDL2_COMPAT names the folder of
# its libraries.
# shellcheck disable=SC2046 # flags are split into words
build=$(realpath "$1")
. tests/support/checks.sh
[ -n "${WEFT_TEST_SDL2_COMPAT:-}" ] || skip "WEFT_TEST_SDL2_COMPAT is not set: sdl2-compat"
export SDL_VIDEODRIVER=dummy

on_compat() {
    LD_LIBRARY_PATH=$WEFT_TEST_SDL2_COMPAT "$@"
}

a_game_runs() {
    ${CC:-cc} tests/dropin/game.c $(pkg-config --cflags --libs sdl2) -o "$work/game"
    on_compat env LD_DEBUG=files "$build/weft" run "$work/game" >"$work/name" 2>"$work/loaded"
    grep -q libSDL3 "$work/loaded"
    grep -qx "weft ff0000" "$work/name"
}

# SDL3 has functions of the same names, with other arguments.
an_sdl3_program_is_left_alone() {
    ${CC:-cc} -x c - -x none "$WEFT_TEST_SDL2_COMPAT/libSDL3.so.0" -Wl,--allow-shlib-undefined \
        -o "$work/sdl3" <<'END'
#include <stdio.h>
void *SDL_CreateWindow(const char *title, int width, int height, unsigned long long flags);
void *SDL_CreateRenderer(void *window, const char *name);
const char *SDL_GetRendererName(void *renderer);
int main(void) { puts(SDL_GetRendererName(SDL_CreateRenderer(SDL_CreateWindow("", 9, 9, 0), "software"))); }
END
    on_compat "$build/weft" run "$work/sdl3" | grep -qx software
}

check "a game runs on sdl2-compat" a_game_runs
check "windows, surfaces and events work on it" on_compat "$build/tests/dropin/test_windows"
check "an SDL3 program is left alone" an_sdl3_program_is_left_alone
finish
