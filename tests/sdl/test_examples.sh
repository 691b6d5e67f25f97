#!/bin/sh
# The examples, as far as they need no display.
set -eu
build=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export DBUS_SESSION_BUS_ADDRESS=disabled: DBUS_SYSTEM_BUS_ADDRESS=disabled:

fail() {
    echo "$*"
    exit 1
}

[ "$(wc -l <examples/hello.c)" -le 25 ] || fail "hello.c has more than 25 lines"

if [ "$(uname -s)" != Linux ]; then
    echo "skipped, since this is not Linux: the framebuffer example"
    exit 0
fi

# With these unset, only a graphics card's console could still give SDL a display.
if [ -e /dev/dri ] || [ -e /dev/fb0 ]; then
    echo "skipped, since this machine has a graphics card: running with no display"
else
    for name in hello sdl_loop; do
        status=0
        env -u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR -u SDL_VIDEODRIVER \
            timeout 20 "$build/examples/$name" 2>"$scratch/log" || status=$?
        [ "$status" -eq 1 ] || fail "with no display, $name ended with $status"
        grep -q 'no display' "$scratch/log" || fail "$name did not say that there is no display"
    done
fi

framebuffer=$build/examples/framebuffer
if ldd "$framebuffer" | grep -q SDL; then fail "the framebuffer example needs SDL"; fi

printf short >"$scratch/screen"
if "$framebuffer" "$scratch/screen" 2>"$scratch/log"; then fail "a short file was accepted"; fi
grep -q 'screen: .*768000 bytes' "$scratch/log" || fail "a short file: $(cat "$scratch/log")"

# The frame is doubled, at (80, 60) of the screen. Its square goes from x = 20 to x = 258.
head -c 768000 /dev/zero | tr '\0' x >"$scratch/screen"
"$framebuffer" "$scratch/screen"
while read -r x y expected what; do
    actual=$(od -An -tx2 -j $((y * 1600 + x * 2)) -N2 "$scratch/screen" | tr -d ' ')
    [ "$actual" = "$expected" ] || fail "$what, at ($x, $y), is $actual and not $expected"
done <<EOF
79 60 0000 the letterbox
80 60 001f the first pixel
719 419 001f the last pixel
799 479 0000 the letterbox
130 210 001f where the square began
595 200 001f beside the square
596 200 ffe0 the square
675 279 ffe0 the square
EOF
