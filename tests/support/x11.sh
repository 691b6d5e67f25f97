# shellcheck shell=sh
# For a test script to source: real windows on an X server of its own, with no window manager. They
# are driven by xdotool and checked by screenshot. A GEOMETRY is WIDTHxHEIGHT+X+Y. Each check waits
# for its condition, so nothing is timed. Without the tools, this ends the script as skipped.
for tool in Xvfb xdotool import; do
    if ! command -v "$tool" >/dev/null; then
        echo "skipped, since $tool is not installed: windows on X11"
        exit 77
    fi
done

scratch=$(mktemp -d)
server=
program=
trap 'kill $program $server 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT
trap 'exit 1' INT TERM
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER SDL_FRAMEBUFFER_ACCELERATION WEFT_BLITTER
export DBUS_SESSION_BUS_ADDRESS="unix:path=$scratch/none" DBUS_SYSTEM_BUS_ADDRESS="unix:path=$scratch/none"

fail() {
    echo "depth $depth, ${name:-Xvfb}: $*"
    cat "$scratch/log"
    exit 1
}

# eventually COMMAND...: repeats it until it succeeds.
eventually() {
    deadline=$(($(date +%s) + 30))
    until "$@"; do
        [ "$(date +%s)" -lt "$deadline" ] || fail "never true: $* (last seen: ${seen:-nothing})"
        sleep 0.05
    done
}

# start_server DEPTH [SIZE]: a screen of that size or 1024x768, on a display number that is free.
start_server() {
    depth=$1
    name=
    : >"$scratch/display"
    Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 "${2:-1024x768}x$depth" \
        3>"$scratch/display" >"$scratch/log" 2>&1 &
    server=$!
    eventually test -s "$scratch/display"
    DISPLAY=:$(cat "$scratch/display")
    export DISPLAY
}

stop_server() {
    kill "$server"
    wait "$server" || true
    server=
}

has_window() {
    window=$(xdotool search --onlyvisible --name . 2>/dev/null)
}

# start COMMAND...: runs it, with its window at the screen's corner and the mouse off it.
# Sets $window for xdotool, and $program to its process.
start() {
    name=$*
    xdotool mousemove 1023 767
    "$@" >"$scratch/log" 2>&1 &
    program=$!
    eventually has_window
    xdotool windowmove "$window" 0 0 windowfocus --sync "$window"
}

has_ended() {
    ! kill -0 "$program" 2>/dev/null
}

# stop COMMAND...: the command must make the program end, and end well.
stop() {
    if grep -E 'lib(GL|EGL|OpenGL|vulkan)|_dri\.so' "/proc/$program/maps"; then
        fail "a GPU library is loaded"
    fi
    "$@"
    eventually has_ended
    wait "$program" || fail "it ended with $?"
    program=
}

pixels() {
    import -silent -window root -crop "$1" -depth 8 rgb:-
}

# colours GEOMETRY: each colour in that part of the screen once, with a hex digit a channel.
colours() {
    pixels "$1" | od -An -tx1 -w3 | sed -n 's/^ \(.\). \(.\). \(.\).$/\1\2\3/p' |
        tr a-f A-F | LC_ALL=C sort -u | xargs
}

# shows GEOMETRY COLOURS
shows() {
    seen=$(colours "$1")
    [ "$seen" = "$2" ]
}

# has_colour GEOMETRY COLOUR
has_colour() {
    seen=$(colours "$1")
    case $seen in *"$2"*) ;; *) false ;; esac
}

# picture GEOMETRY: a checksum of that part of the screen.
picture() {
    pixels "$1" | cksum
}

differs() {
    [ "$(picture "$1")" != "$2" ]
}

# moves GEOMETRY: waits for that part of the screen to change.
moves() {
    eventually differs "$1" "$(picture "$1")"
}

# printed LINE: whether the program has.
printed() {
    grep -qx "$1" "$scratch/log"
}
