#!/bin/sh
# The weft command itself, and `weft blitters`.
# shellcheck source=tests/cli/expect.sh
. "$(dirname "$0")/expect.sh"

expect 0 --version
prints '^weft [0-9]+\.[0-9]+\.[0-9]+$'
expect 2
complains 'Usage: weft COMMAND'
expect 2 paint
complains '"paint" is not a command'

# Every command has its own help, which fits 80 columns.
expect 0 --help
prints '^  bench '
omits '.{81}'
commands=$(sed -n 's/^  \([a-z][a-z]*\) .*/\1/p' "$scratch/out")
for command in $commands; do
    expect 0 "$command" --help
    prints "^Usage: weft $command"
    omits '.{81}'
done

expect 0 blitters
prints '^simple +supported$'
prints ', the default$'
expect 2 blitters --all
complains '"--all" is not an option'

export WEFT_BLITTER=simple
expect 0 blitters
prints '^simple +supported, the default$'
export WEFT_BLITTER=quantum
expect 1 blitters
complains quantum
