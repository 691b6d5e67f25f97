#!/bin/sh
# `weft render` and `weft info` on each kind of file.
set -eu
weft=$(cd "$1" && pwd)/weft
files=$PWD/examples/gallery/files
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "$*" >&2
    exit 1
}

# gives CODE TEXT ARGUMENT...
gives() {
    code=$1 text=$2
    shift 2
    status=0
    "$weft" "$@" >said 2>&1 || status=$?
    [ "$status" -eq "$code" ] || fail "weft $*: exit $status, not $code: $(cat said)"
    grep -qF -- "$text" said || fail "weft $*: no '$text' in: $(cat said)"
}

# renders SIZE ARGUMENT...
renders() {
    size=$1
    shift
    "$weft" render "$@" -o out.png
    gives 0 "image, $size" info out.png
}

printf 'ff0000\n00ff00\n' >two.hex
gives 0 '#ffff0000 #ff00ff00' info two.hex
renders 32x16 two.hex
mv out.png '红 绿.PNG'
gives 0 'from 2048 of pixels' info '红 绿.PNG'
renders 32x16 '红 绿.PNG'
cmp out.png '红 绿.PNG'
renders 8x4 '红 绿.PNG' --scale 0.25

# The second tile is animated to the first, and then to itself.
cat >level.tmx <<'END'
<map width="2" height="1" tilewidth="16" tileheight="16" backgroundcolor="#123456">
 <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="红 绿.PNG"/>
  <tile id="1"><animation><frame tileid="0" duration="9"/><frame tileid="1" duration="9"/></animation></tile>
 </tileset>
 <layer name="a&#10;&quot;%s" parallaxx="0.5"><data encoding="csv">1,2</data></layer>
 <layer visible="0"><data encoding="csv">0,7</data></layer>
</map>
END
gives 0 'tile layer "a\x0a\"%s": 2x1 cells at (0, 0), 2 with tiles' info level.tmx
gives 0 '1 are in no tileset' info level.tmx
renders 32x16 level.tmx --time 10
cmp out.png '红 绿.PNG'
renders 32x16 level.tmx
cmp -s out.png '红 绿.PNG' && fail "--time changes nothing"

cat >hero.json <<'END'
{"frames": {"idle": {"frame": {"x": 16, "y": 0, "w": 16, "h": 16}, "duration": 70}},
 "meta": {"image": "红 绿.PNG", "frameTags": [{"name": "wait", "from": 0, "to": 0}]}}
END
gives 0 'frame 0 "idle": 16x16, 70 ms' info hero.json
gives 0 'animation "wait"' info hero.json
"$weft" render hero.json -o out.png
gives 0 'x46' info out.png

cat >one.fnt <<'END'
info size=16
common lineHeight=20 base=15
page id=0 file="红 绿.PNG"
char id=65 x=0 y=0 width=16 height=16 xoffset=0 yoffset=0 xadvance=17
END
gives 0 'size 16, line height 20, ascent 15' info one.fnt
"$weft" render one.fnt -o out.png
gives 0 'x76' info out.png

echo '<map width="2000" height="1" tilewidth="16" tileheight="16"/>' >wide.tmx
gives 1 'give a smaller --scale' render wide.tmx -o out.png
renders 2000x1 wide.tmx --scale 0.0625

echo 'Dear diary' >notes.txt
gives 1 'notes.txt' info notes.txt
gives 1 'hero.json: sprite sheet' info gone.tmx hero.json
gives 1 'nowhere/out.png' render level.tmx -o nowhere/out.png
gives 2 'would replace the input' render level.tmx -o ./level.tmx
gives 2 '-o OUT.png' render level.tmx
gives 2 '--scale takes' render level.tmx -o out.png --scale nan
gives 2 'give a file' info

gives 0 'layer "Shine": screen, opacity 255' info "$files/slime.aseprite"
gives 0 'user data of tag "hop": "boing"' info "$files/slime.aseprite"
renders 24x24 "$files/slime.aseprite" --frame 4 --layer Slime/Body
gives 1 'has no layer "Cape"' render "$files/slime.aseprite" --layer Cape -o out.png
gives 2 'no frame 5, only 4' render "$files/slime.aseprite" --frame 5 -o out.png
gives 2 '--layer is for' render level.tmx --layer Ground -o out.png
gives 0 'animation "all": 4 frames from 0, forward, 0.32 s' info "$files/torch.gif"
renders 16x24 "$files/torch.gif"
"$weft" render "$files/torch.gif" --frame 1 -o - | cmp - out.png
"$weft" render "$files/torch.gif" --all-frames -o page.png
[ "$(wc -c <page.png)" -gt "$(wc -c <out.png)" ] || fail "--all-frames drew one frame"
gives 0 'animation "coin": 3 frames' info "$files/panel.atlas"
gives 0 'level "Cave" at (96, 16)' info "$files/island.ldtk"
gives 0 '22 with IntGrid values' info "$files/island.ldtk"
renders 160x56 "$files/island.ldtk"
renders 64x40 "$files/island.ldtk" --level Cave
renders 160x40 "$files/coast.world"
