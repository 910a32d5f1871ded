#!/bin/sh
# Installs the library where pkg-config can see no SDL, and uses it as a game would.
set -eux
source=$(readlink -f -- "$(dirname "$(readlink -f -- "$0")")/../..")
# shellcheck source=tests/packaging/fixtures.sh
. "$source/tests/packaging/fixtures.sh"

export PKG_CONFIG_LIBDIR="$work/prefix/lib/pkgconfig" LD_LIBRARY_PATH="$work/prefix/lib"
unset PKG_CONFIG_PATH
meson setup build "$source" --prefix "$work/prefix" --libdir lib -Ddefault_library=both \
    -Ddemo=disabled -Dtests=disabled
meson install -C build

# It needs only libc, and exports exactly what the header declares.
if [ "$(uname)" = Darwin ]; then
    otool -L prefix/lib/libbroadphase.dylib | sed 1d >needed
    grep 'libbroadphase\.1\.dylib' needed
    test "$(grep -Evc 'libbroadphase|libSystem' needed)" = 0
    nm -gU prefix/lib/libbroadphase.dylib | awk '{ print substr($3, 2) }' | sort >exported
else
    readelf -d prefix/lib/libbroadphase.so >dynamic
    grep 'SONAME.*libbroadphase\.so\.1\]' dynamic
    test "$(grep NEEDED dynamic | grep -vc 'libc\.so')" = 0
    nm -D --defined-only prefix/lib/libbroadphase.so | awk '{ print $3 }' | sort >exported
fi
grep '^BP_API' prefix/include/broadphase.h | grep -o 'bp_[a-z_]*(' | tr -d '(' | sort | cmp - exported
expect_only_own_names prefix/lib/libbroadphase.a
expect_no_abort prefix/lib/libbroadphase.a

# Flags that would break it are refused, with the remedy.
for flag in -ffast-math -ffinite-math-only; do
    if cc $flag -fsyntax-only -I"$source/src/broadphase/include" "$source/src/broadphase/core/walk.c" 2>refusal; then
        exit 1
    fi
    grep 'compile its files with -fno-fast-math' refusal
done

strict='-pedantic -Wall -Wextra -Wconversion -Werror'
flags=$(pkg-config --cflags --libs broadphase)

# shellcheck disable=SC2086
{
    for example in $(seq "$(grep -c '^```c$' "$source/docs/library.md")"); do
        block c $example >example$example.c
        cc -std=c99 $strict example$example.c $flags -o example$example
        ./example$example >output
        block text $example >expected
        diff expected output
    done
    test "$(wc -l <example1.c)" -le 15
    c++ -std=c++11 $strict -x c++ example1.c $flags -o from_cpp
    ./from_cpp
    cc example1.c -Iprefix/include prefix/lib/libbroadphase.a -o static
    ./static

    # A program built against the first release's header, run against today's library.
    cc -std=c99 $strict -I"$source/tests/packaging/v1" "$source/tests/packaging/v1/client.c" \
        -Lprefix/lib -lbroadphase -o old_client
    ./old_client
    # Its source still compiles, too.
    cp "$source/tests/packaging/v1/client.c" .
    cc -std=c99 $strict client.c $flags -o rebuilt_client
    ./rebuilt_client
}
