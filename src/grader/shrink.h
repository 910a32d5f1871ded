/* Cutting a failing input down to the boxes that matter. */
#ifndef SHRINK_H
#define SHRINK_H

#include "test_run.h"

/* `failed` is a run on `boxes`, which hold nothing but boxes and bounds. Removes boxes for as
 * long as the same kind of mistake remains, and leaves `failed` describing those that are left.
 * True if every box left is needed; false if it gave up, which it does after a fixed amount of
 * work.
 */
bool shrink(test_run *failed, world *boxes);

#endif
