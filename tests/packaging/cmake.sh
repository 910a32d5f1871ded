#!/bin/sh
# Uses the library from CMake projects, as docs/library.md says to.
set -eux
source=$(readlink -f -- "$(dirname "$(readlink -f -- "$0")")/../..")
# shellcheck source=tests/packaging/fixtures.sh
. "$source/tests/packaging/fixtures.sh"
skip_without cmake git
make_origin

# make_game FOLDER takes its CMakeLists.txt from standard input.
make_game() {
    mkdir "$1"
    cat >"$1/CMakeLists.txt"
    block c 1 >"$1/game.c"
}

build_game() {
    game=$1
    shift
    cmake -S "$game" -B "$game/build" -G Ninja "$@"
    cmake --build "$game/build"
    expect_first_example "$game/build/game"
}

# Fetched by a parent with fast math, which the library would refuse if it reached its files.
block cmake 1 | sed "s|URL-OF-THIS-REPOSITORY|file://$work/origin|" | make_game fetched
cat >fetched/version.c <<'C'
#include <broadphase.h>
#include <stdio.h>
#ifndef __FAST_MATH__
#error the parent has lost its own flags
#endif
int main(void) { puts(bp_version()); }
C
cat >>fetched/CMakeLists.txt <<'CMAKE'
add_executable(version version.c)
target_link_libraries(version PRIVATE broadphase::broadphase)
CMAKE
build_game fetched -DCMAKE_C_FLAGS=-ffast-math
expect_no_abort "$(find fetched/build -name libbroadphase.a)"
version=$(meson introspect --projectinfo origin/meson.build | sed 's/.*"version": "\([^"]*\)".*/\1/')
reported=$(fetched/build/version)
test "$reported" = "$version"

# As a folder of a C++ project, and shared.
make_game nested <<'CMAKE'
cmake_minimum_required(VERSION 3.14)
project(game CXX)
add_compile_options(-Ofast -Wall -Wextra -Werror)
add_subdirectory(broadphase)
set_source_files_properties(game.c PROPERTIES LANGUAGE CXX)
add_executable(game game.c)
target_link_libraries(game PRIVATE broadphase::broadphase)
CMAKE
git clone -q "file://$work/origin" nested/broadphase
build_game nested -DBUILD_SHARED_LIBS=ON -DCMAKE_UNITY_BUILD=ON

# Installed by Meson: a shared library, and a static one elsewhere.
meson setup built origin --prefix "$work/prefix" --libdir lib -Ddemo=disabled -Dtests=disabled \
    -Doptimization=0
meson install -C built
meson configure built --prefix "$work/second" -Ddefault_library=static
meson install -C built
rm -rf built origin
found_game() {
    printf 'cmake_minimum_required(VERSION 3.14)\nproject(game C)\nadd_executable(game game.c)\n'
    block cmake 2
}
found_game | make_game found

# expect_found PREFIX OPTION builds in the same folder each time, so that CMake's cache is kept.
expect_found() {
    LD_LIBRARY_PATH="$work/$1/lib" DYLD_LIBRARY_PATH="$work/$1/lib" build_game found "$2"
    ninja -C found/build -t commands game >steps
    grep -F "/$1/include" steps
    grep -F "/$1/lib/libbroadphase." steps
}
expect_found prefix -DCMAKE_PREFIX_PATH="$work/prefix"
mv prefix "moved prefix"
expect_found "moved prefix" -DCMAKE_PREFIX_PATH="$work/moved prefix"
expect_found second -Dbroadphase_DIR="$work/second/lib/cmake/broadphase"

found_game | sed 's/broadphase [0-9.]* /broadphase 99 /' | make_game later
if cmake -S later -B later/build -G Ninja -DCMAKE_PREFIX_PATH="$work/moved prefix" 2>refusal; then
    exit 1
fi
grep "version: $version" refusal
