/* A starting file in JavaScript that does not guide the student step by step. It has only a comment
 * that says what is asked, and an empty findPairs. */
#ifndef BARE_JS_H
#define BARE_JS_H

#include "array.h"
#include "task.h"

/* Adds the file to `text`. `goal` is a task that has a js_skeleton, or NULL for a file that only
 * has to be exact. False if memory runs out. */
bool write_bare_js(const task *goal, text_buffer *text);

#endif
