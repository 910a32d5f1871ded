#!/bin/sh
# Uses the library as a subproject of a Meson project, with nothing installed.
set -eux
source=$(readlink -f -- "$(dirname "$(readlink -f -- "$0")")/../..")
# shellcheck source=tests/packaging/fixtures.sh
. "$source/tests/packaging/fixtures.sh"

export PKG_CONFIG_LIBDIR="$work/nothing"
unset PKG_CONFIG_PATH
copy_project game/subprojects/broadphase
block c 1 >game/game.c
block meson 1 >game/meson.build
meson setup game/build game
ninja -C game/build
expect_first_example game/build/game
