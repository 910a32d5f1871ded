/* The parts of a card, for card.c, small_card.c and figure.c. Each add_ function adds rows to the
 * open panel. */
#ifndef CARD_PARTS_H
#define CARD_PARTS_H

#include "card.h"

/* How far down a word goes, to stand on the baseline of a large number. */
enum { DROP_BESIDE_FIGURE = 7, DROP_BESIDE_TITLE = 4 };

/* Returns the name of a control on pane `index`'s card: `name` for the first pane, and `name`
 * followed by "-2" for the second. */
short_string name_on_card(const char *name, size_t index);

/* card.c */
void add_legend(app *self);
void add_notes(app *self, size_t index);

/* card_figures.c */
void add_card_title(app *self, size_t index);
void add_checks_figure(app *self, size_t index);
void add_share_of_brute_force(app *self, const pane *shown);
void add_share_meter(app *self, const pane *shown);
int share_meter_height(const theme *look);
/* That share in words, with no meter. Returns the rest of its row. */
rect add_comparison(app *self, const pane *shown);
void add_detection_time(app *self, const pane *shown, rect row); /* after add_comparison */
short_string describe_pairs(const pane *shown);
void add_pairs_figure(app *self, size_t index, rect row);
void add_times(app *self, const pane *shown);

/* card_controls.c */
void add_card_controls(app *self, size_t index);
void add_pane_setting(app *self, size_t index); /* adds nothing if the method has no setting */
void add_boxes_controls(app *self, bool with_size);

#endif
