#!/bin/sh
# Remakes docs/images with the given program. Run it as ./run pictures.
set -eu
program=$1
cd "$(dirname "$(readlink -f -- "$0")")/images"

# picture NAME FRAMES SCRIPT [OPTIONS]
picture() {
    name=$1 frames=$2 script=$3
    shift 3
    "$program" --headless --window 960x540 --frames "$frames" --input "$script" \
        --screenshot "$name.png" "$@"
}

# glide FRAME X Y DX DY moves the pointer by a step in each of the next 30 frames.
glide() {
    for step in $(seq 30); do
        printf '%s:move@%s,%s ' $(($1 + step)) $(($2 + step * $4)) $(($3 + step * $5))
    done
}

"$program" --headless --window 960x540 --boxes 250 --frames 450 --record demo.gif --input "
    60:click@529,291 120:3 190:f $(glide 190 400 300 8 -3) $(glide 220 640 210 4 5)
    260:e 260:x 270:drag@520,60,545,85 280:drag@620,40,645,65 290:drag@560,160,585,185
    300:drag@650,190,675,215 310:drag@300,330,350,370 320:press@325,350
    $(glide 320 325 350 12 -6) $(glide 360 685 170 -4 -2) 420:release@565,110"

# page NUMBER ACTIONS does a page of the lesson.
page() {
    picture "lesson-$1" 40 "1:l $(seq 2 "$1" | sed 's/.*/1:enter/') $2"
}

page 1 '3:drag@350,190,460,205'
page 2 '3:drag@555,200,610,260'
page 3 '3:drag@475,400,555,400'
page 4 '3:drag@570,255,605,255'
page 5 '2:right 2:right 2:right 2:right 2:right 2:right'
page 6 '3:drag@460,400,305,260'
page 7 '3:drag@375,420,555,420 4:drag@710,190,645,310'
page 8 '2:t 3:click@390,468 4:n'
page 9 '2:f 3:move@640,300'
page 10 '2:tab 3:6'
page 11 '2:up 2:up 2:up 3:wheel@480,300,14'

picture replay 9 '1:3 1:t 2:click@150,468' --boxes 30 --box-size 60
picture column 300 '1:4 1:tab' --scene column
picture chart 1500 '1:c'
