#!/bin/sh
# scripts/chart, on a frozen result.
set -eu
if ! command -v python3 >/dev/null; then
    echo "skipped, since python3 is not installed: scripts/chart"
    exit 77
fi
report=$(dirname "$0")/samples/result-v1.json
set -x

# The picture is well-formed, a name stays text, and the numbers are frames a second.
sed 's/"scene-v1"/"<b> \& co"/' "$report" | scripts/chart | python3 -c '
import sys, xml.etree.ElementTree as tree
texts = [element.text for element in tree.parse(sys.stdin).iter() if element.tag.endswith("text")]
assert texts[2:5] == ["<b> & co", "Weft", "1,213,209"], texts'

scripts/chart --threads 9 "$report" 2>&1 | grep -q 'no result for "simple" with --threads 9'
echo '[]' | scripts/chart 2>&1 | grep -q 'not from `weft bench --json`'
