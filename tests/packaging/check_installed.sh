#!/bin/sh
# check_installed.sh PREFIX runs the program that is installed there, and looks for its other files.
set -eu
source=$(readlink -f -- "$(dirname "$(readlink -f -- "$0")")/../..")
prefix=$1
# shellcheck source=tests/packaging/fixtures.sh
. "$source/tests/packaging/fixtures.sh"

"$prefix/bin/broadphase" --headless --frames 2 --method brute --stats - --screenshot shot.png >stats
grep '^2,brute,1000,499500,' stats
test -s shot.png

cp "$source/src/textbook/grid.c" mine.c
cc -shared -fPIC -I"$prefix/include/broadphase" mine.c -o mine.so
"$prefix/bin/broadphase" check --plugin mine.so >marks
grep 'mine is exact' marks
"$prefix/bin/broadphase" new quadtree task.c
"$prefix/bin/broadphase" try task.c --headless --frames 1 2>&1 | grep 'Next: step 1'

for file in man/man1/broadphase.1 applications/broadphase.desktop \
    icons/hicolor/scalable/apps/broadphase.svg doc/broadphase/OFL.txt; do
    ls "$prefix/share/$file"
done
