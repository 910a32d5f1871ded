#!/bin/sh
# windows.sh FOLDER NATIVE: cross-builds the zip for Windows in FOLDER, and tests it under Wine with
# the tests of the program that are built in NATIVE.
set -eu
source=$(readlink -f -- "$(dirname "$(readlink -f -- "$0")")/../..")
build=$1 native=$2
libraries=$build/libraries
mkdir -p "$build"

say() { printf 'run: %s\n' "$*" >&2; }
logged() {
    "$@" >"$build/log" 2>&1 || { tail -n 60 "$build/log" >&2; exit 1; }
}

if ! cmp -s "$source/tests/packaging/windows_libraries.sh" "$libraries/recipe"; then
    say "building SDL and the other libraries, once; this takes a few minutes"
    rm -rf "$libraries" "$build/program"
    logged sh "$source/tests/packaging/windows_libraries.sh" "$libraries"
    cp "$source/tests/packaging/windows_libraries.sh" "$libraries/recipe"
fi

say "building in $build/program"
export PKG_CONFIG_LIBDIR="$libraries/lib/pkgconfig"
unset PKG_CONFIG_PATH
cat >"$build/wine.ini" <<INI
[binaries]
exe_wrapper = '$build/tools/wine'
pkgconfig = 'pkg-config'
[built-in options]
c_args = ['-I$libraries/include']
c_link_args = ['-L$libraries/lib', '-static']
INI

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

[ -f "$build/program/build.ninja" ] ||
    logged meson setup "$build/program" "$source" --cross-file "$source/tests/packaging/mingw.ini" \
        --cross-file "$build/wine.ini" -Ddemo=enabled -Dtests=enabled -Ddefault_library=static
logged ninja -C "$build/program" broadphase.exe meson-test-prereq

# The zip has no DLLs, so -static must have linked in SDL, winpthreads and the rest.
x86_64-w64-mingw32-objdump -p "$build/program/broadphase.exe" >"$build/imports"
if grep -Ei 'DLL Name: (lib|SDL|zlib)' "$build/imports"; then
    say "the program needs a DLL that Windows does not have"
    exit 1
fi

rm -rf "$build/broadphase" "$build/broadphase-windows.zip" "$build/unzipped"
mkdir "$build/broadphase"
x86_64-w64-mingw32-strip "$build/program/broadphase.exe" -o "$build/broadphase/broadphase.exe"
cp -R "$libraries/licences" "$build/broadphase"
cp "$source/LICENSE" "$build/broadphase/licences/broadphase.txt"
cp "$source/assets/OFL.txt" "$build/broadphase/licences/fonts.txt"
cp "$source/assets/windows-readme.txt" "$build/broadphase/README.txt"
cp "$source/src/textbook/exercise.h" "$build/broadphase"
(cd "$build" && zip -qrm broadphase-windows.zip broadphase && unzip -q broadphase-windows.zip -d unzipped)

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
