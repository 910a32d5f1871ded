#!/bin/sh
# single.sh [PATTERN] makes the library as one file in a clone, compiles it away from there, and runs
# the library's tests that match against it.
set -eux
source=$(readlink -f -- "$(dirname "$(readlink -f -- "$0")")/../..")
# shellcheck source=tests/packaging/fixtures.sh
. "$source/tests/packaging/fixtures.sh"
skip_without git python3
make_origin

git clone -q "file://$work/origin" clone
clone/run single
cp clone/build/single/broadphase.c clone/build/single/broadphase.h .
rm -rf clone origin

cc -O2 -c broadphase.c 2>warnings
test ! -s warnings
block c 1 >game.c
cc -I. game.c broadphase.o -o game
expect_first_example ./game
# Nothing in it can clash with a game's names.
expect_only_own_names broadphase.o
expect_no_abort broadphase.o

run_library_tests "${1-determinism}" broadphase.o
