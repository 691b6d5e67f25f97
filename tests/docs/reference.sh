#!/bin/sh
# `make reference` succeeds, has every function, and fails for a declaration with no comment.
. tests/support/checks.sh

every_function_is_there() {
    make BUILD="$work" reference
    grep -hE '^(WEFT_API|static inline) ' include/weft/*.h | grep -o 'weft_[a-z0-9_]*(' | tr -d '(' | sort -u >"$work/declared"
    grep -qx weft_begin "$work/declared"
    grep -ho 'weft_[a-z0-9_]*()' "$work"/reference/globals_func*.html | tr -d '()' | sort -u | diff "$work/declared" -
}

a_missing_comment_fails() {
    cp -r include "$work/include"
    printf '\n%s\n' 'WEFT_API void weft_new(void);' '#define WEFT_NEW 1' 'typedef struct WeftOpaque WeftOpaque;' \
        'typedef struct WeftPair { int a; } WeftPair;' 'typedef enum WeftKind { WEFT_A } WeftKind;' >>"$work/include/weft/clip.h"
    fails make BUILD="$work" REFERENCE_HEADERS="$work/include" reference >"$work/warnings"
    for name in weft_new WEFT_NEW WeftOpaque WeftPair WeftKind; do
        grep "$name.* is not documented" "$work/warnings"
    done
}

check "the reference has every function, and each declaration has a comment" every_function_is_there
check "a declaration with no comment fails" a_missing_comment_fails
finish
