#!/bin/sh
# Installs the last commit from its tarball and from a clone, removes the sources, and uses what was
# installed.
# shellcheck disable=SC2046,SC2086 # flags are split into words
. tests/support/checks.sh
export SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy
tests=$PWD/tests

install_from_tarball() {
    make BUILD="$work/dist" dist
    tar -xzf "$work"/dist/weft-*.tar.gz -C "$work"
    make -C "$work"/weft-* install PREFIX="$work/tarball"
    rm -r "$work"/weft-*
}

# As a distribution does it: staged under DESTDIR, and moved into place afterwards.
install_from_clone() {
    git clone -q . "$work/checkout"
    make -C "$work/checkout" install PREFIX="$work/clone" DESTDIR="$work/staging area"
    test ! -e "$work/clone"
    mv "$work/staging area$work/clone" "$work/clone"
    rm -rf "$work/checkout"
}

commands_run() {
    cd "$work"
    "$1/bin/weft" verify --frames 3
    "$1/bin/weft" bench --filter particles --size 320x180 --rounds 1
    "$1/bin/weft" demo town --frames 3
}

manual_has_every_option() {
    groff -man -ww -Tascii -P-cbou -rLL=200n "$1/share/man/man1/weft.1" >"$work/manual" 2>"$work/warnings"
    fails grep . "$work/warnings"
    for command in $("$1/bin/weft" --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p'); do
        sed -n "/^   weft $command/,/^ \{0,3\}[A-Zw]/p" "$work/manual" >"$work/section"
        for word in "weft $command" $("$1/bin/weft" "$command" --help | grep -o -e '--[a-z][a-z-]*'); do
            grep -q -e "$word" "$work/section" || { echo "weft $command: no $word" && return 1; }
        done
    done
}

pkg_config_clients_run() {
    export PKG_CONFIG_PATH="$1/lib/pkgconfig" LD_LIBRARY_PATH="$1/lib"
    for client in canvas:weft window:weft-sdl2 import:weft-import; do
        cc "$tests/compat/client_${client%:*}.c" $(pkg-config --cflags --libs "${client#*:}") -o "$work/client"
        "$work/client" "$work"
    done
    cc -static "$tests/compat/client_canvas.c" $(pkg-config --static --cflags --libs weft) -o "$work/client"
    "$work/client" "$work"
}

games_run_on_the_dropin() {
    cc "$tests/dropin/game.c" $(pkg-config --cflags --libs sdl2) -o "$work/game"
    "$1/bin/weft" run "$work/game" | grep '^weft '
    cp -a "$1" "$1 moved"
    XDG_RUNTIME_DIR=$work "$1 moved/bin/weft" run "$work/game" | grep '^weft '
    export PKG_CONFIG_PATH="$1/lib/pkgconfig" LD_LIBRARY_PATH="$1/lib"
    cc "$tests/dropin/game.c" $(pkg-config --cflags --libs weft-render) -o "$work/game"
    "$work/game" | grep '^weft '
}

# cmake_clients_run PREFIX STATIC
cmake_clients_run() {
    cmake -S "$tests/package" -B "$work/cmake-$2" -DCMAKE_PREFIX_PATH="$1" -DWeft_USE_STATIC_LIBS="$2"
    cmake --build "$work/cmake-$2"
    ctest --test-dir "$work/cmake-$2" --output-on-failure --no-tests=error
}

uninstall_leaves_nothing() {
    make uninstall PREFIX="$1"
    find "$1" ! -type d | fails grep .
}

check "install from the tarball" install_from_tarball
check "install from a clone, through DESTDIR" install_from_clone
for origin in tarball clone; do
    check "$origin: weft verify, bench and demo run" commands_run "$work/$origin"
    check "$origin: programs build with pkg-config" pkg_config_clients_run "$work/$origin"
    check "$origin: a game runs on the drop-in, preloaded and linked" games_run_on_the_dropin "$work/$origin"
done
check "programs build with CMake" cmake_clients_run "$work/tarball" OFF
check "programs build with CMake, statically" cmake_clients_run "$work/clone" ON
check "the man page has every command and option" manual_has_every_option "$work/tarball"
check "uninstall leaves no file" uninstall_leaves_nothing "$work/tarball"
finish
