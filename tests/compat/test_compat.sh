#!/bin/sh
# Programs written for a release keep working. The clients here are frozen: add new ones, and never
# edit one to make it pass.
# shellcheck disable=SC2046,SC2086 # flags are split into words
build=$1
. tests/support/checks.sh

# Prints "LIBRARY SYMBOL" for each export. libweft-render exports SDL's names, and has no header.
exported() {
    for library in "$build"/libweft*.so; do
        name=$(basename "$library" .so)
        [ "$name" = libweft-render ] || nm -D --defined-only "$library" | sed "s/.* /$name /"
    done
}

# Prints each function that the public headers name outside comments.
declared() {
    printf '#include "%s"\n' include/weft/*.h | ${CC:-cc} -E -Iinclude $(pkg-config --cflags sdl2) -x c - |
        grep -o '\<weft_[a-z0-9_]*(' | tr -d '('
}

no_symbol_has_gone() {
    exported >"$work/exported"
    fails grep -Fvxf "$work/exported" tests/compat/1.0/symbols.txt
}

exports_match_headers() {
    exported | cut -d ' ' -f 2 | sort >"$work/exported"
    declared | sort -u | diff - "$work/exported" && return
    echo "<: declared and not exported; >: exported and not declared"
    return 1
}

client_runs() {
    ${CC:-cc} $CFLAGS -std=c11 -Wall -Wextra -Werror -Iinclude $(pkg-config --cflags sdl2) "$1" \
        -L"$build" -lweft-import -lweft-sdl2 -lweft $(pkg-config --libs sdl2) -o "$work/client"
    LD_LIBRARY_PATH=$build SDL_VIDEODRIVER=dummy "$work/client" "$work"
}

check "each symbol of 1.0 is still in its library" no_symbol_has_gone
check "the libraries export exactly what the headers declare" exports_match_headers
for client in tests/compat/client_*.c; do
    check "$client" client_runs "$client"
done
finish
