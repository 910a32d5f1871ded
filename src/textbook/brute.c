/* Brute force: check every box against every later box.
 *
 * Cost: n(n-1)/2 checks, and nothing to build.
 * Defeated by: any layout with more than a few dozen boxes. */
#include "exercise.h"

void find_pairs(exercise *ex) {
    for (int a = 0; a < ex->count; a++) {
        narrate(ex, a, "box %d meets every box after it", a);
        for (int b = a + 1; b < ex->count; b++) {
            if (check(ex, a, b)) {
                report(ex, a, b);
            }
        }
    }
}
