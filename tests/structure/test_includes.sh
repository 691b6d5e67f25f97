#!/bin/sh
# Each folder includes only its own headers, the public ones, and those of the folders named here.
. tests/support/checks.sh

allowed() {
    case $1 in
    src/base) ;;
    blitters) echo src/base ;;
    blitters/indexed | blitters/reference | blitters/kernels) echo src/base blitters ;;
    blitters/vec) echo src/base blitters blitters/kernels ;;
    src/image | src/raster) echo src/base blitters ;;
    src/sprite) echo src/base blitters src/image ;;
    src/path) echo src/base src/raster ;;
    src/text) echo src/base src/sprite src/raster ;;
    src/render) echo src/base blitters src/raster ;;
    src/canvas) echo src/base blitters src/sprite src/raster src/path src/text src/render ;;
    src/tile) echo src/base src/sprite src/canvas ;;
    src/present) echo src/base blitters ;;
    src/recording) echo src/base src/dropin/backend ;;
    src/screen/*) echo src/screen ;;
    src/sdl) echo src/screen ;;
    src/dropin) echo src/dropin/backend src/recording src/screen ;;
    esac
}

# Prints each include of the files under the current folder that goes the wrong way.
wrong_includes() {
    find blitters src -name '*.[ch]' ! -path 'src/cli/*' -exec grep -H '^#include "' {} + |
        while IFS='"' read -r place header _; do
            file=${place%%:*}
            case " ${file%/*} $(allowed "${file%/*}") " in
            *" ${header%/*} "*) ;;
            *) echo "$file includes $header" ;;
            esac
        done
}

includes_go_one_way() {
    wrong_includes >"$work/wrong"
    cat "$work/wrong"
    [ ! -s "$work/wrong" ]
}

a_wrong_include_is_found() {
    mkdir -p "$work/tree/blitters" "$work/tree/src/render"
    echo '#include "src/canvas/canvas.h"' >"$work/tree/src/render/bands.c"
    [ "$(cd "$work/tree" && wrong_includes)" = "src/render/bands.c includes src/canvas/canvas.h" ]
}

rendering_sees_no_canvas() {
    ! grep -rw WeftCanvas src/render blitters
}

check "every include goes to a folder below" includes_go_one_way
check "an include that goes up is found" a_wrong_include_is_found
check "rendering never sees a canvas" rendering_sees_no_canvas
finish
