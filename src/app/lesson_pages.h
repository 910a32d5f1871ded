/* The lesson's pages. docs/tour.md has the same words, and a test holds it to them. */
#ifndef LESSON_PAGES_H
#define LESSON_PAGES_H

#include "tool.h"

enum { MAX_PAGE_BOXES = 8 };

/* The world of a page that has boxes of its own. */
#define PAGE_WORLD ((bp_box){0, 0, 800, 480})

/* What a page watches. */
typedef enum gauge {
    GAUGE_BOXES,
    GAUGE_PAIRS,
    GAUGE_CHECKS,
    GAUGE_MISSED_PAIRS,
    GAUGE_CELLS_OF_INSPECTED,
    GAUGE_DEPTH,
    GAUGE_SHARE_OF_BRUTE, /* in per cent */
    GAUGE_REPLAYED_PAIRS,
    GAUGE_FOUND_BY_QUERY,
    GAUGE_RACING_TUNED /* 1 when the race is open and the tuned method is chosen */
} gauge;

typedef struct page {
    const char *title;
    const char *text;   /* the one thing that it says */
    const char *task;   /* the one action that it asks for */
    const char *result; /* shown once that is done */

    const char *method;
    bp_options options;
    const char *scene; /* with `box_count` boxes; NULL for `boxes` */
    size_t box_count;
    bp_box boxes[MAX_PAGE_BOXES];
    const tool *mode;
    uint32_t inspected; /* a box's number plus one; 0 for none */

    /* The task is done when the gauge is from `least` to `most`; 0 there is no limit. */
    gauge watched;
    uint64_t least, most;
} page;

/* NULL past the last. */
const page *page_at(size_t index);
size_t page_count(void);

#endif
