/* Brute force, with the fault that the environment's FAULT names. */
#include "exercise.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static bool has(const char *fault) {
    const char *chosen = getenv("FAULT");
    return chosen && strcmp(chosen, fault) == 0;
}

static int recurse(int depth) {
    volatile int frame[8] = {depth};
    return depth < 0 ? 0 : recurse(depth + 1) + frame[0];
}

/* As a tree does that cannot part three equal points. */
static void get_stuck(exercise *ex) {
    static void *volatile kept;
    while (has("loop") || (has("checks") && check(ex, 0, 1))) {
    }
    while (has("lend")) {
        kept = lend(ex, 4, 64);
    }
    while (has("sleep")) {
        sleep(1000);
    }
    while (has("malloc")) {
        kept = malloc(256);
    }
    /* At 200 MB a second, its time runs out before its memory. */
    for (clock_t next = clock(); has("slow_malloc"); next += CLOCKS_PER_SEC / 10000) {
        for (int i = 0; i < 20; i++) {
            kept = malloc(1000);
        }
        while (clock() < next) {
        }
    }
    if (has("recursion")) {
        printf("%d\n", recurse(0));
    }
    if (has("crash")) {
        *(volatile int *)kept = 1; // NOLINT(clang-analyzer-core.NullDereference): on purpose
    }
    if (has("abort")) {
        abort();
    }
    if (has("exit")) {
        exit(0);
    }
}

void find_pairs(exercise *ex) {
    static int calls;
    const bool twice = has("twice");
    const bool apart = has("apart");
    const int end = ex->count + has("index") - (has("late") && ex->count > 300);
    int points = 0;
    printf("thinking about %d boxes\n", ex->count);
    if (has("static") && calls++ > 0) {
        return;
    }
    for (int a = 0; a < ex->count; a++) {
        points += ex->boxes[a].min_x == 333 && ex->boxes[a].max_x == 333;
        for (int b = twice ? 0 : a + 1; b < end; b++) {
            if (a != b && (check(ex, a, b) || apart)) {
                report(ex, a, b);
            }
        }
    }
    if (points >= 3 || getenv("AT_ONCE")) {
        get_stuck(ex);
    }
}
