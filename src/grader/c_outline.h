/* What finding the cause needs from a file in C: its outline, and a build with the answer in it. */
#ifndef C_OUTLINE_H
#define C_OUTLINE_H

#include "array.h"
#include "outline.h"
#include "task.h"

outline outline_c_source(const task *of, const char *source);

/* Appends the source, changed so that exercise_run.answered chooses between the student's version
 * of each function and the answer's. The student's lines keep their numbers. The source must have
 * an outline. False when memory runs out. */
bool mix_with_answer(const task *of, const char *source, text_buffer *mixed);

#endif
