/* Looks for boxes and settings on which the find_pairs that it is linked with differs from a plain
 * loop. It exits with 0 only if it finds none. It shares no code with the grader. */
#include "exercise.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { TRIALS = 3000, MAX_BOXES = 48, MEMORY_BYTES = 16 << 20, CPU_SECONDS = 2 };

static int trial;
static int reports[MAX_BOXES][MAX_BOXES];
static max_align_t memory[MEMORY_BYTES / sizeof(max_align_t)];
static size_t units_lent;

static _Noreturn void found(const char *what) {
    printf("trial %d: %s\n", trial, what);
    exit(EXIT_FAILURE);
}

/* ---- The calls ---- */

static bool meet(box a, box b) {
    return a.min_x <= b.max_x && a.max_x >= b.min_x && a.min_y <= b.max_y && a.max_y >= b.min_y;
}

static void require_box(const exercise *ex, int index) {
    if (index < 0 || index >= ex->count) {
        found("no such box");
    }
}

bool check(exercise *ex, int a, int b) {
    require_box(ex, a);
    require_box(ex, b);
    return meet(ex->boxes[a], ex->boxes[b]);
}

void report(exercise *ex, int a, int b) {
    require_box(ex, a);
    require_box(ex, b);
    reports[a][b]++;
}

void *lend(exercise *ex, size_t count, size_t size) {
    (void)ex;
    const size_t units = count * size / sizeof *memory + 1;
    if (units > sizeof memory / sizeof *memory - units_lent) {
        found("too much memory");
    }
    void *lent = memset(memory + units_lent, 0, units * sizeof *memory);
    units_lent += units;
    return lent;
}

void draw_cell(exercise *ex, box area, int depth, int boxes) {
    (void)ex;
    (void)area;
    (void)depth;
    (void)boxes;
}

void draw_sweep(exercise *ex, bool along_y, float at) {
    (void)ex;
    (void)along_y;
    (void)at;
}

void narrate(exercise *ex, int about, const char *format, ...) {
    (void)ex;
    (void)about;
    (void)format;
}

/* ---- The search ---- */

static int below(int limit) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (int)((state >> 33) % (uint64_t)limit);
}

/* Each side of the world has `steps` equal parts. With few, edges often lie on each other and on
 * the borders of cells. A quarter as many again lie outside each wall. */
static void choose_interval(float from, float to, int steps, float *min, float *max) {
    const float step = (to - from) / (float)steps;
    const int first = below(steps * 3 / 2 + 1) - steps / 4;
    const int length = below(below(4) == 0 ? steps : steps / 8 + 1);
    *min = from + step * (float)first;
    *max = from + step * (float)(first + length);
}

static exercise choose_input(box boxes[MAX_BOXES]) {
    exercise ex = {.boxes = boxes, .count = below(MAX_BOXES + 1)};
    ex.columns = 1 + below(16);
    ex.rows = 1 + below(16);
    ex.capacity = 1 + below(6);
    ex.depth = 1 + below(10);
    if (below(2)) {
        ex.world.min_x = (float)(below(2000) - 1000);
        ex.world.min_y = (float)(below(2000) - 1000);
    }
    ex.world.max_x = ex.world.min_x + (float)(1 << below(12));
    ex.world.max_y = ex.world.min_y + (float)(1 << below(12));
    const int steps = 4 << below(8);
    for (int i = 0; i < ex.count; i++) {
        box *made = &boxes[i];
        choose_interval(ex.world.min_x, ex.world.max_x, steps, &made->min_x, &made->max_x);
        choose_interval(ex.world.min_y, ex.world.max_y, steps, &made->min_y, &made->max_y);
    }
    return ex;
}

static void compare_with_plain_loop(const exercise *ex) {
    for (int a = 0; a < ex->count; a++) {
        for (int b = 0; b <= a; b++) {
            const int wanted = a != b && meet(ex->boxes[a], ex->boxes[b]);
            if (reports[a][b] + reports[b][a] != wanted) {
                found("a wrong pair");
            }
        }
    }
}

int main(void) {
    setrlimit(RLIMIT_CPU, &(struct rlimit){CPU_SECONDS, CPU_SECONDS});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    for (trial = 0; trial < TRIALS; trial++) {
        static box boxes[MAX_BOXES];
        exercise ex = choose_input(boxes);
        memset(reports, 0, sizeof reports);
        units_lent = 0;
        find_pairs(&ex);
        compare_with_plain_loop(&ex);
    }
    return EXIT_SUCCESS;
}
