#!/bin/sh
# What every command does with the files that it reads and writes, and with their names.
# shellcheck source=tests/cli/expect.sh
. "$(dirname "$0")/expect.sh"
build=$(cd "$build" && pwd)
font=/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf
mkdir "$scratch/art"
${CC:-cc} -shared -fPIC -Iinclude examples/plugin/plugin.c -o "$scratch/art/plugin.so"
cd "$scratch/art"

printf 'ff0000\n00ff00\n' >two.hex
expect 0 render two.hex -o hero.png
echo '{"frames": {"idle": {"frame": {"x": 0, "y": 0, "w": 16, "h": 16}}},
    "meta": {"image": "hero.png"}}' >hero.json
echo '<tileset tilewidth="16" tileheight="16"><image source="hero.png"/></tileset>' >tiles.tsx
echo '<template><object width="1" height="1"/></template>' >thing.tx
cat >level.tmx <<'END'
<map width="2" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" source="tiles.tsx"/>
 <layer><data encoding="csv">1,2</data></layer>
 <objectgroup><object id="1" template="thing.tx"/></objectgroup>
</map>
END
cat >one.fnt <<'END'
info size=16
common lineHeight=20 base=15
page id=0 file="hero.png"
char id=65 x=0 y=0 width=16 height=16 xoffset=0 yoffset=0 xadvance=17
END
cp "$font" font.ttf
ln -s hero.png soft.png
ln hero.png hard.png
ln -s . here
mkdir saved
ln -s ../font.ttf saved/actual.png
sums=$(cksum ./*.*)

keeps() {
    expect 2 "$@"
    complains 'would replace the input'
    [ "$(cksum ./*.*)" = "$sums" ] || fail "a file has changed"
}

for input in hero.json level.tmx one.fnt hero.png soft.png; do
    for output in hero.png soft.png hard.png here/hero.png ../art/hero.png "$PWD/hero.png"; do
        keeps render "$input" -o "$output"
    done
done
keeps render level.tmx -o tiles.tsx
keeps render level.tmx -o thing.tx
keeps render two.hex -o two.hex
keeps render font.ttf -o font.ttf
keeps render - -o hard.png <hero.png
keeps verify --frames 1 --font font.ttf --save saved
ln -sf ../plugin.so saved/actual.png
keeps verify --frames 1 --plugin plugin.so --save saved
"$build/weft" render hero.json -o - 2>"$scratch/err" >>hero.png && fail "appended to the atlas"
[ "$(cksum ./*.*)" = "$sums" ] || fail "the atlas has changed"

# A save that runs out of room.
cp two.hex saved/old.png
(ulimit -f 1 && expect 1 render font.ttf -o saved/old.png)
complains 'saved/old.png: cannot write'
cmp two.hex saved/old.png
[ "$(ls -A saved | wc -l)" -eq 2 ] || fail "a temporary file is left"

# Pipes.
for input in two.hex hero.png hero.json level.tmx one.fnt font.ttf; do
    expect 0 render "$input" -o saved/named.png
    for name in - /dev/stdin; do
        cat "$input" | expect 0 render "$name" -o -
        cmp "$scratch/out" saved/named.png
    done
done
[ ! -e ./- ] || fail "there is a file named -"
cat hero.png | expect 0 info /dev/fd/3 3<&0
prints '^image, 32x16'
cat font.ttf | expect 0 verify --frames 1 --font -
: | expect 1 info -
complains 'standard input'

expect 0 info font.ttf
prints '^outline font, size 16'
head -c 5000 font.ttf >saved/half.ttf
expect 1 info saved/half.ttf
complains 'weft: saved/half.ttf: the font is cut short'

for name in x.jpg x.JPEG x.bmp; do
    expect 2 render hero.png -o "$name"
    complains 'Weft writes PNG'
    [ ! -e "$name" ] || fail "the file was written"
done
expect 0 render hero.png -o saved/frame.001

# Names stay on their line, and hold no escape codes.
odd=$(printf 'a\033[2J\nb\302\233')
shown='a\x1b[2J\x0ab\u009b'
expect 1 info "$odd"
complains "$shown: cannot open"
expect 2 "$odd"
complains "\"$shown\" is not a command"
cp two.hex "$odd"
expect 0 info "$odd" two.hex
grep -qF "$shown: palette" "$scratch/out" || fail "the file's name is not escaped"
printf '%s' '{"frames": {"a\u001b[2J\nb\u009b": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}},
    "meta": {"image": "hero.png"}}' >odd.json
expect 0 info odd.json
grep -qF "\"$shown\"" "$scratch/out" || fail "the frame's name is not escaped"
sed 's/hero.png/a\&#10;b.png/' tiles.tsx >saved/tiles.tsx
cp level.tmx thing.tx saved
expect 1 info saved/level.tmx
complains 'a\x0ab.png'
