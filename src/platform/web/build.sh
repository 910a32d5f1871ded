#!/bin/sh
# build.sh FOLDER builds FOLDER/broadphase.html. If BROADPHASE_REPOSITORY is set, the page links to that address.
set -eu
here=$(dirname "$(readlink -f -- "$0")")
source=$(readlink -f -- "$here/../../..")
mkdir -p "$1"
build=$(readlink -f -- "$1")
libraries=$build/libraries
export NODE_PATH=/usr/share/nodejs PKG_CONFIG_LIBDIR="$libraries/lib/pkgconfig"
unset PKG_CONFIG_PATH

# shellcheck source=src/platform/build_log.sh
. "$source/src/platform/build_log.sh"

# "recipe" is a copy of the script that built the libraries, so a change to the script rebuilds them.
repository=${BROADPHASE_REPOSITORY-}
case $repository in
*[!A-Za-z0-9._~/:%-]*)
    say "BROADPHASE_REPOSITORY may have only letters, digits and . _ ~ / : % -"
    exit 1
    ;;
'' | https://?*) ;;
*)
    say "BROADPHASE_REPOSITORY must start with https://"
    exit 1
    ;;
esac

if ! cmp -s "$here/libraries.sh" "$libraries/recipe"; then
    say "building SDL and the other libraries, once; this takes a minute or two"
    rm -rf "$libraries" "$build/program/broadphase.js"
    logged sh "$here/libraries.sh" "$libraries"
    cp "$here/libraries.sh" "$libraries/recipe"
fi

if ! cmp -s "$here/package-lock.json" "$here/node_modules/.installed-lock"; then
    say "installing the npm packages"
    logged npm --prefix "$here" ci --include=dev --ignore-scripts --no-audit --no-fund
    cp "$here/package-lock.json" "$here/node_modules/.installed-lock"
fi
logged npm --prefix "$here" run bundle-editor -- --outfile="$build/editor.js"
logged npm --prefix "$here" run bundle-exercise -- --outfile="$build/exercise.js"
logged npm --prefix "$here" run bundle-mark -- --outfile="$build/mark.cjs"
logged npm --prefix "$here" run bundle -- --outfile="$build/script.js"
logged npm --prefix "$here" run bundle-worker -- --outfile="$build/worker.js"

say "building in $build/program"
cat >"$build/libraries.ini" <<INI
[built-in options]
c_args = ['-I$libraries/include', '-msimd128', '-D_UINTPTR_T_DEFINED']
c_link_args = ['-L$libraries/lib', '-sSINGLE_FILE', '-sALLOW_MEMORY_GROWTH', '-sTOTAL_STACK=8MB']
INI
if [ ! -f "$build/program/build.ninja" ]; then
    logged meson setup "$build/program" "$source" --cross-file "$here/emscripten.ini" \
        --cross-file "$build/libraries.ini" -Ddemo=enabled -Dtests=enabled -Ddefault_library=static
fi
logged ninja -C "$build/program" broadphase.js

for file in "$source/LICENSE" "$source/assets/OFL.txt" "$libraries"/licences/*; do
    printf '\n==== %s ====\n\n' "${file##*/}"
    cat "$file"
done >"$build/licences.txt"
(cd "$here/node_modules" && for package in @codemirror/* @lezer/* @marijn/* acorn crelt style-mod w3c-keyname; do
    printf '\n==== %s ====\n\n' "$package"
    cat "$package/LICENSE"
done) >>"$build/licences.txt"

# Each of these lines of page.html is replaced by a file: sed's r adds the file, and d deletes the line.
cd "$build"
sed -e '/^@SCRIPT@$/{r script.js' -e 'd;}' \
    -e '/^@PROGRAM@$/{r program/broadphase.js' -e 'd;}' \
    -e '/^@WORKER@$/{r worker.js' -e 'd;}' \
    -e '/^@LICENCES@$/{r licences.txt' -e 'd;}' \
    -e '/^@EDITOR@$/{r editor.js' -e 'd;}' \
    -e '/^@EXERCISE@$/{r exercise.js' -e 'd;}' \
    -e "s|@REPOSITORY@|$repository|" \
    -e "s|@ICON@|$(base64 -w0 "$source/assets/broadphase.svg")|" \
    "$here/page.html" >broadphase.html
cp "$source/docs/example.html" .
say "the page is $build/broadphase.html"
