/* A command is something that a key or a control does. */
#ifndef COMMAND_H
#define COMMAND_H

#include <stdbool.h>

typedef struct app app;

/* Where a command is listed. */
typedef enum menu_section {
    SECTION_NONE,
    SECTION_METHODS,
    SECTION_BOXES,
    SECTION_BAR,
    SECTION_TOOLS,
    SECTION_FILE,
    SECTION_VIEW
} menu_section;

/* Where a command or a tool is offered. */
typedef enum availability { EVERYWHERE, DESKTOP_ONLY, WEB_ONLY } availability;

bool is_offered(availability where);

/* What a command acts on. A guide goes by this to decide whether its key may work. */
typedef enum command_scope {
    SCOPE_DOCUMENT, /* the method, the scene, the motion or the tools */
    SCOPE_DRAWING,  /* it undoes, opens, saves or shares the boxes */
    SCOPE_WINDOW    /* how things look, and nothing that is measured */
} command_scope;

typedef void command_fn(app *self, int argument);

/* These begin a command's function, and its `is_on`, when they need no argument. */
#define COMMAND(name) static void name(app *self, __attribute__((unused)) int argument)
#define IS_ON(name) static bool name(const app *self, __attribute__((unused)) int argument)

typedef struct command {
    const char *name;  /* of its control; NULL for a second key that does the same */
    const char *key;   /* as it is shown, such as "Ctrl+Z"; may be NULL */
    const char *title; /* on its control */
    command_fn *run;
    int argument;
    bool repeats;         /* while the key is held */
    bool works_in_figure; /* where most keys do nothing, as their controls are not on show */
    menu_section section;
    availability where;
    command_scope scope;
    const char *tooltip;                          /* may be NULL */
    const char *invitation;                       /* shown over its button at first; may be NULL */
    bool (*is_on)(const app *self, int argument); /* may be NULL */
} command;

#endif
