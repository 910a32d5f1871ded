#!/bin/sh
# web.sh FOLDER [test] builds FOLDER/broadphase.html, and perhaps tests it.
set -eu
source=$(readlink -f -- "$(dirname "$(readlink -f -- "$0")")/../..")
build=$1
libraries=$build/libraries
mkdir -p "$build"
export NODE_PATH=/usr/share/nodejs PKG_CONFIG_LIBDIR="$libraries/lib/pkgconfig"
unset PKG_CONFIG_PATH

say() { printf 'run: %s\n' "$*" >&2; }
logged() {
    "$@" >"$build/log" 2>&1 || { tail -n 60 "$build/log" >&2; exit 1; }
}

if ! cmp -s "$source/tests/packaging/web_libraries.sh" "$libraries/recipe"; then
    say "building SDL and the other libraries, once; this takes a minute or two"
    rm -rf "$libraries" "$build/program/broadphase.js"
    logged sh "$source/tests/packaging/web_libraries.sh" "$libraries"
    cp "$source/tests/packaging/web_libraries.sh" "$libraries/recipe"
fi

say "building in $build/program"
cat >"$build/libraries.ini" <<INI
[built-in options]
c_args = ['-I$libraries/include', '-msimd128', '-D_UINTPTR_T_DEFINED']
c_link_args = ['-L$libraries/lib', '-sSINGLE_FILE', '-sALLOW_MEMORY_GROWTH', '-sTOTAL_STACK=8MB']
INI
[ -f "$build/program/build.ninja" ] ||
    logged meson setup "$build/program" "$source" --cross-file "$source/tests/packaging/web.ini" \
        --cross-file "$build/libraries.ini" -Ddemo=enabled -Dtests=enabled -Ddefault_library=static
logged ninja -C "$build/program" broadphase.js

for file in "$source/LICENSE" "$source/assets/OFL.txt" "$libraries"/licences/*; do
    printf '\n==== %s ====\n\n' "${file##*/}"
    cat "$file"
done >"$build/licences.txt"
(cd "$build" && sed -e "s|@ICON@|$(base64 -w0 "$source/assets/broadphase.svg")|" \
    -e '/^@PROGRAM@$/{r program/broadphase.js' -e 'd;}' -e '/^@LICENCES@$/{r licences.txt' -e 'd;}' \
    "$source/src/platform/web_page.html" >broadphase.html)
say "the page is $build/broadphase.html"

if [ "${2-}" = test ]; then
    say "testing the library's WebAssembly build"
    logged meson test -C "$build/program" --print-errorlogs --suite library
    grep '^Ok:' "$build/log"
    PAGE=$build/broadphase.html FAILURES=$build/screenshot-failures /usr/bin/python3 -B "$source/tests/web/test_page.py"
fi
