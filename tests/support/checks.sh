# shellcheck shell=sh
# For scripts that make several checks. They get a folder, $work, that is removed when they end.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
passed=0
failed=0
skipped=0

# check NAME COMMAND... runs a command, or a function that stops at its first failure. Its output is
# shown only if it fails.
check() {
    check_name=$1
    shift
    (
        set -e
        "$@"
    ) >"$work/check.log" 2>&1
    # Not the condition of the `if`, where `set -e` has no effect.
    check_status=$?
    if [ "$check_status" -eq 77 ] && grep -am 1 '^skipped' "$work/check.log"; then
        skipped=$((skipped + 1))
        echo "SKIP  $check_name"
    elif [ "$check_status" -eq 0 ]; then
        passed=$((passed + 1))
        echo "ok    $check_name"
    else
        failed=$((failed + 1))
        echo "FAIL  $check_name"
        grep -v '^cc ' "$work/check.log"
    fi
}

# skip REASON: ends a check, or outside one the whole script, as skipped.
skip() {
    echo "skipped, since $*"
    exit 77
}

# Succeeds if the command fails; `set -e` takes no notice of a `!`.
fails() {
    if "$@"; then return 1; fi
}

# The public headers but <weft/sdl3.h>, which has no library and cannot be compiled beside SDL2.
library_headers() {
    printf '%s\n' include/weft/*.h | grep -v sdl3
}

finish() {
    echo "$passed passed, $failed failed, $skipped skipped"
    [ "$failed" -eq 0 ] && [ $((passed + skipped)) -gt 0 ]
}
