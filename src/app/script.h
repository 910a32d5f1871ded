/* The --input script: timed keys and mouse actions. docs/command-line.md has the syntax. */
#ifndef SCRIPT_H
#define SCRIPT_H

#include "text.h"

enum { SMALLEST_WINDOW = 64, LARGEST_WINDOW = 8192, MAX_FRAMES = 1000000000 };

typedef enum action_kind {
    ACTION_KEY,
    ACTION_CLICK, /* this and the next four: x, y */
    ACTION_RIGHT_CLICK,
    ACTION_MOVE,
    ACTION_PRESS,
    ACTION_RELEASE,
    ACTION_WHEEL,  /* x, y, notches */
    ACTION_DRAG,   /* x, y, to x, to y */
    ACTION_RESIZE, /* width, height */
    ACTION_DROP
} action_kind;

typedef struct action {
    uint64_t frame;
    action_kind kind;
    const char *text; /* the key's name, or the dropped path */
    int numbers[4];
} action;

/* Zeroed, it is empty. */
typedef struct script {
    action *actions; /* in order of their frames */
    size_t count;
    char *paths;
} script;

bool script_parse(const char *text, script *parsed, message *error);

/* Parses the file at `path`. */
bool script_load(const char *path, script *parsed, message *error);

void script_free(script *self);

#endif
