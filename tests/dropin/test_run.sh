#!/bin/sh
# `weft run` as a launcher, and the drop-in as a library.
# shellcheck disable=SC2046,SC2086,SC2016 # flags are split into words, and children expand variables
build=$(realpath "$1")
. tests/support/checks.sh
weft=$build/weft
export SDL_VIDEODRIVER=dummy
unset WEFT_THREADS
sdl=$(pkg-config --cflags --libs sdl2)
${CC:-cc} tests/dropin/game.c $sdl -o "$work/game" || exit

# prints TEXT COMMAND...: on standard output, with nothing on standard error.
prints() {
    expected=$1
    shift
    "$@" >"$work/out" 2>"$work/err"
    cat "$work/out" "$work/err"
    test "$(cat "$work/out")" = "$expected"
    test ! -s "$work/err"
}

# ends STATUS TEXT COMMAND...: with that text on standard error.
ends() {
    expected=$1 text=$2 status=0
    shift 2
    "$@" 2>"$work/err" || status=$?
    cat "$work/err"
    test "$status" -eq "$expected"
    grep -qF -e "$text" "$work/err"
}

a_script_starts_the_program() {
    printf '#!/bin/sh\ncd /\nLD_LIBRARY_PATH=/nowhere "%s/game"\n' "$work" >"$work/launch"
    chmod +x "$work/launch"
    PATH=$work:$PATH prints "weft ff0000" "$weft" run launch
}

options_stop_at_the_program() {
    prints "simple 3 --help a  b --threads" "$weft" run --blitter simple --threads 3 \
        sh -c 'echo "$WEFT_BLITTER $WEFT_THREADS $*"' sh --help "a  b" --threads
    prints "crt 240" "$weft" run --filter crt --lines 240 sh -c 'echo "$WEFT_FILTER $WEFT_FILTER_LINES"'
    ends 2 'no filter named "tv"' "$weft" run --filter tv true
    ends 2 WEFT_FILTER_LINES env WEFT_FILTER_LINES=x "$weft" run true
    "$weft" run --threads 1 --help | grep -q '^Usage: weft run'
}

status_and_signals_are_the_programs() {
    ends 37 oops "$weft" run sh -c 'echo oops >&2; exit 37'
    mkfifo "$work/ready"
    "$weft" run sh -c 'echo >"$0"; exec sleep 30' "$work/ready" &
    read -r _ <"$work/ready"
    kill -TERM $!
    status=0
    wait $! || status=$?
    test "$status" -eq 143
}

mistakes_are_named() {
    ends 2 "name a program" "$weft" run
    ends 2 fastest "$weft" run --blitter fastest true
    ends 2 "--threads takes" "$weft" run --threads 65 true
    ends 2 "WEFT_THREADS takes" env WEFT_THREADS=x "$weft" run true
    ends 2 "--fast is not" "$weft" run --fast true
    ends 127 "cannot run no-such-game" "$weft" run no-such-game
    ends 126 "cannot run $work" "$weft" run "$work"
    mkdir "$work/alone"
    cp "$weft" "$work/alone"
    ends 1 "cannot find libweft-render" "$work/alone/weft" run true
}

any_folder_will_do() {
    folder="$work/my games: \$LIB"
    mkdir "$folder"
    cp -L "$weft" "$build"/libweft-render.so.* "$folder"
    ln -s "$folder/weft" "$work/link"
    export XDG_RUNTIME_DIR="$work"
    prints "weft ff0000" "$folder/weft" run "$work/game"
    prints "weft ff0000" "$work/link" run sh -c "$work/game"
    chmod 777 "$work/weft-$(id -u)"
    ends 1 "only you can write" "$folder/weft" run true
}

other_preloads_stay() {
    prints "libm.so.6:$build/libweft-render.so" env LD_PRELOAD=libm.so.6 "$weft" run printenv LD_PRELOAD
}

static_programs_are_explained() {
    echo 'int main(void) { return 5; }' | ${CC:-cc} -static -x c - -o "$work/static"
    ends 5 "it is a static program" "$weft" run "$work/static"
    ${CC:-cc} tests/dropin/game.c $(pkg-config --cflags --libs --static sdl2 |
        sed 's/-lSDL2/-l:libSDL2.a/') -o "$work/with-sdl"
    ends 0 "SDL linked in statically" "$weft" run "$work/with-sdl"
    prints "" "$weft" run "$weft" run true
}

setgid_programs_are_explained() {
    group=$(id -G | tr ' ' '\n' | grep -vx "$(id -g)" | head -n 1)
    [ -n "$group" ] || [ "$(id -u)" -eq 0 ] || skip "this user has no second group"
    cp "$work/game" "$build/setgid-game"
    trap 'rm "$build/setgid-game"' EXIT
    chgrp "${group:-60}" "$build/setgid-game"
    chmod g+s "$build/setgid-game"
    ends 0 "it is setgid" "$weft" run "$build/setgid-game"
}

linking_ahead_of_sdl_does_the_same() {
    ${CC:-cc} tests/dropin/game.c -L"$build" -lweft-render $sdl -o "$work/linked"
    prints "weft ff0000" env LD_LIBRARY_PATH="$build" "$work/linked"
    prints "weft ff0000" env LD_LIBRARY_PATH="$build" "$weft" run "$work/linked"
}

# Such a program may draw with the context of SDL's renderer.
a_program_that_links_opengl_keeps_sdls_renderer() {
    export SDL_VIDEODRIVER=offscreen SDL_RENDER_DRIVER=opengl
    ${CC:-cc} tests/dropin/game.c $sdl -Wl,--no-as-needed -lGL -o "$work/with-gl"
    ends 0 "keeps SDL's renderer" "$weft" run "$work/with-gl" opengl-window >"$work/name"
    grep -qx "opengl ff0000" "$work/name"
    "$weft" run "$work/with-gl" | grep -qx "weft ff0000"
    "$weft" run "$work/game" opengl-window | grep -qx "weft ff0000"
}

# SDL 1.2 has functions of the same names, and its SDL_Init calls SDL_VideoInit with two arguments.
calls_of_sdl_1_2_are_passed_on() {
    ${CC:-cc} -shared -fPIC -x c - -o "$work/libold.so" <<'END'
const char *SDL_GetError(void) { return ""; }
int SDL_VideoInit(const char *name, unsigned flags) { return (int)flags + 1; }
int SDL_Init(unsigned flags) { return SDL_VideoInit(0, flags); }
END
    echo 'int SDL_Init(unsigned); int main(void) { return SDL_Init(32) != 33; }' |
        ${CC:-cc} -x c - -x none "$work/libold.so" -o "$work/old"
    "$weft" run "$work/old"
}

all_of_the_header_is_exported_and_no_sdl_is_linked() {
    header=$(pkg-config --variable=includedir sdl2)/SDL2/SDL_render.h
    {
        sed -n 's/^extern DECLSPEC.*SDLCALL \(SDL_[A-Za-z_]*\)(.*/\1/p' "$header"
        printf '%s\n' SDL_PeepEvents SDL_PollEvent SDL_WaitEvent SDL_WaitEventTimeout SDL_VideoInit
        sed -n 's/^[A-Za-z].*[ *]\(SDL_[A-Za-z]*\)(.*{$/\1/p' src/dropin/window*.c src/dropin/console.c
    } | sort >"$work/declared"
    nm -D --defined-only "$build/libweft-render.so" | sed -n 's/.* [^A] \([^@]*\).*/\1/p' | sort |
        diff "$work/declared" -
    nm -D --undefined-only "$build/libweft-render.so" | fails grep SDL_
    nm --defined-only "$weft" | fails grep ' SDL_'
}

check "without weft run, SDL draws" prints "software ff0000" "$work/game"
check "with it, Weft draws" prints "weft ff0000" "$weft" run "$work/game"
for name in a_script_starts_the_program options_stop_at_the_program \
    status_and_signals_are_the_programs mistakes_are_named any_folder_will_do other_preloads_stay \
    static_programs_are_explained setgid_programs_are_explained linking_ahead_of_sdl_does_the_same \
    a_program_that_links_opengl_keeps_sdls_renderer all_of_the_header_is_exported_and_no_sdl_is_linked; do
    check "$(echo $name | tr _ ' ')" $name
done
check "the calls of SDL 1.2 are passed on" calls_of_sdl_1_2_are_passed_on
finish
