/* Cutting a failing input down to the boxes that matter. */
#ifndef SHRINK_H
#define SHRINK_H

#include "test_run.h"

/* Removes boxes for as long as the same kind of mistake remains. `failed` is a run on `boxes`, and
 * afterwards describes the run on the boxes that are left. The world must have only its boxes and
 * bounds set. Returns true if every box left is needed, and false if the search gave up, which it
 * does after a fixed amount of work. */
bool shrink(test_run *failed, world *boxes);

#endif
