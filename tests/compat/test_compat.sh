#!/bin/sh
# Programs written for a release keep working. The clients here are frozen: add new ones, and never
# edit one to make it pass.
# shellcheck disable=SC2046,SC2086 # flags are split into words
build=$1
. tests/support/checks.sh

symbols_are_as_recorded() {
    tests/compat/list-symbols "$build" | diff tests/compat/symbols.txt - && return
    echo "A symbol must never go (<). To record new ones (>), run: make symbols"
    return 1
}

client_runs() {
    ${CC:-cc} $CFLAGS -std=c11 -Wall -Wextra -Werror -Iinclude $(pkg-config --cflags sdl2) "$1" \
        -L"$build" -lweft-import -lweft-sdl2 -lweft $(pkg-config --libs sdl2) -o "$work/client"
    LD_LIBRARY_PATH=$build SDL_VIDEODRIVER=dummy "$work/client" "$work"
}

check "the exported symbols are those of symbols.txt" symbols_are_as_recorded
for client in tests/compat/client_*.c; do
    check "$client" client_runs "$client"
done
finish
