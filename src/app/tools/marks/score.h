/* Which test cases a student's code passes, with none of the details. */
#ifndef SCORE_H
#define SCORE_H

#include "marks.h"

typedef struct score {
    size_t count, passed;
    mark_state of[MAX_MARKS];
} score;

score score_of(const marks *all);

/* A letter for each mark, for the web page to store. */
short_string score_as_letters(const marks *all);

/* The score has a count of 0 if the text is not one that score_as_letters could have made. */
score score_from_letters(const char *text);

#endif
