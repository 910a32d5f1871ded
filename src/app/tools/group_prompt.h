/* A dialog for a box file with a column, such as `frame`, that may divide its rows into groups. It
 * asks whether each group is a scene of its own. */
#ifndef GROUP_PROMPT_H
#define GROUP_PROMPT_H

#include "app.h"

/* The file that is being asked about, or NULL. */
const world *file_in_question(const app *self);

#endif
