/* The lesson's pages. docs/tour.md has the same words, and a test holds it to them. */
#ifndef LESSON_PAGES_H
#define LESSON_PAGES_H

#include "lesson_facts.h"

enum { MAX_PAGE_BOXES = 16 };

/* Boxes that are placed by hand, in a world that starts at 0, 0. */
typedef struct page_layout {
    float width, height;
    size_t count;
    bp_box boxes[MAX_PAGE_BOXES];
} page_layout;

/* The text, the hint and the result may name facts; see fill_in_facts. */
typedef struct page {
    const char *title, *text;
    const char *task;   /* the one action that it asks for; NULL on the last page */
    const char *hint;   /* shown once the student has done something else */
    const char *result; /* shown while the task is done */
    fact figure;        /* shown large */

    /* The task is done while this fact is at least `least` and under `below`, where 0 is no limit,
     * and exactly `boxes_to_draw` boxes have been added. */
    fact goal;
    uint64_t least, below;
    size_t boxes_to_draw;

    const char *method;
    bp_options options;
    const page_layout *layout; /* if NULL, the page shows `scene` */
    scene_options scene;
    const tool *mode;  /* may be NULL */
    const char *label; /* if not NULL, box 0 has a dot and these words */

    /* The page's controls. Any may be left out. */
    const setting_info *slider; /* it offers the setting's first `slider_values` values */
    size_t slider_values;
    const char *other_method; /* a button for it stands beside one for `method` */
} page;

/* NULL past the last. */
const page *page_at(size_t index);
size_t page_count(void);

#endif
