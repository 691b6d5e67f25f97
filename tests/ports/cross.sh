#!/bin/sh
# Usage: cross.sh BUILD [PLATFORM]...
# Builds the core for other platforms, and runs `weft verify` on each under emulation. Each must
# choose the right blitter, and give the hashes of the native build in BUILD.
# shellcheck disable=SC2046,SC2086 # flags are split into words
mkdir -p "$1"
build=$(cd "$1" && pwd)
shift
root=$PWD
. tests/support/checks.sh
unset WEFT_BLITTER
cp /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf "$work/font.ttf"
frames=${FRAMES:-150}

# verify COMMAND...
verify() (
    cd "$work"
    "$@" verify --all-hashes --frames "$frames" --font font.ttf $only >output
    tr -d '\r' <output >report
)

# agrees BLITTER COMMAND...: that blitter is the default, it is right, and so are the hashes.
agrees() {
    only="--blitter $1"
    default=$1
    shift
    verify "$@"
    grep -x "default: $default" "$work/report" || { tail -n 1 "$work/report" && return 1; }
    head -n "$frames" "$work/report" | diff "$work/hashes" -
}

# make_core NAME COMPILER [VARIABLE=VALUE]...
make_core() {
    folder=$build/$1
    compiler=$2
    shift 2
    make core BUILD="$folder" CC="$compiler" CFLAGS="-O1 -Werror" SHARED=no LDFLAGS=-static "$@"
}

native() {
    make BUILD="${build#"$root"/}" core
    only="--blitter optimized"
    verify "$build/weft-core"
    head -n "$frames" "$work/report" >"$work/hashes"
}

platform_cpus() {
    agrees sse2 qemu-x86_64 -cpu qemu64 "$build/weft-core"
    agrees sse4 qemu-x86_64 -cpu Nehalem "$build/weft-core"
    qemu-x86_64 -cpu Haswell "$build/weft-core" verify --frames 1 --blitter simple | grep -x "default: avx2"

    # QEMU 7 takes a gather's index register ymm4 for none, so this copy does without that register.
    gcc -O1 -ffixed-xmm4 -Iinclude -I. -c blitters/vec/avx2.c -o "$work/avx2.o"
    gcc "$work/avx2.o" "$build"/obj/core-main.o "$build"/obj/src/cli/verify/*.o \
        $(printf "$build/obj/src/cli/%s.o " command command_verify files plugin) "$build/libweft.a" -lm \
        -pthread -o "$work/haswell"
    agrees avx2 qemu-x86_64 -cpu Haswell "$work/haswell"
}

# With no Makefile and a host's own flags, which fuse multiplies and reorder sums.
platform_aarch64() {
    mkdir -p "$build/aarch64"
    cd "$build/aarch64"
    compile="aarch64-linux-gnu-gcc -O2 -I$root/include -I$root $(pkg-config --cflags stb)"
    for source in "$root"/blitters/*.c "$root"/blitters/*/*.c "$root"/src/*/*.c; do
        name=${source#"$root"/}
        case $name in src/screen/* | src/sdl/* | src/import/* | src/shaping/* | src/dropin/* | src/recording/* | src/cli/*) continue ;; esac
        $compile -ffast-math -c "$source" -o "$(echo "${name%.c}" | tr / -).o"
    done
    $compile -static -DWITHOUT_SDL "$root"/src/cli/verify/*.c \
        $(printf "$root/src/cli/%s.c " main command command_verify files plugin) ./*.o -lm -o weft-core
    agrees neon qemu-aarch64 "$PWD/weft-core"
    clang --target=aarch64-linux-gnu -Wall -Wextra -Wconversion -Werror -I"$root/include" -I"$root" \
        -fsyntax-only "$root/blitters/vec/neon.c"
}

platform_armv7() {
    make_core armv7 arm-linux-gnueabihf-gcc
    agrees neon qemu-arm -cpu cortex-a9 "$folder/weft-core"
    agrees optimized qemu-arm -cpu cortex-a9,neon=off "$folder/weft-core"
}

platform_i686() {
    make_core i686 i686-linux-gnu-gcc THREADS=no
    agrees sse4 qemu-i386 -cpu Nehalem "$folder/weft-core"
    agrees optimized qemu-i386 -cpu pentium3 "$folder/weft-core"
}

platform_wasm() {
    make_core wasm "clang --target=wasm32-wasi -msimd128" AR=llvm-ar LDFLAGS=-Wl,-z,stack-size=1048576
    agrees wasm-simd node --experimental-wasi-unstable-preview1 "$root/tests/ports/wasi.mjs" \
        "$folder/weft-core"
}

platform_windows() {
    make_core windows x86_64-w64-mingw32-gcc
    x86_64-w64-mingw32-gcc -static -pthread -Iinclude tests/ports/utf8_path.c "$folder/libweft.a" \
        -o "$folder/utf8_path.exe"
    export WINEPREFIX="$folder/wine" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=" LC_ALL=C.UTF-8
    trap 'wineserver -w' EXIT
    agrees "$("$build/weft-core" verify --frames 1 | sed -n 's/^default: //p')" wine "$folder/weft-core.exe"
    cd "$work"
    wine "$folder/utf8_path.exe"
    test -f "café 中 🧵.png"
}

check "the native build's hashes" native
[ $# -gt 0 ] || set -- cpus aarch64 armv7 i686 wasm windows
for platform in "$@"; do
    check "$platform" "platform_$platform"
done
finish
