#!/bin/sh
# The demos in real windows at depths 24 and 16. Parts of a demo that never move are compared with
# its headless frame, so no check depends on how many frames have passed.
set -eu
weft=$1/weft
. tests/support/x11.sh

# The window is resized to show the canvas at twice its size, inside a letterbox of 10 pixels.
on_screen() {
    echo $((10 + 2 * $1))
}

# looks_like WIDTH HEIGHT X Y [RIGHT DOWN]: whether that part of the headless frame is on screen,
# moved by so much. The fuzz allows for 16-bit colour.
looks_like() {
    place=+$(on_screen $(($3 + ${5:-0})))+$(on_screen $(($4 + ${6:-0})))
    import -silent -window root -crop "$((2 * $1))x$((2 * $2))$place" +repage "$scratch/seen.ppm"
    seen=$(convert "$scratch/$demo.png" -crop "$1x$2+$3+$4" +repage -sample 200% ppm:- |
        compare -metric AE -fuzz 4% - "$scratch/seen.ppm" null: 2>&1)
    [ "$seen" = 0 ]
}

no_longer() {
    ! "$@"
}

# The white text in the first line of the statistics, wherever that line starts.
blitter_name() {
    import -silent -window root -crop 200x24+1090+10 +repage ppm:- |
        convert - -threshold 95% -trim pbm:- | cksum
}

names_another_blitter() {
    [ "$(blitter_name)" != "$1" ]
}

point_at() {
    xdotool mousemove "$(on_screen "$1")" "$(on_screen "$2")"
}

open_demo() {
    demo=$1
    [ -e "$scratch/$demo.png" ] || "$weft" demo "$demo" --frames 1 --out "$scratch/$demo.png"
    start "$weft" demo "$@" --threads 1
    xdotool windowsize "$window" 1300 740
}

check_bullets() {
    open_demo bullets
    eventually looks_like 8 4 53 23 # the third bomb
    eventually shows 1300x10+0+730 000
    moves 400x400+400+200
    xdotool key x
    eventually no_longer looks_like 8 4 53 23
    eventually looks_like 8 4 62 23 # the second
    first=$(blitter_name)
    xdotool key F2
    eventually names_another_blitter "$first"
    stop xdotool key Escape
}

check_town() {
    open_demo town --blitter optimized
    eventually looks_like 80 50 7 7 # the map, which marks what is in view
    point_at 40 20
    eventually shows "2x8+$(on_screen 40)+$(on_screen 20)" FFF # the cursor
    xdotool mousemove 1023 767
    eventually looks_like 80 50 7 7
    xdotool key minus
    eventually no_longer looks_like 80 50 7 7
    xdotool key equal
    eventually looks_like 80 50 7 7
    stop xdotool key Escape
}

check_panels() {
    open_demo panels
    eventually looks_like 160 4 32 45 # the top of the journal's frame
    point_at 100 58
    xdotool mousedown 1
    point_at 210 98
    eventually looks_like 160 4 32 45 110 40
    xdotool mouseup 1
    stop xdotool key Escape
}

for depth in 24 16; do
    start_server $depth 1366x768
    check_bullets
    check_town
    check_panels
    stop_server
done
