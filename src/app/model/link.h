/* A link is a view, and perhaps a drawing, as the text that follows # in an address. docs/web.md
 * states its form. */
#ifndef LINK_H
#define LINK_H

#include "view_fields.h"

typedef struct link_limits {
    size_t boxes;
    size_t characters;
    size_t unpacked_bytes;
} link_limits;

extern const link_limits limits_of_link;
/* Higher limits, for a link kept in the browser's storage. */
extern const link_limits limits_of_storage;

/* The limit of a scene's boxes times its steps. Past it, a link would take seconds to open. */
enum { MAX_BOX_STEPS = 200000000 };

bool is_step_within_limit(const view *shown);

/* Appends the link to `text`. `boxes` is NULL unless the view has a drawing. If the boxes exceed
 * `limits`, this appends the link without them and returns false. Opening such a link reports that
 * its boxes are missing. */
bool write_link(const view *shown, const world *boxes, const link_limits *limits, text_buffer *text,
                message *error);

typedef struct parsed_link {
    view_words words;
    view shown;
    bool has_boxes;
    world boxes;
    message note; /* something to tell the user although the link opens, or "" */
} parsed_link;

/* On success, free `parsed->boxes`. */
bool read_link(const char *text, const link_limits *limits, parsed_link *parsed, message *error);

/* Whether a link may have a field of this name. */
bool is_link_field(const char *name);

#endif
