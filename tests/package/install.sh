#!/bin/sh
# Installs the last commit from its tarball and from a clone, removes the sources, and uses what was
# installed. Then builds it as a part of a CMake project.
# shellcheck disable=SC2046,SC2086 # flags are split into words
. tests/support/checks.sh
export SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy
export DBUS_SESSION_BUS_ADDRESS=disabled: DBUS_SYSTEM_BUS_ADDRESS=disabled:
unset LD_LIBRARY_PATH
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

every_header_is_installed() {
    git archive HEAD include | tar -x -C "$work"
    diff -r "$work/include" "$1/include"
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
        options=$("$1/bin/weft" "$command" --help | sed 's/`[^`]*`//g' | grep -o -e '--[a-z][a-z-]*' | xargs)
        for word in "weft $command" $options; do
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
    cc "$tests/package/shaped.c" $(pkg-config --cflags --libs weft-shaping) -o "$work/client"
    "$work/client"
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

a_library_finds_libweft() {
    export PKG_CONFIG_PATH="$1/lib/pkgconfig"
    cc "$tests/package/app_only.c" -Wl,--as-needed,--enable-new-dtags,-rpath,"$1/lib" \
        $(pkg-config --cflags --libs weft-sdl2) -o "$work/client"
    readelf -d "$work/client" | fails grep -F '[libweft.so'
    "$work/client"
}

pkg_config_follows_a_move() {
    cp -a "$1" "$work/elsewhere"
    export PKG_CONFIG_PATH="$work/elsewhere/lib/pkgconfig"
    for module in "$PKG_CONFIG_PATH"/*.pc; do
        pkg-config --define-prefix --cflags --libs "$(basename "$module" .pc)" >"$work/flags"
        grep -F -e "-L$work/elsewhere/lib " "$work/flags"
        fails grep -F "$1" "$work/flags"
    done
    cc "$tests/compat/client_canvas.c" $(pkg-config --define-prefix --cflags --libs weft) -o "$work/client"
}

an_old_sdl_is_refused() {
    mkdir "$work/old-sdl"
    printf 'Name: sdl2\nDescription: old\nVersion: 2.0.16\n' >"$work/old-sdl/sdl2.pc"
    export PKG_CONFIG_PATH="$1/lib/pkgconfig:$work/old-sdl"
    for module in weft-sdl2 weft-render; do
        pkg-config --print-errors --exists "$module" 2>&1 | grep -F '>= 2.0.18'
    done
    fails cmake -S "$tests/package" -B "$work/old-sdl" -DCMAKE_PREFIX_PATH="$1" 2>"$work/errors"
    grep 'pkg-config does not' "$work/errors"
}

# cmake_clients_run FOLDER OPTION...
cmake_clients_run() {
    folder=$work/$1
    shift
    cmake -S "$tests/package" -B "$folder" "$@"
    cmake --build "$folder"
    ctest --test-dir "$folder" --output-on-failure --no-tests=error
}

# A project whose policies are older than IN_LIST, which came with CMake 3.3.
old_policies_do() {
    mkdir "$work/old"
    cat >"$work/old/CMakeLists.txt" <<END
cmake_minimum_required(VERSION 3.0)
project(old C)
find_package(Weft REQUIRED COMPONENTS sdl2)
add_executable(app "$tests/package/app_only.c")
target_link_libraries(app Weft::sdl2)
END
    cmake -S "$work/old" -B "$work/old/build" -DCMAKE_PREFIX_PATH="$1"
    cmake --build "$work/old/build"
    "$work/old/build/app"
}

# As /lib leads to /usr/lib.
a_link_leads_to_lib() {
    mkdir "$work/root"
    ln -s "$1/lib" "$work/root/lib"
    cmake_clients_run link-to-lib -DCMAKE_PREFIX_PATH="$work/root"
}

lib_is_a_link() {
    mkdir "$work/split" "$work/disk"
    cp -a "$1/include" "$work/split"
    cp -a "$1/lib" "$work/disk"
    ln -s "$work/disk/lib" "$work/split/lib"
    cmake_clients_run lib-is-link -DCMAKE_PREFIX_PATH="$work/split"
}

# The libraries are compiled without optimisation, which is quickest. The later builds use the same
# checkout, so that a compiler cache serves them.
checkout=$work/fetched/_deps/weft-src
from_source() {
    CFLAGS="-O0 -Werror" cmake_clients_run "$@"
}

# What a library exports, and the optional libraries that it can load.
exports() {
    nm -D --defined-only "$1" | grep -o -E '\<(weft|SDL)_.*'
    strings "$1" | grep -E '^lib(drm|wayland)[a-z-]*\.so' | sort -u
}

cmake_builds_what_make_does() {
    for library in "$1"/lib/libweft*.so.1; do
        exports "$library" >"$work/exports"
        exports "$work/fetched/_deps/weft-build/${library##*/}" | diff "$work/exports" -
    done
}

the_core_needs_only_stb() {
    from_source core -DWEFT_FOLDER="$checkout" -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON
    [ "$(cd "$work/core/weft" && echo lib*)" = libweft.a ]
}

the_makefile_is_safe_from_cmake() {
    fails cmake -S "$checkout" -B "$checkout"
    git -C "$checkout" diff --exit-code Makefile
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
prefix=$work/tarball
check "every header is installed" every_header_is_installed "$prefix"
check "a program that calls only weft_app_ runs from a private prefix" a_library_finds_libweft "$prefix"
check "pkg-config follows a tree that has moved" pkg_config_follows_a_move "$prefix"
check "pkg-config and CMake refuse an SDL before 2.0.18" an_old_sdl_is_refused "$prefix"
check "find_package" cmake_clients_run shared -DCMAKE_PREFIX_PATH="$prefix"
check "find_package, statically" cmake_clients_run static -DCMAKE_PREFIX_PATH="$work/clone" -DWeft_USE_STATIC_LIBS=ON
check "find_package, under old policies" old_policies_do "$prefix"
check "find_package, through a link to lib" a_link_leads_to_lib "$prefix"
check "find_package, where lib is a link to another disk" lib_is_a_link "$prefix"
check "FetchContent, with shared libraries" from_source fetched -DBUILD_SHARED_LIBS=ON \
    -DWEFT_URL="file://$PWD" -DWEFT_COMMIT="$(git rev-parse HEAD)"
check "CMake's libraries export what the Makefile's do" cmake_builds_what_make_does "$prefix"
check "add_subdirectory, with static libraries and the project's own SDL2" from_source subdirectory \
    -DWEFT_FOLDER="$checkout" -DOWN_SDL2=ON
check "add_subdirectory, with nothing but stb" the_core_needs_only_stb
check "CMake does not overwrite the Makefile" the_makefile_is_safe_from_cmake
check "the man page has every command and option" manual_has_every_option "$work/tarball"
check "uninstall leaves no file" uninstall_leaves_nothing "$work/tarball"
finish
