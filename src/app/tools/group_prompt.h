/* Asks whether a file with a column such as `frame` is one scene or many. */
#ifndef GROUP_PROMPT_H
#define GROUP_PROMPT_H

#include "app.h"

/* The file that is being asked about, or NULL. */
const world *file_in_question(const app *self);

#endif
