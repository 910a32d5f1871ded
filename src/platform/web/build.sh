#!/bin/sh
# build.sh FOLDER builds FOLDER/broadphase.html.
set -eu
here=$(dirname "$(readlink -f -- "$0")")
source=$(readlink -f -- "$here/../../..")
build=$1
libraries=$build/libraries
mkdir -p "$build"
export NODE_PATH=/usr/share/nodejs PKG_CONFIG_LIBDIR="$libraries/lib/pkgconfig"
unset PKG_CONFIG_PATH

# shellcheck source=src/platform/build_log.sh
. "$source/src/platform/build_log.sh"

if ! cmp -s "$here/libraries.sh" "$libraries/recipe"; then
    say "building SDL and the other libraries, once; this takes a minute or two"
    rm -rf "$libraries" "$build/program/broadphase.js"
    logged sh "$here/libraries.sh" "$libraries"
    cp "$here/libraries.sh" "$libraries/recipe"
fi

say "building in $build/program"
cat >"$build/libraries.ini" <<INI
[built-in options]
c_args = ['-I$libraries/include', '-msimd128', '-D_UINTPTR_T_DEFINED']
c_link_args = ['-L$libraries/lib', '-sSINGLE_FILE', '-sALLOW_MEMORY_GROWTH', '-sTOTAL_STACK=8MB']
INI
[ -f "$build/program/build.ninja" ] ||
    logged meson setup "$build/program" "$source" --cross-file "$here/emscripten.ini" \
        --cross-file "$build/libraries.ini" -Ddemo=enabled -Dtests=enabled -Ddefault_library=static
logged ninja -C "$build/program" broadphase.js

for file in "$source/LICENSE" "$source/assets/OFL.txt" "$libraries"/licences/*; do
    printf '\n==== %s ====\n\n' "${file##*/}"
    cat "$file"
done >"$build/licences.txt"
(cd "$build" && sed -e "s|@ICON@|$(base64 -w0 "$source/assets/broadphase.svg")|" \
    -e '/^@PROGRAM@$/{r program/broadphase.js' -e 'd;}' -e '/^@LICENCES@$/{r licences.txt' -e 'd;}' \
    "$here/page.html" >broadphase.html)
say "the page is $build/broadphase.html"
