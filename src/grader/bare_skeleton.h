/* A task's file for homework: what is asked, and an empty find_pairs. */
#ifndef BARE_SKELETON_H
#define BARE_SKELETON_H

#include "task.h"

/* Fails if the file exists. */
bool write_bare_skeleton(const task *self, const char *path, message *error);

#endif
