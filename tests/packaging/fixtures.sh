# shellcheck shell=sh
# What the tests of packaging share. It is sourced with $source set, and enters a scratch folder.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit

# block LANGUAGE N prints the Nth such block of docs/library.md, and fails if there is none.
block() {
    awk -v fence="\`\`\`$1" -v wanted="$2" \
        '/^```$/ { inside = 0 } inside { print } $0 == fence { inside = ++seen == wanted }
        END { exit seen < wanted }' \
        "${source:?}/docs/library.md"
}

# Runs a build of that page's first example.
expect_first_example() {
    "$@" >"$work/output"
    block text 1 >"$work/expected"
    diff "$work/expected" "$work/output"
}

# Every name that an object file or archive defines for others starts with bp_.
expect_only_own_names() {
    nm -g "$1" >"$work/names"
    grep -q bp_create "$work/names"
    awk 'NF == 3 && $2 != "U" && $3 !~ /^_?bp_/ { print; found = 1 } END { exit found }' "$work/names"
}

# An object file or library calls nothing that ends the program, so its asserts are off.
expect_no_abort() {
    nm -u "$1" >"$work/needed_names"
    grep -q malloc "$work/needed_names"
    if grep -Ei 'abort|assert|exit' "$work/needed_names"; then
        return 1
    fi
}

# copy_project FOLDER copies what a game needs of the project there.
copy_project() {
    mkdir -p "$1"
    tar -C "$source" --exclude node_modules -cf - CMakeLists.txt LICENSE meson.build meson_options.txt run src |
        tar -C "$1" -xf - --no-same-owner
}

# Makes $work/origin a git repository of the files as they are now, committed or not.
make_origin() {
    copy_project origin
    git -C origin init -q
    git -C origin add .
    git -C origin -c user.name=test -c user.email=test@invalid -c commit.gpgsign=false commit -qm test
    git -C origin branch -M main
}

# run_library_tests PATTERN OBJECTS runs some of the library's tests against another build of it.
run_library_tests() {
    pattern=$1
    shift
    objects=$*
    set -- -O2 -std=c11 -ffp-contract=off -D_XOPEN_SOURCE=700 -D_DARWIN_C_SOURCE -DPRINTF_STYLE=printf \
        -I"$source/src/broadphase/include" -I"$source/src/base" -I"$source/src/scene" \
        -I"$source/src/broadphase/core" -I"$source/src/broadphase/kernels" \
        -I"$source/src/broadphase/world" -I"$source/tests/support" -Isupport
    mkdir support
    "$source/tests/library/extract_recipe.py" "$source/docs/library.md" \
        'Rollback and late joiners with a world' >support/world_recipe.h
    for file in "$source"/tests/support/*.c "$source"/src/scene/*.c "$source"/src/base/*.c; do
        case ${file##*/} in
        embed.c | posix_* | windows_*) ;;
        *) (cd support && cc -c "$@" "$file") ;;
        esac
    done
    ar rcs support.a support/*.o
    # shellcheck disable=SC2046,SC2086
    for test in "$source"/tests/library/test_$pattern.c; do
        cc "$@" "$test" support.a $objects $(pkg-config --cflags --libs cmocka) -pthread -lm -o test
        ./test
    done
}

# Meson skips a test that exits with 77.
skip_without() {
    for tool; do
        command -v "$tool" >/dev/null || exit 77
    done
}
