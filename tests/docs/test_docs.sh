#!/bin/sh
# Compiles every ```c block in README.md and docs/, and links those that have a main.
#
# A block with an #include is a whole file. Any other is a run of statements, which sees every
# public header and the variables of fragment.h. A comment on the line before it declares more:
#
#     <!-- given: WeftSheet *hero; double seconds; -->
set -eu
build=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for header in include/weft/*.h; do echo "#include <${header#include/}>"; done | grep -v sdl3 >"$work/headers.h"

find . docs -maxdepth 1 -name '*.md' -exec awk -v work="$work" '
    /^ *```c$/ { inside = 1; first = FNR + 1; code = ""; next }
    inside && /^ *```$/ {
        file = work "/block" ++count ".c"
        code = "#line " first " \"" FILENAME "\"\n" code
        if (code !~ /\n *#include/) {
            code = "#include \"fragment.h\"\n" given "\n" \
                (code ~ /return;/ ? "void" : "int") " fragment(void) {\n" code "}"
        }
        print code >file
        close(file)
        inside = 0
    }
    inside { code = code $0 "\n"; next }
    /^ *<!-- given:.*-->$/ { given = $0; gsub(/<!-- given:|-->/, "", given); next }
    NF { given = "" }' {} +

compile="${CC:-cc} ${CFLAGS:-} -std=c11 -Wall -Wextra -Werror -Wno-unused -Wno-unused-parameter
    -Wno-return-type -Iinclude -Itests/docs -I$work $(pkg-config --cflags sdl2)"
status=0
for block in "$work"/*.c; do
    if grep -q '^int main(' "$block"; then
        $compile "$block" -L"$build" -lweft-import -lweft-sdl2 -lweft -lSDL2 -lm -o "$work/program"
    else
        $compile -fsyntax-only "$block"
    fi || status=1
done
exit $status
