# shellcheck shell=sh
# Functions that fetch and describe libraries for the cross builds. The caller sets $prefix, and
# sourcing this file leaves the caller in a new, temporary folder.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit
mkdir -p lists/partial cache "${prefix:?}/include" "$prefix/lib/pkgconfig" "$prefix/licences"

apt_sources() {
    apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

# unpack_sources PACKAGE... unpacks each in a folder of its name. The packages come from the
# system's mirrors, through temporary package lists, so the system's lists do not change.
unpack_sources() {
    # shellcheck disable=SC2016
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' | sort -u >sources.list
    apt_sources update || true
    for package; do
        apt_sources source --download-only --tar-only "$package"
        package=${package%/*}
        mkdir "$package"
        tar -xf "$(find . -maxdepth 1 -name "${package}_*.orig.tar.*" ! -name '*.asc')" -C "$package" \
            --strip-components 1
    done
    cp libsdl2/LICENSE.txt "$prefix/licences/SDL2.txt"
    cp libsdl2-ttf/LICENSE.txt "$prefix/licences/SDL2_ttf.txt"
    cp freetype/docs/FTL.TXT "$prefix/licences/FreeType.txt"
    cp libpng1.6/LICENSE "$prefix/licences/libpng.txt"
    cp giflib/COPYING "$prefix/licences/giflib.txt"
}

# describe NAME VERSION LIBS [REQUIRES] writes a pkg-config file.
describe() {
    printf 'Name: %s\nDescription: %s\nVersion: %s\nRequires: %s\nCflags: -I%s\nLibs: -L%s %s\n' \
        "$1" "$1" "$2" "${4-}" "\${pcfiledir}/../../include" "\${pcfiledir}/.." "$3" \
        >"$prefix/lib/pkgconfig/$1.pc"
}

# version_in HEADER prints the version of SDL or SDL_ttf.
version_in() {
    sed -n 's/^#define SDL_\(TTF_\)\?\(M..OR_VERSION\|PATCHLEVEL\)  *\([0-9][0-9]*\)$/\3/p' "$1" | paste -sd.
}
