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

setup_asan() {
    setup asan -Db_sanitize=address,undefined -Dasserts=true -Doptimization=1 \
        -Dc_args='-g1 -fsanitize=float-cast-overflow -fno-sanitize-recover=all'
}

# setup_tsan [OPTIONS]
setup_tsan() {
    setup tsan -Db_sanitize=thread -Doptimization=1 -Dc_args=-g1 "$@"
}

# run_tsan PROGRAM [ARGS]. Its runtime cannot cope with as much address randomisation as recent kernels have.
run_tsan() {
    setarch -R "$work/tsan/$1" "${@:2}"
}

# include_flags BUILD prints -I for each folder of sources, and of that build's generated files.
include_flags() {
    find src tests/support "$1/src" -name node_modules -prune -o -type d ! -name windows ! -name '*.p' -printf '-I%p\n'
    echo "-I$1/tests"
}

# tidy FLAGS runs clang-tidy on the files that are listed on standard input.
tidy() {
    xargs -r -P "$(nproc)" -I{} clang-tidy --quiet {} -- "$@" 2>&1 |
        { grep -v 'warnings\? generated' || true; }
}

# select_files OPTIONS is grep, but finding nothing is no failure.
select_files() {
    grep "$@" || [ $? = 1 ]
}

# tidy_native BUILD [FLAGS] runs it on the files that are listed on standard input, each for the system
# that it is written for. Those of the web page need Emscripten's headers, and are left to .ci/release.
tidy_native() {
    local files includes libraries
    files=$(select_files -v '^src/platform/web/')
    mapfile -t includes < <(include_flags "$1")
    read -ra libraries <<<"$(pkg-config --cflags-only-I sdl2 SDL2_ttf libpng | sed 's/-I/-isystem/g')"
    set -- "${@:2}" "${system_flags[@]}" "${includes[@]}"
    select_files -v '/windows_' <<<"$files" | tidy "$@" -DPRINTF_STYLE=printf "${libraries[@]}"
    select_files '/windows_' <<<"$files" |
        tidy "$@" -DPRINTF_STYLE=__MINGW_PRINTF_FORMAT -Isrc/base/windows --target=x86_64-w64-mingw32
    select_files '_neon\.c$' <<<"$files" |
        tidy "$@" -isystem/usr/aarch64-linux-gnu/include --target=aarch64-linux-gnu
}
