/* What can be set about a method. Methods that share a setting share its value. */
#ifndef SETTING_H
#define SETTING_H

#include "world.h"

enum { MAX_SETTING_VALUES = 20, MAX_CAPACITY = 1000000 };

typedef struct setting_info {
    const char *label;                                   /* beside its slider */
    const char *name, *plural;                           /* in a sentence */
    short_string (*describe)(const bp_options *options); /* after the method's name: "cap 4" */
    short_string (*value)(const bp_options *options);    /* after the label: "4" */

    /* The values that a slider or a chart offers, in order. */
    size_t count;
    void (*set)(bp_options *options, size_t index);
    /* The index of the current value. If that value is not on offer, the index of the next value
     * above it. */
    size_t (*index)(const bp_options *options);
    bool last_is_auto; /* the last value lets the method choose */

    /* What the Left and Right keys do. */
    void (*adjust)(bp_options *options, int direction);
    /* Sets the nth value that is worth timing on these boxes; false after the last. May be NULL. */
    bool (*try_value)(bp_options *options, const world *boxes, unsigned nth);
    /* Appends the setting's fields to the text of a C initialiser for bp_options. */
    void (*print_fields)(const bp_options *options, short_string *fields);
    /* Works out from the library's first cell which value the library really used, and stores it in
     * `options`. May be NULL. */
    void (*read_effective)(bp_options *options, const bp_box *first_cell);
    bool divides_bounds; /* the method divides up bp_options.bounds, so its cost depends on them */
} setting_info;

extern const setting_info grid_setting, capacity_setting, axis_setting;

/* The capacity that the options give, or else the default. */
uint32_t capacity_of(const bp_options *options);

bool same_options(const bp_options *a, const bp_options *b);

#endif
