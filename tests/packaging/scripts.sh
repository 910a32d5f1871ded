#!/bin/sh
# Each script finds the project when it is reached through a link, or with CDPATH set; and ./run
# names what is missing in each system's words.
set -eu
source=$(readlink -f -- "$(dirname "$(readlink -f -- "$0")")/../..")
work=$(readlink -f -- "$(mktemp -d)")
trap 'rm -rf "$work"' EXIT
cd "$work"

# The scripts are copied, and the first tool that each one calls only reports and fails.
project="$work/a project"
mkdir bin links
for tree in "$project" "decoy/a project"; do
    mkdir -p "$tree/.ci" "$tree/docs/images" "$tree/tests/packaging"
done
cat >bin/report <<'TOOL'
#!/bin/sh
echo "in $(pwd -P): $* ."
exit 1
TOOL
printf '#!/bin/sh\n' >bin/present
chmod +x bin/*
for tool in meson git; do ln -s report bin/$tool; done
for tool in cc c++ ninja pkg-config dpkg-architecture Xvfb xdotool setxkbmap xprop cmake; do ln -s present bin/$tool; done

# check SCRIPT EXPECTED [ARGS]
check() {
    script=$1 expected=$2
    shift 2
    cp "$source/$script" "$project/$script"
    chmod +x "$project/$script"
    ln -sf "../a project/$script" links/first
    ln -sf first links/second
    for path in "a project/$script" links/second; do
        for search in '' . "$work/decoy"; do
            CDPATH=$search PATH="$work/bin:$PATH" "$path" "$@" >said 2>&1 || true
            if ! grep -qF -- "$expected" said; then
                echo "$script, run as $path with CDPATH=$search, did not say '$expected':"
                cat said
                exit 1
            fi
        done
    done
}

check run "setup $project/build $project -"
cp "$source/.ci/common.sh" "$project/.ci"
check .ci/run "setup $project/build $project -"
check docs/pictures.sh "in $project/docs/images:" report
cp "$source/tests/packaging/fixtures.sh" "$project/tests/packaging"
check tests/packaging/library.sh "setup build $project -"
check tests/packaging/install.sh "file://$project clone"

# expect_advice MANAGER ADVICE runs it on a system with that package manager, a compiler and no more.
expect_advice() {
    mkdir "$1"
    for tool in awk cat dirname readlink; do ln -s "$(command -v $tool)" "$1"; done
    for tool in cc uname "$1"; do ln -s ../bin/present "$1/$tool"; done
    if PATH="$work/$1" "$project/run" 2>said || ! grep -qxF -- "run: $2" said; then
        echo "with $1, run did not say '$2':"
        cat said
        exit 1
    fi
}

expect_advice brew 'please run: brew install meson ninja pkgconf sdl2 sdl2_ttf libpng'
expect_advice dnf 'please run: sudo dnf install meson ninja-build pkgconf SDL2-devel SDL2_ttf-devel libpng-devel'
expect_advice pacman 'please run: sudo pacman -S meson ninja pkgconf sdl2-compat sdl2_ttf libpng'
expect_advice zypper "please install your system's equivalents of these Debian packages: meson ninja-build pkg-config libsdl2-dev libsdl2-ttf-dev libpng-dev"
export MINGW_PACKAGE_PREFIX=w64
expect_advice msys 'please run: pacman -S w64-meson w64-ninja w64-pkgconf w64-SDL2 w64-SDL2_ttf w64-libpng'
