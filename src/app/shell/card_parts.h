/* The parts of a card, for card.c. Each adds rows to the open panel. */
#ifndef CARD_PARTS_H
#define CARD_PARTS_H

#include "card.h"

/* The second card's controls end in "-2". */
short_string name_on_card(const char *name, size_t index);

/* card_figures.c */
void add_card_title(app *self, size_t index);
void add_checks_figure(app *self, size_t index);
void add_share_of_brute_force(app *self, const pane *shown);
void add_times(app *self, const pane *shown);

/* card_controls.c */
void add_card_controls(app *self, size_t index);

#endif
