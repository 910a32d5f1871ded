#!/bin/sh
# Cross-builds the static libraries that the program and its tests need for Windows, from Debian's
# source packages, and installs them with their licences under the folder given.
set -eu
prefix=$1
target=x86_64-w64-mingw32
# shellcheck source=src/platform/debian_sources.sh
. "$(dirname "$0")/../debian_sources.sh"
unpack_sources libsdl2 freetype libsdl2-ttf libpng1.6 giflib cmocka

# with_cmake PACKAGE [OPTIONS]
with_cmake() {
    package=$1
    shift
    cmake -S "$package" -B "$package-build" -G Ninja -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=x86_64 -DCMAKE_C_COMPILER=$target-gcc \
        -DCMAKE_RC_COMPILER=$target-windres -DCMAKE_INSTALL_PREFIX="$prefix" \
        -DCMAKE_FIND_ROOT_PATH="$prefix;/usr/$target" -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY \
        -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY -DBUILD_SHARED_LIBS=OFF "$@"
    cmake --build "$package-build" --target install
}

# by_hand NAME HEADER [FILES AND FLAGS]
by_hand() {
    name=$1
    cp "$2" "$prefix/include"
    shift 2
    $target-gcc -O2 -w -c -I"$prefix/include/SDL2" -I"$prefix/include/freetype2" "$@"
    $target-ar rcs "$prefix/lib/lib$name.a" ./*.o
    rm ./*.o
}

cp /usr/$target/lib/libz.a "$prefix/lib"
describe zlib 1 -lz
with_cmake libsdl2 -DCMAKE_CXX_COMPILER=$target-g++ -DSDL_SHARED=OFF -DSDL_TEST=OFF \
    -DSDL2_DISABLE_SDL2MAIN=ON -DSDL_AUDIO=OFF -DSDL_HAPTIC=OFF -DSDL_SENSOR=OFF -DSDL_HIDAPI=OFF \
    -DSDL_JOYSTICK=OFF
with_cmake libpng1.6 -DPNG_SHARED=OFF -DPNG_TESTS=OFF -DPNG_EXECUTABLES=OFF
with_cmake freetype -DFT_DISABLE_HARFBUZZ=ON -DFT_DISABLE_PNG=ON -DFT_DISABLE_BZIP2=ON \
    -DFT_DISABLE_BROTLI=ON
by_hand SDL2_ttf libsdl2-ttf/SDL_ttf.h libsdl2-ttf/SDL_ttf.c
describe SDL2_ttf "$(version_in libsdl2-ttf/SDL_ttf.h)" -lSDL2_ttf 'sdl2 freetype2'
by_hand gif giflib/gif_lib.h giflib/?gif_lib.c giflib/gif_err.c giflib/gif_hash.c giflib/gifalloc.c \
    giflib/openbsd-reallocarray.c
with_cmake cmocka -DWITH_EXAMPLES=OFF -DCMAKE_SHARED_LINKER_FLAGS=-static-libgcc

cp /usr/share/doc/libz-mingw-w64-dev/copyright "$prefix/licences/zlib.txt"
cp /usr/share/doc/mingw-w64-x86-64-dev/copyright "$prefix/licences/mingw-w64.txt"
