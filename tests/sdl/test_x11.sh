#!/bin/sh
# The window and the examples on X11, at depths 24 and 16.
set -eu
build=$1
. tests/support/x11.sh

check_fixed_canvas() {
    start "$build/tests/sdl/probe"
    xdotool windowsize "$window" 701 400 # four times the canvas, at (30, 20)
    eventually shows 40x40+630+340 F00
    eventually shows 600x360+30+20 00F
    eventually shows 30x400+0+0 0F0
    eventually shows 701x20+0+380 0F0

    xdotool mousemove 73 101 click 1 click 4 key space
    for line in 'click 10 20' 'wheel 1' pressed released; do eventually printed "$line"; done
    eventually shows 16x16+70+100 FFF
    xdotool mousemove 430 60
    eventually shows 16x16+430+60 FFF
    eventually shows 400x360+30+20 00F

    # The server keeps no copy of a hidden window, and this frame has no damage.
    xdotool mousemove 1023 767 windowmove "$window" 900 700 windowmove "$window" 0 0
    eventually shows 600x360+30+20 00F

    xdotool key r # the program resizes itself, to three times the canvas at (0, 15)
    eventually shows 30x30+450+255 F00
    eventually shows 450x270+0+15 00F
    eventually shows 480x15+0+0 0F0
    stop xdotool key Escape
}

check_following_canvas() {
    start "$build/tests/sdl/probe" follow
    xdotool windowsize "$window" 333 211
    eventually shows 10x10+323+201 F00
    eventually shows 323x211+0+0 00F
    xdotool mousemove 73 101 click 1
    eventually printed 'click 73 101'
    eventually shows 4x4+73+101 FFF
    xdotool mousemove 1023 767 key r
    eventually shows 10x10+470+290 F00
    eventually shows 470x300+0+0 00F
    stop xdotool key Escape
}

check_hello() {
    start "$build/examples/hello"
    eventually has_colour 800x450+0+0 "$gold"
    moves 800x450+0+0
    resident=$(sed -n 's/^VmHWM:[^0-9]*\([0-9]*\) kB/\1/p' "/proc/$program/status")
    echo "depth $depth: hello peaked at $resident kB resident"
    if grep -aq '__[at]san_init' "$build/examples/hello"; then
        echo "skipped, since this build has a sanitizer: the memory of hello at depth $depth"
    elif [ "$resident" -ge 19531 ]; then
        fail "that is 20 MB or more"
    fi
    stop kill "$program"
}

check_own_loop() {
    start "$build/examples/sdl_loop"
    xdotool windowsize "$window" 900 500 mousemove 800 400
    eventually shows 40x40+780+380 "$gold"
    eventually shows 780x500+0+0 234
    stop xdotool key Escape
}

for depth in 24 16; do
    gold=FC4 # 0xffc040, whose green becomes 0xbe in six bits
    [ "$depth" = 24 ] || gold=FB4
    start_server "$depth"
    check_fixed_canvas
    check_following_canvas
    check_hello
    check_own_loop
    stop_server
done
