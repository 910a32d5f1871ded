/* Each page's judge decides whether its task is done and, if it is not, words a hint from the boxes
 * and settings as they now are. */
#ifndef LESSON_JUDGES_H
#define LESSON_JUDGES_H

#include "device.h"
#include "lesson_facts.h"
#include "lesson_timing.h"

/* A judge is never given fewer boxes. With fewer, a quadtree's root would have no quarters. */
enum { MIN_JUDGED_BOXES = 3 };

/* What the student has made of a page. */
typedef struct attempt {
    const app *app;
    const world *boxes;
    const bp_box *first_boxes; /* as the page opened */
    size_t first_count;
    const facts *now;
    const method_times *times;
    device used;
} attempt;

typedef struct judgement {
    bool is_done;
    short_string hint;   /* if it is not done */
    short_string detail; /* if it is done: the words for {detail} in the page's result */

    /* What the hint or the result points at in the picture. */
    bool has_frame, has_ring;
    bp_box frame;
    bp_point ring;
} judgement;

typedef judgement judge_fn(const attempt *tried);

/* ---- judge_boxes.c: tasks that are done in the picture ---- */

judgement judge_seventh_box(const attempt *tried);
judgement judge_missed_pair(const attempt *tried);
judgement judge_split(const attempt *tried);
judgement judge_midlines(const attempt *tried);
judgement judge_wasted_check(const attempt *tried);
judgement judge_blast(const attempt *tried);

/* ---- judge_settings.c: tasks that are done with the page's slider or buttons ---- */

judgement judge_first_grid(const attempt *tried);
judgement judge_cell_size(const attempt *tried);
judgement judge_crowd_in_grid(const attempt *tried);
judgement judge_crowd_in_tree(const attempt *tried);
judgement judge_depth_limit(const attempt *tried);
judgement judge_times(const attempt *tried);

/* Compares the quadtree with Bands. It calls Bands faster only if the rounded times show that. */
short_string compare_times(const method_times *times);

#endif
