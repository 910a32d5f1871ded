/* Why a case fails. The boxes are changed in one way at a time and tried again, and only what those
 * experiments showed is claimed. */
#ifndef DIAGNOSIS_H
#define DIAGNOSIS_H

#include "cell_tree.h"
#include "test_run.h"

enum { MAX_SENTENCES = 3 }; /* the most that a diagnosis's `detail` may hold */

/* Starts zeroed. */
typedef struct diagnosis {
    mistake kind;
    short_string headline;
    message detail;          /* whole sentences; may be empty */
    int line;                /* in the student's file; 0 if none is known */
    world boxes;             /* the fewest that were found to fail */
    size_t boxes_at_first;   /* their number before any was removed */
    bool is_minimal;         /* the mistake goes if any one box is removed */
    bp_pair pair;            /* if the mistake is a wrong pair */
    uint32_t named_boxes[2]; /* those that a diagnosis of the method names */
    size_t named_count;
    cell_tree cells;      /* the cells that the plug-in drew for those boxes */
    bp_options options;   /* the options that the plug-in ran with */
    short_string setting; /* the options that it read, as in "32x18 cells"; may be empty */
} diagnosis;

/* Fills in the diagnosis of a failed run: it removes the boxes that the failure does not need,
 * describes the mistake, and experiments to find the cause. It takes ownership of `boxes`, on which
 * the run failed, and leaves *boxes zeroed. */
void diagnose(diagnosis *self, test_run failed, world *boxes);

/* Fills in only the words, the line and the named boxes. This is for a run that failed while its
 * events, such as drawing and narration, were being watched. Set failed->on_event to NULL before
 * calling it. */
void describe_watched_mistake(diagnosis *self, const test_run *failed);

/* Records that the diagnosis names this box, so that the picture can number it. */
void name_box(diagnosis *self, uint32_t box);

/* The place just after the full stop or question mark of the first sentence. */
const char *end_of_sentence(const char *text);

/* Adds a sentence to the detail, unless that has MAX_SENTENCES already. */
PRINTF_LIKE(2, 3) void add_sentence(diagnosis *self, const char *format, ...);

void diagnosis_free(diagnosis *self);

#endif
