#!/bin/sh
# Builds the libraries that the web page and its tests need, from Debian's source packages, and
# installs them with their licences under the folder given.
set -eu
prefix=$1
# shellcheck source=src/platform/debian_sources.sh
. "$(dirname "$0")/../debian_sources.sh"
# shellcheck disable=SC1091
unpack_sources libsdl2 freetype libsdl2-ttf libpng1.6 giflib cmocka "zlib/$(. /etc/os-release; echo "$VERSION_CODENAME")"

# library NAME FLAGS FILE...
library() {
    name=$1 flags=$2
    shift 2
    # shellcheck disable=SC2086
    printf '%s\n' "$@" | xargs -P "$(nproc)" -n 4 emcc -O2 -w -c -I"$prefix/include" $flags
    emar rcs "$prefix/lib/lib$name.a" ./*.o
    rm ./*.o
}

cp libpng1.6/scripts/pnglibconf.h.prebuilt libpng1.6/pnglibconf.h
cp -R libsdl2/include/*.h libsdl2-ttf/SDL_ttf.h freetype/include/* zlib/zlib.h zlib/zconf.h \
    libpng1.6/png.h libpng1.6/pngconf.h libpng1.6/pnglibconf.h giflib/gif_lib.h cmocka/include/cmocka.h \
    "$prefix/include"

# The page has its own canvas and events, so it needs only the part of SDL that SDL_ttf calls.
sdl=libsdl2/src
library SDL2 '' $sdl/SDL_error.c $sdl/SDL_log.c $sdl/SDL_hints.c $sdl/SDL_list.c $sdl/atomic/*.c \
    $sdl/cpuinfo/*.c $sdl/file/*.c $sdl/stdlib/*.c $sdl/thread/SDL_thread.c $sdl/thread/generic/*.c $sdl/video/SDL_blit*.c \
    $sdl/video/SDL_RLEaccel.c $sdl/video/SDL_fillrect.c $sdl/video/SDL_pixels.c $sdl/video/SDL_rect.c \
    $sdl/video/SDL_stretch.c $sdl/video/SDL_surface.c $sdl/video/SDL_yuv.c $sdl/video/yuv2rgb/*.c
describe sdl2 "$(version_in libsdl2/include/SDL_version.h)" -lSDL2

library z -DHAVE_UNISTD_H zlib/adler32.c zlib/compress.c zlib/crc32.c zlib/deflate.c zlib/inf*.c zlib/trees.c zlib/zutil.c
rm libpng1.6/pngtest.c
library png '' libpng1.6/png*.c
describe libpng 1.6 '-lpng -lz'
library gif '' giflib/?gif_lib.c giflib/gif_err.c giflib/gif_hash.c giflib/gifalloc.c giflib/openbsd-reallocarray.c

# Only the modules that the two font formats need.
sed -En '/\b(tt_driver|cff_driver|psaux_module|psnames_module|pshinter_module|sfnt_module|ft_smooth_renderer)_class/p' \
    freetype/include/freetype/config/ftmodule.h >"$prefix/include/freetype/config/ftmodule.h"
ft=freetype/src
library freetype '-DFT2_BUILD_LIBRARY -DFT_CONFIG_OPTION_SYSTEM_ZLIB' $ft/base/ftbase.c $ft/base/ftbitmap.c \
    $ft/base/ftdebug.c $ft/base/ftglyph.c $ft/base/ftinit.c $ft/base/ftmm.c $ft/base/ftstroke.c \
    $ft/base/ftsystem.c $ft/cff/cff.c $ft/gzip/ftgzip.c $ft/psaux/psaux.c $ft/pshinter/pshinter.c \
    $ft/psnames/psnames.c $ft/sfnt/sfnt.c $ft/smooth/smooth.c $ft/truetype/truetype.c
library SDL2_ttf '' libsdl2-ttf/SDL_ttf.c
describe SDL2_ttf "$(version_in libsdl2-ttf/SDL_ttf.h)" '-lSDL2_ttf -lfreetype -lz' sdl2

library cmocka "-Icmocka/include -D_UINTPTR_T_DEFINED -DHAVE_SIGNAL_H -DHAVE_INTTYPES_H -DHAVE_STRINGS_H" cmocka/src/cmocka.c
describe cmocka 1 -lcmocka

sed -n '/^  Copyright/,/^\*\//p' zlib/zlib.h >"$prefix/licences/zlib.txt"
cp /usr/share/doc/emscripten/copyright "$prefix/licences/emscripten.txt"
