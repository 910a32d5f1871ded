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

picture demo 300 '' --window 1280x720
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
