#!/bin/sh
# windows.sh FOLDER NATIVE: has the zip for Windows built in FOLDER, and tests it under Wine with
# the tests of the program that are built in NATIVE.
set -eu
source=$(readlink -f -- "$(dirname "$(readlink -f -- "$0")")/../..")
build=$1 native=$2
libraries=$build/libraries
mkdir -p "$build"

# shellcheck source=src/platform/build_log.sh
. "$source/src/platform/build_log.sh"

# These stand in for the program and the compiler, so that the same tests serve.
mkdir -p "$build/tools"
export WINEPREFIX="$build/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' \
    WINEPATH="Z:$libraries/bin" LC_ALL=C.UTF-8
stand_in() {
    printf '#!/bin/sh\nunset SDL_VIDEODRIVER\nexec %s "$@"\n' "$2" >"$build/tools/$1"
    chmod +x "$build/tools/$1"
}
stand_in wine /usr/lib/wine/wine64
# shellcheck disable=SC2016
stand_in broadphase '/usr/lib/wine/wine64 "$WINEPREFIX/../unzipped/broadphase/broadphase.exe"'
stand_in cc x86_64-w64-mingw32-gcc
stand_in c++ 'x86_64-w64-mingw32-g++ -static'
# The program itself runs these two, to mark a student's file.
mkdir -p "$build/compiler"
x86_64-w64-mingw32-gcc "$source/tests/packaging/windows_host_tool.c" -o "$build/compiler/gcc.exe"
cp "$build/compiler/gcc.exe" "$build/compiler/addr2line.exe"

# Wine keeps the display that it first met, so each part of the tests starts it afresh.
stop_wine() { /usr/lib/wine/wineserver -k 2>/dev/null || true; /usr/lib/wine/wineserver -w; }
start_wine() {
    /usr/lib/wine/wineserver -p
    DISPLAY='' "$build/tools/wine" wineboot >/dev/null 2>&1
}
mkdir -p "$WINEPREFIX"
trap stop_wine EXIT
start_wine

cat >"$build/wine.ini" <<INI
[binaries]
exe_wrapper = '$build/tools/wine'
INI
sh "$source/src/platform/desktop/windows_zip.sh" "$build" --cross-file "$build/wine.ini" -Dtests=enabled
rm -rf "$build/unzipped"
unzip -q "$build/broadphase-windows.zip" -d "$build/unzipped"

say "testing under Wine"
# One at a time, because Wine may give two programs the same temporary file.
logged meson test -C "$build/program" --print-errorlogs --num-processes 1
grep '^Ok:' "$build/log"

# The library's tests again, with the library as MSVC's macros make it.
logged sh "$source/tests/packaging/as_msvc.sh" "$build/as_msvc.obj"
for test in contacts determinism layers misuse pairs threads; do
    logged x86_64-w64-mingw32-gcc "$build/program/tests/test_$test.exe.p"/*.obj "$build/as_msvc.obj" \
        "$build/program/tests/libsupport.a" "$build/program/src/scene/libscene.a" \
        "$build/program/src/base/libbase.a" "$libraries/lib/libcmocka.dll.a" -static -pthread \
        -Wl,--undefined=___chkstk_ms,--defsym=__chkstk=___chkstk_ms -o "$build/as_msvc.exe"
    logged "$build/tools/wine" "$build/as_msvc.exe"
done

export UNDER_WINE=1 SOURCE="$source" FAILURES="$build/screenshot-failures" PATH="$build/tools:$PATH"
export WINEPATH="Z:$build/compiler"
unset CC RENEW_GOLDENS
for test in on_windows screenshots plugin window; do
    [ $test != window ] || stop_wine
    logged "$native/tests/test_$test"
    printf '%s: %s\n' $test "$(grep -F '[  PASSED  ]' "$build/log")"
done
say "the zip is $build/broadphase-windows.zip"
