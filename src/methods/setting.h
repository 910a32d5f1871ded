/* What can be set about a method. Methods that share a setting share its value. */
#ifndef SETTING_H
#define SETTING_H

#include "text.h"
#include "world.h"

typedef struct setting_info {
    const char *name, *plural; /* "size", "sizes" */
    short_string (*describe)(const bp_options *options);
    void (*least)(bp_options *options);
    /* Moves it one place up or down. */
    void (*adjust)(bp_options *options, int direction);
    /* Sets the nth value that is worth timing on these boxes; false after the last. May be NULL. */
    bool (*try_value)(bp_options *options, const world *boxes, unsigned nth);
    /* Adds its fields to a C initialiser for bp_options. */
    void (*spell)(const bp_options *options, short_string *fields);
    /* These two may be NULL. They are given the method's first cell, and say what it chose if it
     * was left to choose, and what it did if it did not do as it was set; or else nothing. */
    short_string (*choice)(const bp_options *options, const bp_box *first_cell);
    short_string (*caveat)(const bp_options *options, const bp_box *first_cell);
    /* Replaces the value with the one that gave this first cell. May be NULL. */
    void (*settle)(bp_options *options, const bp_box *first_cell);
    bool ends_automatic; /* its last value leaves the choice to the method */
    bool divides_bounds; /* so the method's cost depends on bp_options.bounds */
} setting_info;

extern const setting_info grid_setting, capacity_setting, axis_setting;

bool same_options(const bp_options *a, const bp_options *b);

#endif
