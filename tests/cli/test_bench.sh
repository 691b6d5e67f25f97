#!/bin/sh
# `weft bench` from the command line.
# shellcheck source=tests/cli/expect.sh
. "$(dirname "$0")/expect.sh"
samples=$(dirname "$0")/../bench/samples
scene=$samples/scene-v1.json

# Usage: bench STATUS ARGUMENT...
bench() {
    wanted=$1
    shift
    expect "$wanted" bench --rounds 1 "$@"
}

bench 0 --help
omits '.{81}'
bench 0 --list
prints '^city '
omits '.{81}'
bench 0 --list --filter 'fog, blur'
prints '^fog '
prints '^blur-full '
omits '^city '

# The table.
bench 0 --filter tint,city --size 64x48 --blitter optimized --threads 1,2
prints '^tint +optimized +2 +[0-9.]+ '
prints '^city +sdl2 rle +1 '
prints '^  cost: .*plain'
prints '^  loading: decode [0-9.]+ ms, encode [0-9.]+ ms'
prints '^one thread +optimized +2 +[0-9.]+x +3 '
omits '.{81}'
bench 0 --scene "$scene" --blitter simple --peer none
omits 'sdl2'

bench 0 --filter fog --size 16384x1
prints 'not measured: too large at this size'

# A result from now, and a frozen one, can be compared with.
bench 0 --scene "$scene" --blitter simple --json --save "$scratch/frames"
prints '"version":.1,'
prints '"cache_bytes":.[1-9]'
[ -s "$scratch/frames/scene-v1.png" ] || fail "no picture was saved"
cp "$scratch/out" "$scratch/old.json"
for old in "$scratch/old.json" "$samples/result-v1.json"; do
    bench 0 --scene "$scene" --blitter simple --compare "$old"
    prints '^the old report +simple +1 +[0-9.]+x +1 '
done

# A folder of images, with the folders in it.
mkdir -p "$scratch/art/more" "$scratch/empty"
cp "$samples/atlas.png" "$scratch/art/more/UNIT.PNG"
echo 'not an image' >"$scratch/art/notes.txt"
bench 0 --sprites "$scratch/art/." --size 32x32 --blitter optimized
prints '^art +optimized '

# Plug-ins.
bench 0 --plugin "$build/example-plugin.so" --filter edges,tint --size 97x61 --threads 1,2 --peer none
prints '^edges +example +2 +[0-9.]+ '
wrong=$build/tests/cli/plugins/wrong.so
bench 1 --plugin "$wrong" --scene "$scene" --save "$scratch/frames"
prints 'WRONG PICTURE: off by up to 1,'
complains 'drew a wrong picture of scene-v1'
[ -s "$scratch/frames/scene-v1.off\"by\\one.png" ] || fail "the wrong picture was not saved"
bench 1 --plugin "$wrong" --scene "$scene" --json
prints '"name":."off\\"by\\\\one"'
prints '"outcome":."wrong picture"'
bench 1 --plugin "$build/tests/cli/plugins/future.so"
complains 'version 2, not 1'
bench 1 --plugin "$build/libweft.so"
complains 'does not export weft_plugin'
bench 1 --plugin "$scratch/absent.so"
complains absent.so

# Any file name gives valid JSON: quotes are escaped, and UTF-8 is kept.
cp "$samples/atlas.png" "$scratch"
odd=$scratch/$(printf '"a\\b" %%s\t\351<\345\237\216>').json
cp "$scene" "$odd"
bench 0 --scene "$odd" --scene "$odd" --blitter simple --peer none --json
prints '"name":."\\"a\\\\b\\" %s\?<城>",'
prints '<城>-2",'

# Bad flags. Usage: refuses MESSAGE ARGUMENT...
refuses() {
    message=$1
    shift
    bench 2 "$@"
    complains "$message"
}
refuses 640x360 --size 640
refuses 'from 1 to 16384' --size 0x5
refuses 'from 1 to 16384' --size 5x99999
refuses 'from 1 to 64' --threads 0
refuses '"two"' --threads 1,two
refuses quantum --blitter quantum
refuses '"skia"' --peer skia
refuses 'whole number' --seconds 1.5
refuses 'no scene matches' --filter nothing
refuses '--fast is not an option' --fast
refuses '-q is not an option' -qz
refuses 'takes no value' --json=yes
refuses '--scene needs a value' --scene
refuses '"city" is not an option' city

# Bad files.
bench 1 --scene "$scratch/absent.json"
complains absent.json
bench 1 --sprites "$scratch/empty"
complains 'no PNG'
head -c 50 "$samples/atlas.png" >"$scratch/art/cut.png"
bench 1 --sprites "$scratch/art"
complains cut.png
bench 1 --scene "$scene" --size 5x5 --compare "$scratch/old.json"
complains 'no result has the scene, size and renderer'
bench 1 --scene "$scene" --compare "$scene"
complains 'it has no "scenes"'
echo '{"version": 2, "scenes": []}' >"$scratch/future.json"
bench 1 --scene "$scene" --compare "$scratch/future.json"
complains '"version" must be 1'
bench 1 --scene "$scene" --save "$scratch/old.json"
complains old.json
