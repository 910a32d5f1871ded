/* Making a link to what is on show, and opening one. */
#ifndef LINKS_H
#define LINKS_H

#include "views.h"

typedef enum link_purpose {
    /* The next three make a link that shows exactly what is on screen, or else make_link fails. */
    LINK_TO_COPY,
    LINK_FOR_FIGURE, /* for embedding: opens as a figure, in the current theme */
    LINK_FOR_FULL,   /* for a figure's "Open in full": opens the whole demo */

    /* The next three accept an inexact link. If the scene has run for too many steps, the link
     * starts at step 0. If the boxes do not fit, make_link returns false but still appends the link
     * without them, and opening that link says that they are missing. */
    LINK_FOR_ADDRESS,
    LINK_FOR_STORAGE, /* for the browser's storage, which allows more boxes */
    /* Like LINK_FOR_STORAGE, but always of the user's document, even while a guide is on show. */
    LINK_TO_USER_BOXES
} link_purpose;

/* Appends the link to `text`. False, with the reason, if no link gives the same picture. */
bool make_link(const app *self, link_purpose purpose, text_buffer *text, message *error);

/* Shows what a link describes, or else changes nothing and says why. A link that names only a
 * guide's page leaves the user's own document as it is. */
bool open_link(app *self, const char *text);

/* Shows a link that was made for storage. If `is_unsaved`, its edits count as not yet saved. For a
 * damaged link this returns false, and shows no notice. */
bool restore_link(app *self, const char *text, bool is_unsaved);

#endif
