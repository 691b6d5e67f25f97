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

# Prints each function that the libraries' headers name outside comments.
declared() {
    printf '#include "%s"\n' $(library_headers) | ${CC:-cc} -E -Iinclude $(pkg-config --cflags sdl2) -x c - |
        grep -o '\<weft_[a-z0-9_]*(' | tr -d '('
}

# no_symbol_has_gone RELEASE; libweft-shaping is optional.
no_symbol_has_gone() {
    exported >"$work/exported"
    [ -e "$build/libweft-shaping.so" ] || grep '^libweft-shaping ' "tests/compat/$1/symbols.txt" >>"$work/exported" || :
    fails grep -Fvxf "$work/exported" "tests/compat/$1/symbols.txt"
}

exports_match_headers() {
    exported | cut -d ' ' -f 2 | sort >"$work/exported"
    declared | sort -u | diff - "$work/exported" && return
    echo "<: declared and not exported; >: exported and not declared"
    return 1
}

# Stand-in libraries that have 1.0's symbols but one, and one that no header declares.
wrong_exports_are_noticed() {
    build=$work/stand-ins
    mkdir "$build"
    for name in libweft libweft-sdl2 libweft-import; do
        sed -n "s/weft_restore/weft_secret/; s/^$name \(.*\)/int \1;/p" tests/compat/1.0/symbols.txt |
            ${CC:-cc} -shared -fPIC -x c - -o "$build/$name.so"
    done
    fails no_symbol_has_gone 1.0 >"$work/found"
    [ "$(cat "$work/found")" = "libweft weft_restore" ]
    fails exports_match_headers >"$work/found"
    grep -x '< weft_restore' "$work/found"
    grep -x '> weft_secret' "$work/found"
}

sonames_stay() {
    for name in libweft libweft-sdl2 libweft-import; do
        readelf -d "$build/$name.so" | grep -F "soname: [$name.so.1]"
    done
}

version_macros_agree() {
    ${CC:-cc} $CFLAGS -Iinclude tests/compat/version.c "$build/libweft.a" -o "$work/version"
    "$work/version"
}

# client_runs SOURCE INCLUDE_FOLDER
client_runs() {
    ${CC:-cc} $CFLAGS -std=c11 -Wall -Wextra -Werror -I"$2" $(pkg-config --cflags sdl2) "$1" \
        -L"$build" -lweft-import -lweft-sdl2 -lweft $(pkg-config --libs sdl2) -o "$work/client"
    LD_LIBRARY_PATH=$build SDL_VIDEODRIVER=dummy "$work/client" "$work"
}

for release in 1.0 1.1; do
    check "each symbol of $release is still in its library" no_symbol_has_gone $release
done
check "the libraries export exactly what the headers declare" exports_match_headers
check "a removed or undeclared export is noticed" wrong_exports_are_noticed
check "the sonames are those of 1.0" sonames_stay
check "the version's numbers spell its string" version_macros_agree
for client in tests/compat/client_*.c; do
    check "$client, compiled against 1.0" client_runs "$client" tests/compat/1.0
    check "$client, compiled again" client_runs "$client" include
done
check "the client of 1.1, compiled against 1.1" client_runs tests/compat/1.1/client.c tests/compat/1.1
check "the client of 1.1, compiled again" client_runs tests/compat/1.1/client.c include
finish
