/* Making a link to what is on show, and opening one. */
#ifndef LINKS_H
#define LINKS_H

#include "views.h"

typedef enum link_purpose {
    LINK_TO_COPY,     /* it fails past a limit */
    LINK_FOR_FIGURE,  /* likewise. It has `figure`, and the theme that is on show */
    LINK_FOR_FULL,    /* likewise, and it never has `figure` */
    LINK_FOR_ADDRESS, /* past a limit it leaves out the scene's step, or says that it lacks boxes */
    LINK_FOR_STORAGE, /* likewise, with higher limits */
    LINK_TO_USER_BOXES /* the same for the user's own document, even while a guide is on show */
} link_purpose;

/* Appends the link to `text`. False, with the reason, if there is none that gives the same picture.
 */
bool make_link(const app *self, link_purpose purpose, text_buffer *text, message *error);

/* Shows what a link describes, or else changes nothing and says why. A link that names only a
 * guide's page leaves the user's own document as it is. */
bool open_link(app *self, const char *text);

/* The same for a link that was made for storage, but it says nothing if that is damaged. */
bool restore_link(app *self, const char *text, bool is_unsaved);

#endif
