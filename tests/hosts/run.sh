#!/bin/sh
# Usage: run.sh BUILD
# Builds and runs the examples of docs/hosts.md, and leaves their pictures in BUILD/hosts.
# SDL3_PREFIX names an SDL3 that pkg-config does not find.
# shellcheck disable=SC2046,SC2086 # flags are split into words
build=$1
pictures=$build/hosts
mkdir -p "$pictures"
. tests/support/checks.sh
export DBUS_SESSION_BUS_ADDRESS=disabled: DBUS_SYSTEM_BUS_ADDRESS=disabled:

# color_is PICTURE RRGGBB +X+Y...
color_is() {
    picture=$1
    expected=$2
    shift 2
    for point in "$@"; do
        actual=$(convert "$picture" -crop "1x1$point" -depth 8 rgb:- | od -An -tx1 | tr -d ' ')
        [ "$actual" = "$expected" ] || { echo "$point is $actual and not $expected" && return 1; }
    done
}

sdl3_header_compiles() {
    flags=$(PKG_CONFIG_PATH=${SDL3_PREFIX:-}/lib/pkgconfig pkg-config --cflags sdl3 | sed 's/-I/-isystem /g')
    echo '#include <weft/sdl3.h>' |
        "$@" -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -fsyntax-only -Iinclude $flags -
}

sdl3_tests_pass() {
    make BUILD="$build" "$build/tests/hosts/sdl3"
    "$build/tests/hosts/sdl3"
}

example_works_in_a_window() {
    make BUILD="$build" "$1-example"
    tests/hosts/windows.sh "$build" "$1" "$pictures/$1.png"
}

python_draws_a_chart() {
    make BUILD="$build" "$build/libweft.so"
    chart=$pictures/python.png
    python3 examples/python/chart.py "$chart" "$build/libweft.so"
    # Wednesday's bar is 48 by 110, at (136, 40), with round corners and a label under it.
    color_is "$chart" 40a0ff +160+40 +160+149 +136+90 +183+90
    color_is "$chart" 203040 +160+39 +160+150 +135+90 +184+90 +136+40
    convert "$chart" -crop 48x10+136+158 -depth 8 txt:- | grep -q '#FFFFFF'
    fails python3 examples/python/chart.py "$work/none/chart.png" "$build/libweft.so" 2>"$work/errors"
    grep 'none/chart.png' "$work/errors"
}

# Serves a folder at $page, on a free port of this machine, until the check ends.
serve() {
    python3 -u -m http.server --bind 127.0.0.1 --directory "$1" 0 >"$work/server" 2>&1 &
    server=$!
    trap 'kill $server' EXIT
    until page=$(grep -o 'http://127.0.0.1:[0-9]*/' "$work/server"); do
        kill -0 "$server"
        sleep 0.1
    done
}

# screenshot URL PICTURE: saves the page's canvas. The browser can reach nothing but the server.
screenshot() {
    timeout 120 chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
        --disable-component-update --disable-sync --no-proxy-server --user-data-dir="$(mktemp -d -p "$work")" \
        --host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' $([ "$(id -u)" -ne 0 ] || echo --no-sandbox) \
        --force-color-profile=srgb --window-size=640,480 --virtual-time-budget=2000 --screenshot="$work/page.png" "$1"
    convert "$work/page.png" -crop 480x270+0+0 +repage "$2"
}

# The flags are those of tests/ports/cross.sh, so that a compiler cache serves one from the other.
the_browser_draws_as_this_machine_does() {
    make BUILD="$build" "$build/tests/hosts/native_scene"
    make BUILD="$build" CFLAGS="-O1 -Werror" browser-example
    "$build/tests/hosts/native_scene" >"$work/native"
    serve "$build/browser"
    screenshot "$page?at=2.5" "$pictures/browser.png"
    color_is "$pictures/browser.png" 203040 +0+0
    convert "$pictures/browser.png" -depth 8 rgba:- | cmp - "$work/native"
}

check "<weft/sdl3.h> compiles as C11" sdl3_header_compiles ${CC:-cc} -std=c11 -x c
check "<weft/sdl3.h> compiles as C++11" sdl3_header_compiles ${CXX:-c++} -std=c++11 -x c++
check "SDL3's surfaces and windows work" sdl3_tests_pass
check "the SDL3 example follows the mouse and a resize" example_works_in_a_window sdl3
check "the Dear ImGui example obeys its widgets" example_works_in_a_window imgui
check "the Python example draws its chart, and reports a failure" python_draws_a_chart
check "the page in Chromium has the pixels of a native build" the_browser_draws_as_this_machine_does
finish
