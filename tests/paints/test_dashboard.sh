#!/bin/sh
# The dashboard example builds against the library alone, and saves its picture.
. tests/support/checks.sh
build=$1
font=/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf

saves_a_picture() {
    # shellcheck disable=SC2086 # flags are split into words
    ${CC:-cc} ${CFLAGS:-} -std=c11 -Iinclude examples/dashboard.c "$build/libweft.a" -lm -pthread -o "$work/dashboard"
    "$work/dashboard" "$font" "$work/dashboard.png"
    [ "$(wc -c <"$work/dashboard.png")" -gt 20000 ]
}

names_a_missing_font() {
    "$work/dashboard" "$work/none.ttf" "$work/none.png" 2>&1 | grep -q none.ttf
}

if [ -f "$font" ]; then
    check "the dashboard is drawn and saved" saves_a_picture
    check "a missing font is named" names_a_missing_font
else
    skip "the dashboard example: there is no DejaVu Sans"
fi
finish
