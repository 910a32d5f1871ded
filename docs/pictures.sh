#!/bin/sh
# Remakes docs/images with the given program and platformer. Run it as ./run pictures.
set -eu
program=$1 platformer=${2-}
cd "$(dirname "$(readlink -f -- "$0")")/images"

# picture NAME FRAMES SCRIPT [OPTIONS]
picture() {
    name=$1 frames=$2 script=$3
    shift 3
    "$program" --headless --frames "$frames" --input "$script" \
        --screenshot "$name.png" "$@"
}

# glide FRAME X Y DX DY moves the pointer by a step in each of the next 30 frames.
glide() {
    for step in $(seq 30); do
        printf '%s:move@%s,%s ' $(($1 + step)) $(($2 + step * $4)) $(($3 + step * $5))
    done
}

"$program" --headless --window 1024x576 --frames 480 --record demo.gif --input "
    75:click@quadtree 150:click@find $(glide 150 500 250 8 2) $(glide 180 740 310 -4 3)
    220:click@edit 220:click@clear 230:drag@690,110,725,145 240:drag@810,100,845,135
    250:drag@740,165,775,200 260:drag@835,170,870,205 270:drag@430,240,470,280
    280:drag@470,110,510,150 295:press@450,260 $(glide 295 450 260 10 -3)
    $(glide 335 750 170 -1 -2) $(glide 380 720 110 -3 4) 440:release@630,230"

# page NUMBER ACTIONS does a page of the lesson.
page() {
    picture "lesson-$1" 40 "1:l $(seq 2 "$1" | sed 's/.*/1:enter/') $2"
}

page 1 '3:drag@722,586,806,670'
page 2 '3:right'
page 3 '3:drag@860,260,910,260'
page 4 '3:right 3:right 3:right'
page 5 '3:right 3:right 3:right 3:right 3:right 3:right'
page 6 '3:drag@720,50,768,98'
page 7 '3:left 3:left 3:left 3:left 3:left'
page 8 '3:drag@726,170,848,249'
page 9 '3:right 3:right 3:right 3:right 3:right'
page 10 '3:drag@1134,358,690,110'
page 11 '3:click@770,170'
page 12 '3:click@bands'
page 13 ''

picture edit 90 '1:3 1:e 2:move@700,280' --boxes 20 --box-size 60 --paused
picture replay 3 "1:3 1:t $(seq 13 | sed 's/.*/2:n/')" --boxes 20 --box-size 60
picture column 300 '1:4 1:tab' --scene column
picture chart 1500 '1:c'

# A quadtree whose parents never meet their children.
folder=$(mktemp -d)
sed '/Checks a box against a list/,/^}/s/reaches(at, i, ex->boxes\[a\])/false/' \
    ../../src/textbook/quadtree.c >"$folder/mine.c"
"$program" try "$folder/mine.c" --headless --frames 1 --screenshot marks.png 2>/dev/null || true

# SDL alone writes only BMP, whose rows go upwards and whose colours are backwards.
"$platformer" 'r30 j1 30 r22 rj1 r25 10 r18 l40 40 r75 f1 20 r72 j1 r20 36 l1 f16' "$folder/game.bmp" >/dev/null
python3 - "$folder/game.bmp" platformer.png <<'PYTHON'
import struct, sys, zlib
bmp = open(sys.argv[1], "rb").read()
start, _, width, height = struct.unpack_from("<4I", bmp, 10)
rows = [bmp[start + y * width * 3 :][: width * 3] for y in reversed(range(height))]
pixels = b"".join(b"\0" + b"".join(row[x : x + 3][::-1] for x in range(0, len(row), 3)) for row in rows)
chunks = [b"IHDR" + struct.pack(">2I5B", width, height, 8, 2, 0, 0, 0), b"IDAT" + zlib.compress(pixels), b"IEND"]
with open(sys.argv[2], "wb") as png:
    png.write(b"\x89PNG\r\n\x1a\n")
    for chunk in chunks:
        png.write(struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)))
PYTHON
rm -r "$folder"
