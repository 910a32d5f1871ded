#!/bin/sh
# play.sh PROGRAM plays the platformer by script, and checks what happens. A tile is 30 px, and the
# player's y is that of its head, so it stands on a floor at 480 when its y is 450.
set -eu
program=$1

# expect SCRIPT TIMES PATTERN
expect() {
    events=$("$program" "$1")
    if [ "$(echo "$events" | grep -c "$3")" != "$2" ]; then
        printf 'after "%s", "%s" did not happen %s times:\n%s\n' "$1" "$3" "$2" "$events"
        exit 1
    fi
}

# A wall stops it, and a one-way ledge lets it up and then holds it.
expect 'l60' 1 'ended at 30,450'
expect 'r30 j1 30' 1 'ended at 180,360'

# It walks up a step of 8 px.
expect 'r10' 1 'ended at 100,442'

# It runs through a tunnel of its own height, and a drone sends it back unless it fires.
expect 'r200' 2 'took a coin at .*,450'
expect 'r200' 1 'met a drone'
expect 'r130 f1 20 r50' 1 'shot a drone'
expect 'r130 f1 20 r50' 0 'met a drone'

# The lift carries it up, and then down, and crushes it if it waits underneath.
to_the_lift='r30 j1 30 r22 rj1 r25 10 r18 l40 40 r75 f1 20'
expect "$to_the_lift r90 150" 1 'ended at 880,120'
expect "$to_the_lift r90 340" 1 'ended at 880,450'
expect "$to_the_lift 120 r100 300" 1 'was crushed'

# It pushes the crate onto the lift until the wall at 930 stops both, and rides up on the crate to a
# coin. If the lift is away, the crate falls into its pit and is crushed there.
expect "$to_the_lift r90" 1 'ended at 880,450'
expect "$to_the_lift r90 150" 0 'took a coin at 8\|took a coin at 9'
to_the_top="$to_the_lift r72 j1 r20 150"
expect "$to_the_top" 1 'took a coin at 910'
expect "$to_the_top" 1 'ended at 910,90'
expect "$to_the_lift 120 r100 300" 1 'lost a crate'

# The conveyor takes it back 1.5 px a frame, and the crusher kills it where it stands.
expect "$to_the_top l35" 1 'ended at 791,120'
expect "$to_the_top l35 20" 1 'ended at 821,120'
expect "$to_the_top l58 100" 1 'was crushed at 730.5,120'

whole_game="$to_the_top l73 lj1 l30 10 l10 lj1 l30 10 f30 l15 lj1 l75"
expect "$whole_game" 9 'took a coin'
expect "$whole_game" 0 'crushed\|lost a crate'
expect "$whole_game" 2 'shot a drone'
expect "$whole_game" 0 'met a drone'
expect "$whole_game" 1 'won'

if "$program" 'x1' 2>/dev/null; then
    echo "a bad script was played"
    exit 1
fi
