#!/bin/sh
# The pool of workers across fork and dlclose.
# shellcheck disable=SC2086 # flags are split into words
build=$1
. tests/support/checks.sh

${CC:-cc} $CFLAGS -Iinclude tests/base/host.c -pthread -ldl -o "$work/host" || exit
check "a child of fork draws with and destroys a canvas" "$work/host" fork "$build/libweft.so"
check "nothing outlives the library" "$work/host" unload "$build/libweft.so"
finish
