#!/bin/sh
# Installs the last commit from a clone and from its tarball, deletes the sources, and runs it.
set -eu
source=$(readlink -f -- "$(dirname "$(readlink -f -- "$0")")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

install_from() {
    meson setup "$1/build" "$1" --prefix "$work/installed-$1" >log
    meson install -C "$1/build" >log
}

git clone -q "file://$source" clone
cp clone/src/textbook/grid.c mine.c
install_from clone
meson dist -C clone/build --no-tests >log
mkdir tarball
tar -xf clone/build/meson-dist/broadphase-*.tar.xz -C tarball --strip-components 1
install_from tarball
rm -rf clone tarball

for origin in clone tarball; do
    "installed-$origin/bin/broadphase" --headless --frames 2 --method brute --stats - \
        --screenshot $origin.png >stats
    grep '^2,brute,1000,499500,' stats
    test -s $origin.png
    cc -shared -fPIC -I"installed-$origin/include/broadphase" mine.c -o mine.so
    "installed-$origin/bin/broadphase" check --plugin mine.so >marks
    grep 'mine is exact' marks
    for file in man/man1/broadphase.1 applications/broadphase.desktop \
        icons/hicolor/scalable/apps/broadphase.svg doc/broadphase/OFL.txt; do
        ls "installed-$origin/share/$file"
    done
done
