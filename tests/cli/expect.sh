# For the test scripts of the weft command, which are given the build folder.
set -eu
build=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset WEFT_BLITTER

fail() {
    echo "weft $arguments: $1"
    cat "$scratch/out" "$scratch/err"
    exit 1
}

# Usage: expect STATUS ARGUMENT...
expect() {
    wanted=$1
    shift
    arguments=$*
    status=0
    "$build/weft" "$@" >"$scratch/out" 2>"$scratch/err" || status=$?
    [ "$status" -eq "$wanted" ] || fail "status $status, not $wanted"
}

# These look at what the last command wrote. `prints` and `omits` take a regular expression.
prints() { grep -qE -- "$1" "$scratch/out" || fail "no line matches $1"; }
omits() { ! grep -qE -- "$1" "$scratch/out" || fail "a line matches $1"; }
complains() { grep -qF -- "$1" "$scratch/err" || fail "the message lacks $1"; }
