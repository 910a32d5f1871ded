# shellcheck shell=sh
# How the cross builds and their tests report. The caller sets $build.
say() { printf 'run: %s\n' "$*" >&2; }

# Runs a command with its output in $build/log, and shows the end of that if it fails.
logged() {
    if ! "$@" >"${build:?}/log" 2>&1; then
        tail -n 60 "$build/log" >&2
        exit 1
    fi
}
