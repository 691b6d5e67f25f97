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

# Every scene of release 1.0 keeps its name.
bench 0 --list
for name in city army horde sparks clouds background parallax fog tiles-8x8 particles variety edges \
    tint additive shadow flip remap-16 remap-256 palette-remap zoom-in zoom-out scale-point \
    scale-bilinear rotate-point rotate-bilinear bullet-hell tile-layer tile-layer-4096 shapes-crisp \
    shapes-smooth lines-crisp lines-smooth text-small text-large blur-full blur-downsampled \
    damage-few damage-all present; do
    prints "^$name "
done

# The default table is one screen, and says that one sample is too few to trust.
bench 0 --size 64x48
[ "$(wc -l <"$scratch/out")" -le 24 ] || fail "the table is longer than 24 lines"
omits '.{81}|not installed|^fog '
prints '^city +[a-z0-9-]+ +[0-9.]+ +[a-z0-9]+ +[0-9.]+ +~[0-9.]+x '
prints '^crops .* cost ~[0-9.]+$'
prints '^the fastest peer, 5 typical +~[0-9.]+x'
prints '^~ is too noisy to trust'

bench 0 --filter shadow,city --size 64x48 --blitter optimized --threads 1,2
prints '^shadow +optimized +2 +[0-9.]+ '
prints '^one thread, 2 in all +2 ~[0-9.]+x'
bench 0 --filter shadow,city --size 64x48 --blitter optimized --threads 1,2 --detail
prints '^  optimized +2 +[0-9.]+ '
prints '^  sdl2 rle +1 '
prints '^  cost: .*plain'
prints '^  loading: decode [0-9.]+ ms, encode [0-9.]+ ms'
prints '^one thread +optimized +2 +~[0-9.]+x +2 '
omits '.{81}|not installed'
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
    prints '^scene-v1 +simple +[0-9.]+ +old +[0-9.]+ '
    prints '^the old report, 1 in all +~[0-9.]+x'
done

# A folder of images, with the folders in it.
mkdir -p "$scratch/art/more" "$scratch/empty"
cp "$samples/atlas.png" "$scratch/art/more/UNIT.PNG"
echo 'not an image' >"$scratch/art/notes.txt"
bench 0 --sprites "$scratch/art/." --size 32x32 --blitter optimized
prints '^art +optimized '
prints '^  files: 1 read, 1 skipped; sheets cut: 0; sprites: 1$'

# A sheet's image is cut into its frames, and a broken file is named and passed over.
echo '{"frames": [{"filename": "a", "frame": {"x": 0, "y": 0, "w": 1, "h": 2}},
    {"filename": "b", "frame": {"x": 1, "y": 0, "w": 2, "h": 2}}],
    "meta": {"image": "more/UNIT.PNG"}}' >"$scratch/art/unit.json"
head -c 50 "$samples/atlas.png" >"$scratch/art/cut.png"
bench 0 --sprites "$scratch/art" --size 32x32 --blitter optimized
prints '^  files: 2 read, 2 skipped; sheets cut: 1; sprites: 2$'
complains cut.png

echo '<map width="2" height="1" tilewidth="1" tileheight="2">
    <tileset firstgid="1" tilewidth="1" tileheight="2"><image source="more/UNIT.PNG"/></tileset>
    <layer><data encoding="csv">1,2</data></layer></map>' >"$scratch/art/level.tmx"
bench 0 --scene "$scratch/art/level.tmx" --json
prints '"draws":.2,'

# No picture is saved over an input, even that of a later scene.
mkdir "$scratch/own"
cp "$samples/atlas.png" "$scratch/own/scene-v1.png"
bench 1 --scene "$scene" --sprites "$scratch/own" --size 8x8 --save "$scratch/own"
complains 'would replace the input'
cmp -s "$samples/atlas.png" "$scratch/own/scene-v1.png" || fail "an input was written over"

# Plug-ins.
bench 0 --plugin "$build/example-plugin.so" --filter edges,tint --size 97x61 --threads 1,2 --peer none
prints '^edges +example +2 +[0-9.]+ .* drew 100%$'
prints '^tint +example +2 +[0-9.]+ .* drew 0%$'
prints '^the built-in, 1 by example +1 '
omits '.{81}'
bench 0 --plugin "$build/tests/cli/plugins/empty.so" --scene "$scene"
prints '^No means for a plug-in that drew nothing: empty'
bench 0 --plugin "$build/tests/cli/plugins/empty.so" --scene "$scene" --json
prints '"share":.0,'
omits '"blitter":."empty"'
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
cp "$scratch/art/cut.png" "$scratch/empty"
bench 1 --sprites "$scratch/empty"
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
