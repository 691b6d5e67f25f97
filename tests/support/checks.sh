# shellcheck shell=sh
# For scripts that make several checks. They get a folder, $work, that is removed when they end.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
passed=0
failed=0

# check NAME COMMAND... runs a command, or a function that stops at its first failure. Its output is
# shown only if it fails.
check() {
    check_name=$1
    shift
    (
        set -e
        "$@"
    ) >"$work/check.log" 2>&1
    # shellcheck disable=SC2181 # `set -e` has no effect within the condition of an `if`
    if [ $? -eq 0 ]; then
        passed=$((passed + 1))
        echo "ok    $check_name"
    else
        failed=$((failed + 1))
        echo "FAIL  $check_name"
        grep -v '^cc ' "$work/check.log"
    fi
}

# Succeeds if the command fails; `set -e` takes no notice of a `!`.
fails() {
    if "$@"; then return 1; fi
}

finish() {
    echo "$passed passed, $failed failed"
    [ "$failed" -eq 0 ] && [ "$passed" -gt 0 ]
}
