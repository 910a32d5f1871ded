#!/bin/sh
# test.sh FOLDER tests the page that src/platform/web/build.sh has built in FOLDER.
set -eu
source=$(readlink -f -- "$(dirname "$(readlink -f -- "$0")")/../..")
build=$1
# shellcheck source=src/platform/build_log.sh
. "$source/src/platform/build_log.sh"
export NODE_PATH=/usr/share/nodejs

say "checking the page's script with tsc and ESLint"
logged npm --prefix "$source/src/platform/web" run check

say "testing the library's WebAssembly build"
logged meson test -C "$build/program" --print-errorlogs --suite library
grep '^Ok:' "$build/log"

say "testing the page in Chromium"
PAGE=$build/broadphase.html FAILURES=$build/screenshot-failures \
    /usr/bin/python3 -B -m unittest discover --start-directory "$source/tests/web"
