#!/bin/sh
# Programs under `weft run` on a real X server: our own, on SDL2 and on sdl2-compat, and SDL's samples.
# shellcheck disable=SC2046,SC2154 # flags are split into words, and x11.sh sets variables
build=$(realpath "$1")
. tests/support/x11.sh
weft=$build/weft
${CC:-cc} tests/dropin/game.c $(pkg-config --cflags --libs sdl2) -o "$scratch/game" || exit

# Some samples give their window no name.
has_window() {
    window=$(xdotool search --onlyvisible --class . 2>/dev/null)
}

# play_game [VARIABLE=VALUE]: the game is 160x120, so its window shows it four times as large.
play_game() {
    start env "$@" "$weft" run "$scratch/game" play
    eventually printed "weft ff0000"
    eventually shows 40x40+0+0 F00
    eventually shows 600x480+40+0 00F

    # What did not change is not sent, until the window is uncovered.
    xdotool key s mousemove 402 82 click 1
    eventually shows 40x40+400+80 F00
    eventually shows 400x480+0+0 00F
    xdotool windowunmap --sync "$window" windowmap --sync "$window" windowfocus --sync "$window"
    eventually shows 9x9+0+470 FFF
    eventually shows 40x40+400+80 F00

    # Twice as large, between bars of 240.
    xdotool windowsize "$window" 800 240
    eventually shows 240x240+0+0 000
    eventually shows 20x20+440+40 F00
    xdotool mousemove 260 200 click 1
    eventually shows 20x20+260+200 F00
    eventually shows 280x240+280+0 00F
    stop xdotool key q
}

# Whether the window shows more than one colour.
is_drawn() {
    seen=$(colours 640x480+0+0)
    [ ${#seen} -gt 3 ]
}

run_samples() {
    cd /usr/libexec/installed-tests/SDL2 || return
    for sample in testsprite2 "testsprite2 --use-rendergeometry mode2" testdraw2 testgeometry \
        testrendertarget testrendercopyex testscale testviewport \
        "testviewport --target" testintersections testspriteminimal teststreaming testoverlay2; do
        # shellcheck disable=SC2086 # a name and its options
        start "$weft" run ./$sample
        eventually is_drawn
        stop kill "$program"
    done

    # These draw with OpenGL, and on a window surface, which SDL shows through OpenGL.
    for sample in testgl2 testdrawchessboard; do
        start "$weft" run ./$sample
        eventually is_drawn
        kill "$program"
        wait "$program" || fail "it ended with $?"
    done
}

for bits in 16 24; do
    [ -z "$server" ] || stop_server
    start_server $bits
    play_game
done
if [ -n "${WEFT_TEST_SDL2_COMPAT:-}" ]; then
    play_game LD_LIBRARY_PATH="$WEFT_TEST_SDL2_COMPAT"
else
    echo "skipped, since WEFT_TEST_SDL2_COMPAT is not set: a window on sdl2-compat"
fi
run_samples || echo "skipped, since libsdl2-tests is not installed: SDL's samples"
