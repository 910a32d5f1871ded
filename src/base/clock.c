#include "clock.h"

#include "os.h"

#include <math.h>
#include <time.h>

double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

/* Waits for the clock to change, and returns by how much it did. */
static double measure_tick(void) {
    const double start = now_ms();
    double now = start;
    while (now == start) {
        now = now_ms();
    }
    return now - start;
}

/* Browsers coarsen their clocks, to 0.1 ms, 1 ms or a whole frame. The tick is measured several
 * times and the smallest result is kept, because an interrupted measurement comes out too long. */
double clock_tick_ms(void) {
    enum { TRIES = 5 };
    static double tick;
    if (is_web_page && tick == 0) {
        tick = INFINITY;
        for (int i = 0; i < TRIES; i++) {
            tick = fmin(tick, measure_tick());
        }
    }
    return tick;
}
