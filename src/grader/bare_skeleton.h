/* A starting file in C, for homework, that does not guide the student step by step. It has only a
 * comment that says what is asked, and an empty find_pairs. */
#ifndef BARE_SKELETON_H
#define BARE_SKELETON_H

#include "task.h"

/* Fails if the file exists. */
bool write_bare_skeleton(const task *self, const char *path, message *error);

#endif
