#!/bin/sh
# Each header of each release still declares all that it did, unchanged, and each kind of break is noticed.
# shellcheck disable=SC2086 # flags are split into words
. tests/support/checks.sh
compile="${CC:-cc} -std=c11 $(pkg-config --cflags sdl2) -x c"
export LC_ALL=C

# matches INCLUDE_FOLDER HEADER [RELEASE]
matches() {
    echo "#include <weft/$2>" >"$work/check.c"
    $compile -E -dD -I"tests/compat/${3:-1.0}" "$work/check.c" >"$work/old.i" &&
        awk -f tests/compat/assertions.awk "$work/old.i" >>"$work/check.c" &&
        $compile -fsyntax-only -Werror=missing-field-initializers -I"$1" "$work/check.c"
}

# edit HEADER SED_SCRIPT: changes a copy of the 1.0 headers, in $work/include.
edit() {
    rm -rf "$work/include"
    cp -R tests/compat/1.0 "$work/include"
    sed "$2" "tests/compat/1.0/weft/$1" >"$work/include/weft/$1"
    fails cmp -s "tests/compat/1.0/weft/$1" "$work/include/weft/$1"
    $compile -fsyntax-only -I"$work/include" "$work/include/weft/$1"
}

# is_refused NAME HEADER SED_SCRIPT: the check fails, with NAME in its message.
is_refused() {
    edit "$2" "$3"
    fails matches "$work/include" "$2" 2>"$work/errors"
    grep -A 1 error: "$work/errors" | grep "$1"
}

is_allowed() {
    edit "$1" "$2"
    matches "$work/include" "$1"
}

for release in 1.0 1.1; do
    for header in tests/compat/$release/weft/*.h; do
        check "${header##*/} matches $release" matches include "${header##*/}" $release
    done
done

check "a reordered field" is_refused WeftPoint.x geometry.h 's/int x, y;/int y, x;/'
check "a grown struct" is_refused WeftCacheOptions sprite.h 's/size_t budget;/& int more;/'
check "a field in what was padding" is_refused more canvas.h 's/bool track_damage;/& bool more;/'
check "a field of another type" is_refused WeftCamera.zoom camera.h 's/float zoom;/int zoom;/'
check "a changed callback" is_refused WeftHost.unlock canvas.h 's/(\*unlock)(void \*user/&, int more/'
check "a changed enum value" is_refused WEFT_BLEND_ADD effects.h 's/WEFT_BLEND_ADD,/WEFT_BLEND_NEW, &/'
check "a changed flag" is_refused WEFT_FLIP_DIAGONAL geometry.h 's/DIAGONAL = 4/DIAGONAL = 8/'
check "a changed typedef" is_refused WeftTile tiles.h 's/uint32_t WeftTile/int32_t WeftTile/'
check "a changed parameter" is_refused weft_rotate state.h 's/float angle/double angle/'
check "a changed result" is_refused weft_get_depth state.h 's/int32_t weft_get/int64_t weft_get/'
check "a removed function" is_refused weft_restore state.h '/weft_restore/d'
check "a removed include" is_refused WEFT_DRAW_H sheet.h 's/weft\/draw.h/weft\/canvas.h/; /WeftBorders/d'
check "a changed macro" is_refused WEFT_MAX_THREADS canvas.h 's/THREADS 64/THREADS 32/'
check "a changed float macro" is_refused WEFT_PI geometry.h 's/PI 3.14159/PI 3.14/'
check "a changed string macro" is_refused WEFT_PLUGIN_SYMBOL blitter.h 's/"weft_plugin"/"plugin"/'
check "a removed macro" is_refused WEFT_BLACK color.h '/WEFT_BLACK/d'
check "an added enum value is no break" is_allowed effects.h 's/WEFT_BLEND_SHADOW,/& WEFT_BLEND_NEW,/'
check "a renamed parameter is no break" is_allowed state.h 's/float angle/float radians/'
finish
