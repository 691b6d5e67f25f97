#!/bin/sh
# Usage: wayland.sh BUILD
# The Wayland screen on Weston with its pixman renderer: inside Xvfb, which gives it input, and
# headless. The programs cannot load OpenGL. With WEFT_TEST_SDL2_COMPAT they also run on that SDL.
# shellcheck disable=SC2154 # x11.sh sets variables
set -eu
build=$(realpath "$1")
. tests/support/x11.sh
weft=$build/weft
walker=$build/tests/screens/walker
game=$build/tests/dropin/game
compositor=
passed=0
trap 'kill -KILL $program $compositor 2>/dev/null || true; kill $server; wait; rm -rf "$scratch"' EXIT
unset WEFT_SCREEN WEFT_HIGH_DENSITY WAYLAND_SOCKET
export XDG_RUNTIME_DIR="$scratch"
export SDL_VIDEO_WAYLAND_ALLOW_LIBDECOR=0 # a title bar, if its plug-in happens to be installed

mkdir "$scratch/no-gl"
for library in EGL.so.1 GL.so.1 GLESv2.so.2 vulkan.so.1; do : >"$scratch/no-gl/lib$library"; done

# Weston draws the cursor into the picture, so this is an Xcursor file of 2x2 transparent pixels.
export XCURSOR_PATH="$scratch" XCURSOR_THEME=default
mkdir -p "$scratch/default/cursors"
python3 -c 'import struct, sys
image = 0xfffd0002, 24
sys.stdout.buffer.write(b"Xcur" + struct.pack("<12I28x", 16, 0x10000, 1, *image, 28, 36, *image, 1, 2, 2))' |
    tee "$scratch/default/cursors/left_ptr" >"$scratch/default/cursors/default"

cat >"$scratch/weston.ini" <<END
[shell]
panel-position=none
background-color=0xff000000
startup-animation=none
close-animation=none
[input-method]
path=
END

has_weston_window() {
    window=$(xdotool search --onlyvisible --class Weston 2>/dev/null)
}

# start_weston BACKEND SHELL WIDTH HEIGHT [SCALE]: the size is in the desktop's units.
start_weston() {
    # Weston can miss where the pointer is, if its window opens under it.
    xdotool mousemove 1365 767
    weston --backend="$1-backend.so" --shell="$2-shell.so" --width="$3" --height="$4" \
        --scale="${5:-1}" --use-pixman --debug --idle-time=0 --socket=weston \
        --config="$scratch/weston.ini" >"$scratch/weston.log" 2>&1 &
    compositor=$!
    eventually test -S "$scratch/weston"
    [ "$1" = x11 ] || return 0
    eventually has_weston_window
    xdotool windowmove "$window" 0 0 windowfocus --sync "$window"
}

stop_weston() {
    kill "$compositor"
    wait "$compositor" || true
    compositor=
}

# start [VARIABLE=VALUE]... COMMAND...: the log gets the program's output and its requests.
start() {
    name=$*
    : >"$scratch/log"
    env -u DISPLAY WAYLAND_DISPLAY=weston WAYLAND_DEBUG=client \
        LD_LIBRARY_PATH="$scratch/no-gl$sdl" "$@" >>"$scratch/log" 2>&1 &
    program=$!
}

fail() {
    echo "FAIL  $check${sdl:+ on sdl2-compat}, $name: $*"
    tail -n 15 "$scratch/weston.log" "$scratch/log"
    import -silent -window root "$build/wayland-failure.png"
    echo "$passed passed, 1 failed, 0 skipped"
    exit 1
}

run() {
    for check in "$@"; do
        "$check"
        passed=$((passed + 1))
        echo "ok    wayland: $check${sdl:+ on sdl2-compat}" | tr _ ' '
    done
}

count() {
    grep -c "$1" "$scratch/log" || true
}

# has_more PATTERN COUNT
has_more() {
    [ "$(count "$1")" -gt "$2" ]
}

# runs_on TENS: waits for the walker to draw that many tens of frames.
runs_on() {
    eventually has_more '^frame' $(($(count '^frame') + $1))
}

# square_is_at X [WIDTH HEIGHT]: the screen is the walker's picture and nothing else.
square_is_at() {
    convert -size "${2:-320}x${3:-200}" xc:blue +antialias -fill red \
        -draw "rectangle $1,0 $(($1 + 9)),9" -depth 8 "rgb:$scratch/wanted"
    eventually matches "${2:-320}x${3:-200}+0+0"
}

matches() {
    pixels "$1" | cmp -s - "$scratch/wanted"
}

# equals_headless DEMO: on a screen of 1280x720, but for the statistics and the line of keys, which
# a headless frame does not have.
equals_headless() {
    "$weft" demo "$1" --frames 1 --out - | convert - -sample 200% "$scratch/wanted.ppm"
    seen=$(weston_screenshot |
        convert - -alpha off "$scratch/wanted.ppm" -compose difference -composite ppm:- |
        convert - -fill black -draw "rectangle 1000,0 1279,99" -draw "rectangle 0,694 1279,719" \
            -format '%[fx:maxima.r + maxima.g + maxima.b]' info:)
    [ "$seen" = 0 ]
}

weston_screenshot() (
    cd "$scratch"
    rm -f wayland-screenshot*
    WAYLAND_DISPLAY=weston weston-screenshooter
    cat wayland-screenshot*
)

the_demos_equal_their_headless_frames() {
    for demo in town panels; do
        start "$build/tests/screens/guest" demo $demo fullscreen
        eventually equals_headless $demo
        stop kill "$program"
    done
}

the_town_reacts_to_keys() {
    xdotool mousemove 600 400 # the town draws a cursor, which must not cover the map
    "$weft" demo town --frames 1 --out - |
        convert - -sample 200% -crop 160x100+14+14 -depth 8 "rgb:$scratch/wanted"
    start "$weft" demo town
    eventually matches 160x100+14+14 # the map, which marks what is in view
    still=$(picture 160x100+14+14)
    xdotool key minus
    eventually differs 160x100+14+14 "$still"
    stop xdotool key Escape
}

the_town_takes_under_40_mb() {
    start "$weft" demo town
    eventually has_more 'attach(wl_buffer' 60
    eventually has_more 'create_buffer(.*, 1280, 720,' 0
    peak=$(awk '/VmHWM/ { print $2 * 1024 }' "/proc/$program/status")
    echo "      the town peaked at $((peak / 1000)) kB"
    [ "$peak" -lt 40000000 ] || fail "it takes too much memory"
    stop kill "$program"
}

# This also shows that the other checks run without OpenGL.
the_variable_chooses_the_screen() {
    start WEFT_SCREEN=surface "$walker"
    eventually has_ended
    has_more '^cannot open a window: .*EGL' 0 || fail "SDL's own surface did not need OpenGL"
    start DISPLAY="$DISPLAY" WEFT_SCREEN=wayland "$walker"
    eventually has_more 'attach(wl_buffer' 0
    stop kill "$program"
}

# The 20 steps touch only the first square of 32 pixels, and the next 20 only the first two.
only_damage_is_sent_and_a_still_picture_sends_nothing() {
    start "$walker"
    square_is_at 0
    xdotool key space
    square_is_at 20
    : >"$scratch/log"
    xdotool key space
    square_is_at 40
    has_more 'damage_buffer(0, 0, [0-9][0-9], 32)' 9 || fail "no small damage was sent"
    if grep -E 'damage(_buffer)?\(.*[0-9]{3}.*\)' "$scratch/log"; then fail "too much was sent"; fi
    runs_on 1
    : >"$scratch/log"
    runs_on 3
    if grep -E 'attach|commit' "$scratch/log"; then fail "a still picture was sent"; fi
    xdotool mousemove 123 45 click 1
    eventually printed "click 123 45"
    stop xdotool key Escape
}

# SDL asks for a callback of its own with each frame that the compositor draws.
a_loop_with_no_clock_keeps_to_the_compositor() {
    start "$walker" loop
    wait "$program" || fail "it ended with $?"
    has_more 'wl_surface.*\.frame(' 40 || fail "the compositor drew few of the 30 frames"
}

small_and_large_changes_can_alternate() {
    start "$walker"
    square_is_at 0
    xdotool key space
    square_is_at 20
    xdotool key c
    runs_on 3
    xdotool key c space
    square_is_at 40
    stop xdotool key Escape
}

a_hidden_window_runs_on_and_comes_back() {
    start "$walker"
    square_is_at 0
    for step in "h 20" "b 40"; do
        xdotool key space
        square_is_at "${step#* }"
        : >"$scratch/log"
        xdotool key "${step% *}"
        eventually printed shown
        square_is_at "${step#* }"
    done
    xdotool key c m
    eventually shows 320x200+0+0 000
    runs_on 6
    stop kill "$program"
}

# At a tenth of a second for each, 2000 frames would outlast the wait for them.
a_stopped_compositor_does_not_stop_the_program() {
    start "$walker" unpaced
    square_is_at 0
    xdotool key c
    eventually has_more 'attach(wl_buffer' 20
    kill -STOP "$compositor"
    runs_on 200
    kill -CONT "$compositor"
    xdotool key c space
    square_is_at 20
    stop xdotool key Escape
}

the_canvas_follows_the_window() {
    start "$walker"
    eventually printed "320x200 at 1"
    eventually has_colour 640x480+0+0 F00
    xdotool key space f
    square_is_at 20 640 480
    : >"$scratch/log"
    xdotool key f
    eventually printed "320x200 at 1"
    eventually has_colour 640x480+0+0 000
    stop xdotool key Escape
}

# play [ARGUMENT]: the game is 160x120, so the screen shows it four times as large.
play() {
    start "$weft" run "$game" play "$@"
    eventually printed "weft ff0000"
    eventually shows 40x40+0+0 F00
    eventually shows 600x480+40+0 00F
    xdotool key s mousemove 402 82 click 1
    eventually shows 40x40+400+80 F00
    eventually shows 400x480+0+0 00F
    stop xdotool key q
}

weft_run_keeps_a_games_high_density() {
    play dense
    has_more 'create_buffer(.*, 640, 480,' 0 || fail "the buffer has another size"
    start "$weft" run "$build/tests/screens/guest" surface dense
    eventually shows 640x480+0+0 0F0
    has_more 'create_buffer(.*, 640, 480,' 0 || fail "the buffer has another size"
    stop kill "$program"
}

weft_run_shows_a_game() {
    play
    start "$weft" run "$game" opengl-window
    wait "$program" || fail "it ended with $?"
    printed "weft ff0000" || fail "it drew nothing"
}

weft_run_shows_a_window_surface() {
    start "$weft" run "$build/tests/screens/guest" surface
    eventually shows 640x480+0+0 0F0
    stop kill "$program"
}

a_dense_output_doubles_the_pixels_by_default() {
    start "$walker"
    eventually shows 18x18+1+1 F00
    eventually shows 600x398+22+1 00F
    printed "320x200 at 1" || fail "the canvas has another size"
    xdotool mousemove 246 90 click 1
    eventually printed "click 123 45"
    stop xdotool key Escape
}

a_window_is_measured_in_pixels_by_default() {
    start "$walker"
    eventually has_colour 640x400+0+0 F00
    xdotool key f
    square_is_at 0 640 400
    xdotool key space
    square_is_at 20 640 400
    has_more get_subsurface 0 || fail "every frame was sent whole"
    stop xdotool key Escape
}

# X11 is within reach here, and SDL would prefer it.
high_density_uses_every_pixel() {
    start DISPLAY="$DISPLAY" "$walker" dense
    square_is_at 0 640 400
    printed "640x400 at 2" || fail "the canvas has another size"
    xdotool key space
    square_is_at 20 640 400
    xdotool mousemove 246 90 click 1
    eventually printed "click 246 90"
    stop xdotool key Escape
}

the_town_is_sharp_at_high_density() {
    start WEFT_HIGH_DENSITY=1 "$build/tests/screens/guest" demo town fullscreen
    eventually equals_headless town
    has_more 'create_buffer(.*, 1280, 720,' 0 || fail "the buffer has another size"
    stop kill "$program"
}

check=Xvfb
sdl=
start_server 24 1366x768
for sdl in "" ${WEFT_TEST_SDL2_COMPAT:+":$WEFT_TEST_SDL2_COMPAT"}; do
    start_weston x11 desktop 320 200
    run only_damage_is_sent_and_a_still_picture_sends_nothing \
        a_loop_with_no_clock_keeps_to_the_compositor small_and_large_changes_can_alternate \
        a_hidden_window_runs_on_and_comes_back a_stopped_compositor_does_not_stop_the_program
    stop_weston

    start_weston x11 desktop 640 480
    run the_canvas_follows_the_window weft_run_shows_a_game weft_run_shows_a_window_surface
    stop_weston

    start_weston x11 desktop 320 200 2
    run high_density_uses_every_pixel
    if [ -n "$sdl" ]; then
        run a_window_is_measured_in_pixels_by_default
    else
        run a_dense_output_doubles_the_pixels_by_default
    fi
    stop_weston
done

sdl=
start_weston x11 kiosk 1280 720
run the_town_reacts_to_keys the_variable_chooses_the_screen
stop_weston

start_weston x11 kiosk 320 240 2
run weft_run_keeps_a_games_high_density
stop_weston

# Headless, Weston has no seat.
start_weston headless desktop 1280 720
run the_demos_equal_their_headless_frames
stop_weston
start_weston headless desktop 640 360 2
run the_town_is_sharp_at_high_density
stop_weston
start_weston headless desktop 1920 1080
run the_town_takes_under_40_mb
stop_weston
echo "$passed passed, 0 failed, 0 skipped"
