#!/bin/sh
# Usage: windows.sh BUILD EXAMPLE PICTURE
# Works an example with the mouse on X11, checks what it shows, and saves a picture of it.
set -eu
build=$1
. tests/support/x11.sh

save() {
    import -silent -window "$window" "$1"
}

# The canvas is four times its size at first, and then three times, at (10, 15).
example_sdl3() {
    start "$build/examples/sdl3"
    xdotool mousemove 201 203
    eventually shows 64x16+168+168 FC4
    eventually shows 32x32+184+184 234
    eventually shows 400x40+16+16 "234 FFF"
    eventually shows 400x300+240+60 234
    save "$1"
    xdotool windowsize "$window" 500 300
    eventually shows 48x12+136+141 FC4
    eventually shows 10x300+0+0 000
    xdotool mousemove 1023 767 windowmove "$window" 900 700 windowmove "$window" 0 0
    eventually shows 10x10+10+270 234
    stop xdotool key Escape
}

example_imgui() {
    start "$build/examples/imgui"
    eventually shows 100x100+430+220 F80
    eventually shows 20x20+350+260 234
    eventually shows 130x14+42+22 "247 FFF" # the title's letters are as crisp as in the atlas
    eventually shows 100x20+200+135 111

    xdotool mousemove 210 78 mousedown 1 # the slider's far end
    eventually shows 20x20+350+260 F80
    xdotool mouseup 1
    save "$1"
    xdotool mousemove 36 55 click 1 # the check box
    eventually shows 400x300+330+170 234
    stop xdotool key Escape
}

start_server 24
"example_$2" "$3"
