#!/bin/sh
# compile_for_windows.sh BUILD [FLAGS] compiles for Windows every C file that is meant for it, with
# this system's headers of SDL and the rest. BUILD is a native build, for its generated files.
set -eu
source=$(readlink -f -- "$(dirname "$(readlink -f -- "$0")")/../..")
build=$1
shift
# shellcheck source=tests/packaging/fixtures.sh
. "$source/tests/packaging/fixtures.sh"

cp -RL /usr/include/SDL2 /usr/include/libpng16 .
cp /usr/include/gif_lib.h /usr/include/cmocka.h /usr/include/zlib.h /usr/include/zconf.h SDL2
printf '#include "SDL_platform.h"\n#define HAVE_STDINT_H 1\n#define STDC_HEADERS 1\n' >SDL2/SDL_config.h
# MinGW's isfinite converts any double to float in a branch that is not taken.
set -- -std=c11 -D_XOPEN_SOURCE=700 -DPRINTF_STYLE=__MINGW_PRINTF_FORMAT '-DBP_VERSION="1"' \
    -DSDL_MAIN_HANDLED= -I"$build/tests" -isystem "$work/SDL2" -isystem "$work/libpng16" "$@" -Wno-float-conversion
cd "$source"
find src tests/support "$build/src" -name node_modules -prune -o -type d ! -name '*.p' -print >"$work/folders"
while read -r folder; do
    set -- "$@" -I"$folder"
done <"$work/folders"

# The tests that are left out need a POSIX system, or libraries that are not built for Windows.
git ls-files '*.c' ':!*/posix_*' ':!*/test_output.c' ':!tests/program' ':!tests/bench' ':!tests/fuzz' \
    ':!*/web_*' ':!src/platform/web' ':!src/grader/tasks' ':!tests/exercises' ':!tests/mutation' \
    ':!tests/packaging' >"$work/files"
xargs -P "$(nproc)" -I{} x86_64-w64-mingw32-gcc "$@" -Werror -O1 -c {} -o /dev/null <"$work/files"
x86_64-w64-mingw32-windres -Iassets assets/broadphase.rc -o "$work/resources.o"
