/* What the first screen tells a newcomer: a sentence about the picture, and an invitation,
 * which is a button that suggests what to try first. */
#ifndef INTRODUCTION_H
#define INTRODUCTION_H

#include "app.h"

/* For a small screen. Cuts the sentence from the top of `room`, and the invitation from the
 * bottom or, in a wide window, from beside the sentence. */
void add_docked_introduction(app *self, rect *room);

/* For a large screen, until the first key or click: the sentence lies over the top of `room`, and
 * the invitation points at its button in the bar. */
void add_floating_introduction(app *self, rect room);

/* Whether the invitation is offered, which it is until the first key or click. */
bool is_inviting(const app *self);

#endif
