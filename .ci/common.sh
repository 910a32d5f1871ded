# shellcheck shell=bash disable=SC2034
# What .ci/run and .ci/release share. It is sourced from the top of the project.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

strict='-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes'
system_flags=(-std=c11 -D_XOPEN_SOURCE=700 '-DBP_VERSION="1"')

step() { printf '\n== %s (at %d s)\n' "$*" "$SECONDS"; }
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

install_packages() {
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# setup NAME [OPTIONS] configures the build $work/NAME. compile and check take the same NAME.
setup() {
    meson setup "$work/$1" "${@:2}" >"$work/log" || { cat "$work/log"; false; }
}
compile() {
    ninja -C "$work/$1" "${@:2}" >"$work/log" || { cat "$work/log"; false; }
}
check() {
    meson test -C "$work/$1" --print-errorlogs "${@:2}" | grep -v '^\['
}

# include_flags NAME prints -I for each folder of sources, and of that build's generated files.
include_flags() {
    find src tests/support "$work/$1/src" -type d ! -name windows ! -name '*.p' -printf '-I%p\n'
}

# tidy FLAGS runs clang-tidy on the files that are listed on standard input.
tidy() {
    xargs -P "$(nproc)" -I{} clang-tidy --quiet {} -- "$@" 2>&1 |
        { grep -v 'warnings\? generated' || true; }
}

# tidy_all NAME [FLAGS] runs it on every C file, including those that no one build compiles.
tidy_all() {
    local includes libraries
    mapfile -t includes < <(include_flags "$1")
    read -ra libraries <<<"$(pkg-config --cflags-only-I sdl2 SDL2_ttf libpng | sed 's/-I/-isystem/g')"
    set -- "${@:2}" "${system_flags[@]}" "${includes[@]}"
    git ls-files '*.c' ':!*/windows_*' ':!src/platform/web' | tidy "$@" -DPRINTF_STYLE=printf "${libraries[@]}"
    git ls-files '*/windows_*.c' |
        tidy "$@" -DPRINTF_STYLE=__MINGW_PRINTF_FORMAT -Isrc/base/windows --target=x86_64-w64-mingw32
    git ls-files '*_neon.c' | tidy "$@" -isystem/usr/aarch64-linux-gnu/include --target=aarch64-linux-gnu
}
