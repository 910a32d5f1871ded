/* The choice of method, and each method's setting. */
#ifndef SETTINGS_H
#define SETTINGS_H

#include "trial.h"
#include "words.h"

/* A method is its key: the library's bp_method values, then the demo's own inexact one. */
enum { LIBRARY_METHODS = BP_METHOD_BANDS, METHOD_CENTRE_GRID = LIBRARY_METHODS + 1 };

typedef struct settings {
    int method;
    bp_options options; /* every method's settings, and the touching rule */
} settings;

/* NULL past the last method. */
const char *method_name(int method);

/* 0 if there is no such method. */
int method_named(const char *name);

/* The name and its setting: "grid 4x4". */
phrase describe_method(int method, const bp_options *options);

/* Moves the method's setting one place up or down. False if it has none. */
bool adjust_setting(settings *chosen, int direction);

/* The rungs 2, 5, 10, 20 .. 1,000,000: for numbers of boxes, and for speeds. */
enum { LADDER_RUNGS = 18 };
size_t ladder_rung(size_t index);

/* The next rung above or below `value`, or `value` if there is none. */
size_t climb_ladder(size_t value, int direction);

#endif
