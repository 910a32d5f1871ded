/* The text of a pass as a screen reader needs it: whole labels and paragraphs, and not the wrapped
 * or shortened lines that are drawn. ui_label and ui_paragraph record their own text. reading.h
 * puts it in order among the controls. */
#ifndef PASSAGES_H
#define PASSAGES_H

#include <stdbool.h>
#include <stddef.h>

/* Passages past the limit are left out, as shapes are in a draw list. */
enum { MAX_PASSAGES = 512, MAX_ANNOUNCEMENTS = 32 };

typedef enum passage_kind {
    PASSAGE_LABEL, /* it is read together with the labels beside it */
    PASSAGE_PARAGRAPH,
    PASSAGE_HEADING
} passage_kind;

typedef struct passage {
    passage_kind kind;
    const char *text;
    size_t first_shape, end_shape; /* the shapes of the draw list that show it */
    size_t panel;                  /* an index in ui.panels */
    size_t controls_before;        /* how many controls the pass had added before it */
} passage;

typedef struct announcement {
    const char *topic, *text;
    bool is_error;
} announcement;

/* The strings that a passage_list points to last until the next pass. */
typedef struct passage_list {
    passage of[MAX_PASSAGES];
    size_t count;
    int depth;          /* how many passages have begun and not ended */
    size_t first_shape; /* of the outermost of those */
    announcement announcements[MAX_ANNOUNCEMENTS];
    size_t announcement_count;
} passage_list;

struct ui;

/* Whatever is drawn between these two calls is read as `text`, and the labels in it are not read.
 * Empty text hides it from a screen reader, which suits the numbers along an axis. */
void ui_begin_passage(struct ui *self);
void ui_end_passage(struct ui *self, passage_kind kind, const char *text);

/* Makes the last label or paragraph a heading. */
void ui_mark_heading(struct ui *self);

/* Offers text for a screen reader to say unasked, such as a result or a hint. Call it in every pass
 * for as long as the text holds. It is said when its topic first appears, and again if it has
 * changed after the user has done something. So a figure that changes by itself is not repeated. */
void ui_announce(struct ui *self, const char *topic, const char *text);

/* Like ui_announce, but the text interrupts whatever the screen reader is saying. */
void ui_announce_error(struct ui *self, const char *topic, const char *text);

#endif
