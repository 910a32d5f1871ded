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
install_from clone
meson dist -C clone/build --no-tests >log
mkdir tarball
tar -xf clone/build/meson-dist/broadphase-*.tar.xz -C tarball --strip-components 1
install_from tarball
rm -rf clone tarball

for origin in clone tarball; do
    sh "$source/tests/packaging/check_installed.sh" "$work/installed-$origin"
done
