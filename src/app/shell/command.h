/* A command is something that a key or a control does. */
#ifndef COMMAND_H
#define COMMAND_H

#include <stdbool.h>

typedef struct app app;

#define RACE_KEY "U"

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
typedef enum availability { EVERYWHERE, DESKTOP_ONLY, WEB_ONLY, WITH_REPOSITORY } availability;

/* Says that the page was built with a repository's address, so that WITH_REPOSITORY is offered. */
void offer_repository(void);

bool is_offered(availability where);

/* What a command acts on. A guide, such as the lesson, allows or blocks a key by this scope. */
typedef enum command_scope {
    SCOPE_DOCUMENT, /* the method, the scene, the motion or the tools */
    SCOPE_DRAWING,  /* it undoes, opens, saves or shares the boxes */
    SCOPE_WINDOW    /* how things look, and nothing that is measured */
} command_scope;

typedef void command_fn(app *self, int argument);

/* COMMAND(name) { ... } defines a `run` function that ignores its argument, and IS_ON(name) { ... }
 * defines an `is_on` function that does. In both bodies the app is `self`. */
#define COMMAND(name) static void name(app *self, __attribute__((unused)) int argument)
#define IS_ON(name) static bool name(const app *self, __attribute__((unused)) int argument)

typedef struct command {
    /* The name of its control. NULL if it has only a key, such as a second key for another
     * command. */
    const char *name;
    const char *key;   /* as it is shown, such as "Ctrl+Z"; may be NULL */
    const char *title; /* on its control */
    command_fn *run;
    int argument;
    bool repeats; /* it runs again and again while the key is held */
    /* Its key also works in a figure (see figure.h). A figure ignores the other keys, because their
     * controls are hidden. */
    bool works_in_figure;
    bool keeps_dialog; /* its key leaves the help open; any other key closes it */
    menu_section section;
    availability where;
    command_scope scope;
    const char *tooltip; /* may be NULL */
    /* Text for a bubble over its button in the bar, shown until the first key or click. May be
     * NULL. */
    const char *invitation;
    bool (*is_on)(const app *self, int argument); /* may be NULL */
} command;

#endif
