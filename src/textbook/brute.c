/* Brute force: check every box against every later box.
 *
 * Cost: n(n-1)/2 checks, and nothing to build.
 * Defeated by: any layout with more than a few dozen boxes. */
#include "exercise.h"

void find_pairs(exercise *ex) {
    for (int a = 0; a < ex->count; a++) {
        narrate(ex, a,
                a + 1 < ex->count
                    ? "check box %d against every box after it"
                    : "box %d is the last, so no check is left",
                a);
        for (int b = a + 1; b < ex->count; b++) {
            if (check(ex, a, b)) {
                report(ex, a, b);
            }
        }
    }
}
