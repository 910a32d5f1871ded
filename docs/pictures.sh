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

"$program" --headless --window 960x540 --boxes 500 --frames 450 --record demo.gif --input "
    70:click@602,350 130:3 190:esc 190:f $(glide 190 400 300 8 -3) $(glide 220 640 210 4 5)
    260:e 260:x 270:drag@520,60,545,85 280:drag@620,40,645,65 290:drag@560,160,585,185
    300:drag@650,190,675,215 310:drag@300,330,350,370 320:press@325,350
    $(glide 320 325 350 12 -6) $(glide 360 685 170 -4 -2) 420:release@565,110"

picture brute 300 '1:1 300:click@602,350'
picture grid 300 '300:click@602,350'
picture quadtree 300 '1:3 300:click@602,350'
picture replay 240 '1:4 1:t 1:up 1:up 1:up 1:up 1:up'
picture centre-grid 30 '1:7'
picture race 300 '1:tab'
picture stadium 300 '1:tab' --scene stadium
picture column 300 '1:4 1:tab' --scene column
picture chart 1500 '1:c'
picture million 60 '1:wheel@480,270,14' --boxes 1000000 --method bands --threads 2
