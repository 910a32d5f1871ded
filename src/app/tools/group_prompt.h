/* Asks whether a file with a column such as `frame` is one scene or many. */
#ifndef GROUP_PROMPT_H
#define GROUP_PROMPT_H

#include "lab.h"

typedef struct group_prompt {
    world loaded;
    short_string name;
} group_prompt;

/* Takes over `loaded`, and shows it once the user has answered. */
void ask_about_groups(lab *state, const world *loaded, const char *path);

#endif
