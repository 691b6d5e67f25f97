#!/bin/sh
# Each link in the README and the manual leads to a file, and to a heading if it names one.
. tests/support/checks.sh

# Prints the anchors of a page's headings, as GitHub makes them.
anchors() {
    sed -n 's/^##* //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'
}

# Prints the broken links of the pages.
broken_links() {
    for page in "$@"; do
        sed '/^ *```/,/^ *```/d' "$page" | grep -o ']([^): ]*)' | tr -d ']()' | while read -r link; do
            file=${link%%#*}
            target=$(dirname "$page")/${file:-${page##*/}}
            [ -e "$target" ] && { [ "$file" = "$link" ] || anchors "$target" | grep -qx -- "${link#*#}"; } ||
                echo "$page: $link"
        done
    done
}

none_is_broken() {
    broken_links README.md docs/*.md >"$work/broken"
    fails grep . "$work/broken"
}

broken_ones_are_noticed() {
    printf '## A `b`, c\n[1](#a-b-c) [2](#d) [3](page.md) [4](other.md)\n' >"$work/page.md"
    [ "$(broken_links "$work/page.md" | sed 's/.* //' | xargs)" = "#d other.md" ]
}

check "no link is broken" none_is_broken
check "a missing page or heading is noticed" broken_ones_are_noticed
finish
