/* The --input script: timed keys and mouse actions. docs/command-line.md has the syntax. */
#ifndef SCRIPT_H
#define SCRIPT_H

#include "app.h"

enum { SMALLEST_WINDOW = 64, LARGEST_WINDOW = 8192, MAX_FRAMES = 1000000000 };

typedef enum action_kind {
    ACTION_KEY,
    ACTION_CLICK, /* from here to ACTION_RELEASE, `numbers` holds x, y */
    ACTION_RIGHT_CLICK,
    ACTION_MOVE,
    ACTION_PRESS,
    ACTION_RELEASE,
    ACTION_WHEEL,  /* x, y, notches */
    ACTION_DRAG,   /* x, y, to x, to y */
    ACTION_RESIZE, /* width, height */
    ACTION_DROP,
    ACTION_TYPE,
    ACTION_CLICK_CONTROL
} action_kind;

typedef struct action {
    uint64_t frame;
    action_kind kind;
    const char *text; /* a key, a dropped path, typed text, or a control's name */
    int numbers[4];
} action;

/* Zeroed, it is empty. */
typedef struct script {
    action *actions; /* in order of their frames */
    size_t count;
    char *texts; /* a copy of the script, which the actions point into */
} script;

bool script_parse(const char *text, script *parsed, message *error);

/* Parses the file at `path`. */
bool script_load(const char *path, script *parsed, message *error);

void script_free(script *self);

/* Sends an action to the app by the calls that real input takes. False if it names a control that
 * is not on screen. ACTION_RESIZE is left to the caller, which has the window. */
bool play_action(app *self, const action *played, message *error);

#endif
