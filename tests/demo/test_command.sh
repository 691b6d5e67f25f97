#!/bin/sh
# `weft demo` with no display.
set -eu
weft=$(cd "$1" && pwd)/weft
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" # away from assets/, since the art is built in
unset DISPLAY WAYLAND_DISPLAY XDG_RUNTIME_DIR SDL_VIDEODRIVER WEFT_BLITTER

fail() {
    echo "$*"
    exit 1
}

for name in bullets town panels; do
    "$weft" demo $name --frames 12 --out first.png
    "$weft" demo $name --frames 12 --out again.png --blitter optimized --threads 3
    cmp first.png again.png || fail "$name: two runs differ"
    "$weft" demo $name --frames 2 --out early.png
    if cmp -s first.png early.png; then fail "$name: nothing moves"; fi
    "$weft" demo $name --frames 2 --out indexed.png --blitter palette-remap
    if cmp -s early.png indexed.png; then fail "$name: --blitter changes nothing"; fi
done

# refuses STATUS MESSAGE ARGUMENT...
refuses() {
    expected=$1 message=$2
    shift 2
    status=0
    "$weft" demo "$@" 2>log || status=$?
    [ "$status" -eq "$expected" ] || fail "weft demo $*: ended with $status"
    grep -qF -e "$message" log || fail "weft demo $*: $(cat log)"
}

refuses 2 'bullets, town or panels'
refuses 2 'name one demo' town panels
refuses 2 '"city" is not a demo' city
refuses 2 '--frames takes a whole number' town --frames 0 --out frame.png
refuses 2 '--out needs a value' town --out
refuses 2 '--out needs a file name' town --out ''
refuses 2 '--fast is not an option' town --fast
refuses 2 'mmx' town --blitter mmx --out frame.png
refuses 1 'missing/frame.png' town --frames 1 --out missing/frame.png
refuses 2 'Weft writes PNG' town --frames 1 --out frame.jpg

"$weft" demo panels --frames 2 --out - | cmp - early.png

# On a slow machine the signal may come before SDL catches it, and end the program at once.
status=0
timeout --preserve-status 1 "$weft" demo town --frames 1000000 --out again.png 2>log || status=$?
case $status in
1) grep -q 'interrupted after' log || fail "an interrupted run: $(cat log)" ;;
143) ;;
*) fail "an interrupted run ended with $status" ;;
esac
cmp first.png again.png || fail "an interrupted run saved a frame"

if [ "$(uname -s)" != Linux ] || [ -e /dev/dri ] || [ -e /dev/fb0 ]; then
    echo "skipped, since SDL may find a display on this machine: the message for no display"
else
    refuses 1 'no display' town --frames 1
    refuses 1 'weft demo town --out' town --frames 1
fi
