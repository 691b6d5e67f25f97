#!/bin/sh
# scripts/run-tests tells passed, failed and skipped checks apart.
# shellcheck disable=SC2046,SC2086 # flags are split into words
build=$1
. tests/support/checks.sh

# ends_with STATUS LINE TEST
ends_with() {
    status=0
    scripts/run-tests "$build" "$3" >"$work/output" || status=$?
    [ "$(tail -n 1 "$work/output")" = "$2" ] && [ "$status" -eq "$1" ] && return
    sed 's/^/    /' "$work/output"
    return 1
}

# script_ends_with STATUS LINE SOURCE
script_ends_with() {
    printf '. tests/support/checks.sh\n%s\n' "$3" >"$work/test.sh"
    ends_with "$1" "$2" "$work/test.sh"
}

program_counts_skips() {
    ${CC:-cc} $CFLAGS -Iinclude -I. tests/runner/skipping.c tests/support/main.c \
        $(pkg-config --cflags --libs check) -o "$work/skipping"
    export WEFT_TEST_DATA=
    ends_with 1 "1 passed, 1 failed, 2 skipped" "$work/skipping"
}

check "a program's skips, before and within its tests" program_counts_skips
check "a script that passes" script_ends_with 0 "1 passed, 0 failed, 0 skipped" true
check "a script that fails" script_ends_with 1 "0 passed, 1 failed, 0 skipped" false
check "a script that is skipped" script_ends_with 0 "0 passed, 0 failed, 1 skipped" "skip why"
check "status 77 with no reason" script_ends_with 1 "0 passed, 1 failed, 0 skipped" "exit 77"
check "a script that skips a part" script_ends_with 0 "1 passed, 0 failed, 1 skipped" \
    "echo skipped, since why"
check "a script of several checks" script_ends_with 1 "2 passed, 1 failed, 1 skipped" \
    "check a true; check b skip why; check c false; check d true; finish"
finish
