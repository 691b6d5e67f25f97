#!/bin/sh
# The frames make every call that draws or sets the canvas's state, and build against 1.0.
. tests/support/checks.sh
sources=$(find tests/frames -name '*.c' ! -name 'test_*')

# shellcheck disable=SC2086 # one word for each file
every_call_is_made() {
    ${CC:-cc} -std=c11 -Iinclude -I. -nostdlib -r $sources -o "$work/frames.o"
    nm -u "$work/frames.o" | sed 's/.* //' >"$work/made"
    {
        grep -ho '\<weft_\(draw\|fill\)_[a-z0-9_]*(' include/weft/*.h
        grep -h '^WEFT_API void ' include/weft/state.h include/weft/blend.h include/weft/draw.h | grep -o 'weft_[a-z0-9_]*('
    } | tr -d '(' | sort -u >"$work/public"
    grep -qx weft_draw_sprite "$work/public"
    grep -Fvxf "$work/made" "$work/public" || return 0
    echo "No frame in tests/frames makes these calls. docs/contributing.md says how to add one."
    return 1
}

check "each draw and state call is in a frame" every_call_is_made
# shellcheck disable=SC2086
check "the frames compile against the headers of 1.0" \
    ${CC:-cc} -std=c11 -Wall -Werror -fsyntax-only -Itests/compat/1.0 -I. $sources
finish
