#!/bin/sh
# The library built by TinyCC, which has no vectors, no atomics and none of GCC's builtins.
set -eu
source=$(readlink -f -- "$(dirname "$(readlink -f -- "$0")")/../..")
# shellcheck source=tests/packaging/fixtures.sh
. "$source/tests/packaging/fixtures.sh"

python3 "$source/src/broadphase/packaging/single.py" .
tcc -Wall -Werror -c broadphase.c
run_library_tests determinism broadphase.o "$(tcc -print-search-dirs | grep 'libtcc1\.a')" -z noexecstack

cat >threads.c <<'C'
#include "broadphase.h"
static void run(void *user, bp_task_fn *task, void *context, uint32_t count) {}
int main(void) {
    bp_options options = {sizeof options, .threads = 2, .parallel_for = run};
    bp_detector *detector;
    return bp_create(&options, &detector) != BP_ERROR_UNSUPPORTED;
}
C
tcc threads.c broadphase.o -lm -o threads
./threads
