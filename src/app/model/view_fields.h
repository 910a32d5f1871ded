/* The fields of a view, each with a name and a value in text. */
#ifndef VIEW_FIELDS_H
#define VIEW_FIELDS_H

#include "view.h"

enum { MAX_VIEW_FIELDS = 48, MAX_SCENE_STEPS = 1000000 };

typedef enum field_group {
    FIELD_OF_PANES,    /* methods and settings; a saved file's comment has these too */
    FIELD_OF_SCENE,    /* the generated scene; these cannot be used with a box file */
    FIELD_OF_DOCUMENT, /* anything else about the user's own boxes */
    FIELD_OF_PLACE,    /* the camera or a tool's progress, in the document on show */
    FIELD_OF_WINDOW,
    FIELD_OF_LINK /* only a link has these */
} field_group;

typedef struct view_field view_field;

/* How a field's value is read and written. */
typedef struct field_type {
    /* False, with what was expected in `expected`, if the text is no such value. */
    bool (*read)(const view_field *field, view *to, const char *text, message *expected);
    short_string (*write)(const view_field *field, const view *from);
    short_string (*list_choices)(void); /* may be NULL */
    bool is_whole_number, keeps_case;
} field_type;

struct view_field {
    const char *name;
    const char *placeholder; /* of its value, in the help; NULL for a flag */
    const char *help;
    field_group group;
    const field_type *type;
    size_t offset; /* of its value in a view */
    double min, max;
};

/* NULL past the last. Fields are read and written in this order. */
const view_field *view_field_at(size_t index);

/* NULL if there is none. */
const view_field *view_field_named(const char *name);

/* A word is one field of a view with its value as text, such as method=grid. This is a set of
 * words, indexed like view_field_at. It starts zeroed. A flag's value is "true" or "false". */
typedef struct view_words {
    bool has[MAX_VIEW_FIELDS];
    short_string values[MAX_VIEW_FIELDS];
} view_words;

/* Adds a field, or replaces its value. False, with what was expected, if the value is not valid. */
bool set_view_word(view_words *words, const view_field *field, const char *value,
                   message *expected);

bool has_view_word(const view_words *words, const char *name);
bool has_word_of_group(const view_words *words, field_group group);

/* Changes the fields of `changed` that the words have. */
void read_view_words(const view_words *words, view *changed);

/* The fewest words that turn the default view into this one. */
view_words write_view_words(const view *written);

/* The name alone for a flag that is on, or else NAME=VALUE. */
short_string spell_view_word(const view_field *field, const char *value);

/* Sets `error` to "NAME 'VALUE': EXPECTED", the usual message for an invalid field, and returns
 * false. */
bool refuse_view_word(const char *name, const char *value, const char *expected, message *error);

#endif
