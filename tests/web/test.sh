#!/bin/sh
# test.sh FOLDER BROWSER... tests the page that src/platform/web/build.sh has built in FOLDER.
set -eu
source=$(readlink -f -- "$(dirname "$(readlink -f -- "$0")")/../..")
build=$1
shift
# shellcheck source=src/platform/build_log.sh
. "$source/src/platform/build_log.sh"
export NODE_PATH=/usr/share/nodejs

say "checking the page's script with tsc and ESLint"
logged npm --prefix "$source/src/platform/web" run check
(
    cd "$source"
    tools=src/platform/web/node_modules/.bin
    logged $tools/tsc --project tests/mutation
    logged $tools/eslint --max-warnings 0 --config src/platform/web/eslint.config.js tests/mutation/search.ts
)

say "marking the JavaScript answers, and a sample of their mutants"
logged "$source/tests/mutation/test_js_answers.py"
logged "$source/tests/mutation/test_mutants.py" --language js --sample 3

say "testing the library's WebAssembly build"
logged meson test -C "$build/program" --print-errorlogs --suite library
grep '^Ok:' "$build/log"

export PAGE="$build/broadphase.html" FAILURES="$build/screenshot-failures"

say "testing the marks of JavaScript under Node.js"
/usr/bin/python3 -B "$source/tests/web/javascript_marks.py"

# test_in BROWSER [COMMAND] runs the tests, perhaps under a command.
test_in() {
    browser=$1
    shift
    say "testing the page in $browser"
    BROWSER=$browser "$@" /usr/bin/python3 -B -m unittest discover --start-directory "$source/tests/web"
}

for name; do
    if [ "$name" = chromium ]; then
        test_in chromium
    else
        test_in "$name" env -u WAYLAND_DISPLAY xvfb-run --auto-servernum --server-args='-screen 0 1600x1000x24'
    fi
done
