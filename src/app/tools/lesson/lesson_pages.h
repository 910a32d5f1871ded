/* The lesson's pages. docs/tour.md has the same text, and a test checks that the two agree. */
#ifndef LESSON_PAGES_H
#define LESSON_PAGES_H

#include "lesson_judges.h"

enum { MAX_PAGE_BOXES = 16 };

/* Two pages show a crowd of small boxes. The crowd is the first CROWD_BOXES boxes. */
enum { CROWD_BOXES = 8 };

/* Boxes that are placed by hand, in a world that starts at 0, 0. */
typedef struct page_layout {
    float width, height;
    size_t count;
    bp_box boxes[MAX_PAGE_BOXES];
} page_layout;

/* The text and the result may name facts; see fill_in_facts. */
typedef struct page {
    const char *title, *text;
    device_text task;   /* the one action that it asks for; NULL on the last page */
    const char *result; /* shown while the task is done */
    fact figure;        /* the fact that the panel shows as a large number */
    bool hides_numbers; /* the boxes are not numbered, as numbers would cover the lines */
    bool has_points;    /* the first boxes have no size, so a ring marks their place */

    judge_fn *judge; /* NULL on the last page */

    const char *method;
    bp_options options;
    const page_layout *layout; /* if NULL, the page shows `scene` */
    scene_options scene;
    const tool *mode; /* the tool that opens with the page, or NULL */

    /* The page's controls. Any may be left out. */
    const setting_info *slider; /* it offers the setting's first `slider_values` values */
    size_t slider_values;
    const char *other_method; /* if not NULL, two buttons switch between `method` and this method */
} page;

/* Returns NULL if `index` is past the last page. */
const page *page_at(size_t index);
size_t page_count(void);

#endif
