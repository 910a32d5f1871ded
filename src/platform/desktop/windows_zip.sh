#!/bin/sh
# windows_zip.sh FOLDER [OPTIONS] cross-builds FOLDER/broadphase-windows.zip. OPTIONS go to meson setup.
set -eu
here=$(dirname "$(readlink -f -- "$0")")
source=$(readlink -f -- "$here/../../..")
build=$1
shift
libraries=$build/libraries
mkdir -p "$build"
# shellcheck source=src/platform/build_log.sh
. "$source/src/platform/build_log.sh"

# "recipe" is a copy of the script that built the libraries, so a change to the script rebuilds them.
if ! cmp -s "$here/windows_libraries.sh" "$libraries/recipe"; then
    say "building SDL and the other libraries, once; this takes a few minutes"
    rm -rf "$libraries" "$build/program"
    logged sh "$here/windows_libraries.sh" "$libraries"
    cp "$here/windows_libraries.sh" "$libraries/recipe"
fi

say "building in $build/program"
export PKG_CONFIG_LIBDIR="$libraries/lib/pkgconfig"
unset PKG_CONFIG_PATH
cat >"$build/libraries.ini" <<INI
[binaries]
pkgconfig = 'pkg-config'
[properties]
pkg_config_libdir = '$PKG_CONFIG_LIBDIR'
[built-in options]
c_args = ['-I$libraries/include']
c_link_args = ['-L$libraries/lib', '-static']
INI
if [ ! -f "$build/program/build.ninja" ]; then
    logged meson setup "$build/program" "$source" --cross-file "$here/mingw.ini" \
        --cross-file "$build/libraries.ini" -Ddemo=enabled -Ddefault_library=static "$@"
fi
logged ninja -C "$build/program" broadphase.exe

# The zip has no DLLs, so -static must have linked in SDL, winpthreads and the rest.
x86_64-w64-mingw32-objdump -p "$build/program/broadphase.exe" >"$build/imports"
if grep -Ei 'DLL Name: (lib|SDL|zlib)' "$build/imports"; then
    say "the program needs a DLL that Windows does not have"
    exit 1
fi

rm -rf "$build/broadphase" "$build/broadphase-windows.zip"
mkdir "$build/broadphase"
x86_64-w64-mingw32-strip "$build/program/broadphase.exe" -o "$build/broadphase/broadphase.exe"
cp -R "$libraries/licences" "$build/broadphase"
cp "$source/LICENSE" "$build/broadphase/licences/broadphase.txt"
cp "$source/assets/OFL.txt" "$build/broadphase/licences/fonts.txt"
cp "$source/assets/windows-readme.txt" "$build/broadphase/README.txt"
cp "$source/src/textbook/exercise.h" "$build/broadphase"
(cd "$build" && zip -qrm broadphase-windows.zip broadphase)
