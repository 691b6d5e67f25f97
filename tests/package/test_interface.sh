#!/bin/sh
# What a host program sees of the headers and the libraries.
# shellcheck disable=SC2046,SC2086 # flags are split into words
build=$1
. tests/support/checks.sh

# headers_compile_alone COMPILER FLAG...
headers_compile_alone() {
    "$@" -Wall -Wextra -Wpedantic -Wconversion -Werror -fsyntax-only -Iinclude \
        $(pkg-config --cflags sdl2 | sed 's/-I/-isystem /g') $(library_headers)
}

umbrellas_include_every_header() {
    printf '#include <weft/%s.h>\n' weft import app sdl shaping |
        ${CC:-cc} -M -Iinclude $(pkg-config --cflags sdl2) -x c - >"$work/included"
    for header in $(library_headers); do
        grep -q "$header" "$work/included" || { echo "nothing includes $header" && return 1; }
    done
}

only_weft_symbols() {
    nm -g --defined-only "$build"/libweft*.a | awk 'NF == 3 { print $3 }' >"$work/symbols"
    grep -q '^weft_begin$' "$work/symbols"
    fails grep -v '^weft_' "$work/symbols"
}

# Every function that a header declares, as a C++ program would name it.
declarations_link_from_cpp() {
    {
        for header in $(library_headers); do echo "#include <${header#include/}>"; done
        echo 'void *functions[] = {'
        sed -n 's/^WEFT_API [^(]*\(weft_[a-z0-9_]*\)(.*/(void *)\1,/p' $(library_headers)
        echo '}; int main() { return 0; }'
    } >"$work/all.cpp"
    ${CXX:-c++} -Iinclude $(pkg-config --cflags sdl2) "$work/all.cpp" -L"$build" -lweft-shaping -lweft-import \
        -lweft-sdl2 -lweft -o "$work/all"
}

core_needs_only_libc() {
    readelf -d "$build/libweft.so" >"$work/dynamic"
    grep -q 'SONAME.*libweft\.so\.[0-9]' "$work/dynamic"
    grep NEEDED "$work/dynamic" | fails grep -Ev '\[(libc|libm|libpthread|ld-linux[^.]*)\.so'
}

# host_keeps_its_stb FLAG...
host_keeps_its_stb() {
    ${CC:-cc} $CFLAGS -O0 -w -Iinclude $(pkg-config --cflags stb) tests/package/stb_host.c "$@" -lm \
        -pthread -o "$work/host"
    LD_LIBRARY_PATH=$build "$work/host" "$work/picture.png"
}

# Each stand-in is the installed header without what the least version brought.
old_dependencies_are_named() {
    mkdir "$work/old"
    printf '#include_next <stb_image.h>\n#undef STBI__ZNSYMS\n' >"$work/old/stb_image.h"
    printf '#%s\n' 'include_next <SDL.h>' 'undef SDL_MINOR_VERSION' 'define SDL_MINOR_VERSION 0' \
        'undef SDL_PATCHLEVEL' 'define SDL_PATCHLEVEL 16' >"$work/old/SDL.h"
    preprocess="${CC:-cc} -E -o $work/output -I. -Iinclude -I$work/old $(pkg-config --cflags stb sdl2)"
    $preprocess src/image/decode.c 2>&1 | grep 'error.*needs stb of July 2021'
    $preprocess include/weft/sdl.h 2>&1 | grep 'error.*needs SDL 2.0.18'
}

check "each header compiles alone as C11" headers_compile_alone ${CC:-cc} -std=c11 -x c
check "each header compiles alone as C++" headers_compile_alone ${CXX:-c++} -std=c++11 -x c++
check "weft.h and import.h include the other headers" umbrellas_include_every_header
check "the static libraries define only weft_ symbols" only_weft_symbols
check "every declared function links from C++" declarations_link_from_cpp
check "libweft.so has a soname, and needs only the C library" core_needs_only_libc
check "a host compiles its own stb_image" host_keeps_its_stb -DSTB_IMAGE_IMPLEMENTATION "$build/libweft.a"
check "a host links libstb" host_keeps_its_stb -L"$build" -lstb -lweft
check "too old an stb or SDL stops the build, and is named" old_dependencies_are_named
finish
