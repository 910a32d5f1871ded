/* A tool is one file in tools/ that defines NAME_tool, and one row of EACH_TOOL. That gives it a
 * key, a place in the More menu and a line in the help. */
#ifndef TOOL_H
#define TOOL_H

#include "rect.h"

#include <broadphase.h>

#define EACH_TOOL(ROW)                                                                             \
    ROW(lesson)                                                                                    \
    ROW(replay)                                                                                    \
    ROW(editor)                                                                                    \
    ROW(check_lines)                                                                               \
    ROW(find)                                                                                      \
    ROW(race)                                                                                      \
    ROW(scaling_chart)                                                                             \
    ROW(setting_chart)                                                                             \
    ROW(verifier)                                                                                  \
    ROW(marks)                                                                                     \
    ROW(inspector)                                                                                 \
    ROW(open_dialog)                                                                               \
    ROW(save_dialog)                                                                               \
    ROW(quit_prompt)                                                                               \
    ROW(group_prompt)                                                                              \
    ROW(help)

typedef struct app app;
typedef struct viewport viewport;

/* Each slot holds one open tool, so opening a tool closes any other of its slot. Tools are updated
 * and painted in this order. Keys, the pointer and Esc reach them in the reverse order. */
typedef enum tool_slot {
    SLOT_GUIDE, /* shows a document of its own in place of the user's, as the lesson does */
    SLOT_VERIFIER,
    SLOT_INSPECTOR,
    SLOT_MODE,  /* changes what the pointer does to the boxes */
    SLOT_PANEL, /* docks beside the boxes */
    SLOT_DIALOG,
    SLOTS
} tool_slot;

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

typedef void command_fn(app *self, int argument);

/* These begin a command's function, and its `is_on`, when they need no argument. */
#define COMMAND(name) static void name(app *self, __attribute__((unused)) int argument)
#define IS_ON(name) static bool name(const app *self, __attribute__((unused)) int argument)

/* Something that a key or a control does. */
typedef struct command {
    const char *name;  /* of its control; NULL for a second key that does the same */
    const char *key;   /* as it is shown, such as "Ctrl+Z"; may be NULL */
    const char *title; /* on its control */
    command_fn *run;
    int argument;
    bool repeats; /* while the key is held */
    menu_section section;
    availability where;
    const char *tooltip;                          /* may be NULL */
    bool (*is_on)(const app *self, int argument); /* may be NULL */
} command;

/* What the pointer did in a pane. app.pointer says where. */
typedef enum gesture {
    GESTURE_HOVER,
    GESTURE_PRESS, /* then any drags, and a release */
    GESTURE_DRAG,
    GESTURE_RELEASE,
    GESTURE_CLICK, /* after a release with no drag before it */
    GESTURE_RIGHT_CLICK
} gesture;

/* Any field but `name` and `slot` may be left out. Each function gets the tool's state:
 * `state_size` bytes that are zeroed when it opens, and freed when it closes. */
typedef struct tool {
    const char *name, *key, *title, *tooltip; /* as in a command; with no title it has no control */
    menu_section section; /* SECTION_BAR for the bar; otherwise it is under More */
    tool_slot slot;
    availability where;
    size_t state_size;
    bool runs_searches; /* so the frame's own search gets a smaller budget */
    bool freezes;       /* the boxes stand still, and only the focused pane is shown */
    bool hides_bar; /* it shows all the controls that it needs, so the bar and the cards are hidden
                     */
    bool is_modal;  /* it gets every key */
    const command *commands; /* they come first while it is open; the last row is zeroed */

    void (*open)(void *state, app *self);
    void (*close)(void *state, app *self);
    bool (*auto_opens)(const app *self); /* it stays open, unasked, while this is true */

    /* Input. True if the tool has taken the gesture. */
    bool (*on_pointer)(void *state, app *self, gesture made);
    bool (*refuses_key)(void *state, const app *self, const char *key); /* only a guide is asked */
    void (*on_text)(void *state, const char *text); /* while it is open, the keyboard types */

    /* Widgets. They change nothing: a click calls queue_command. They may run before this frame's
     * update, so they show what the state holds, and never index the boxes. `add_panels` cuts its
     * panels from `room`, and the boxes get the rest. `add_card_rows` adds rows to a pane's card.
     */
    void (*add_panels)(const void *state, app *self, rect *room);
    void (*add_card_rows)(const void *state, app *self, size_t pane);

    /* Detect. It runs after the panes' own searches, `steps` sixtieths of a second after the last.
     */
    bp_status (*update)(void *state, app *self, unsigned steps);
    bool (*is_busy)(const void *state); /* it has more to show, even while paused */

    /* Paint, for each pane; see paint.h. The first may change which cells, and which colours, are
     * painted. */
    void (*adjust_viewport)(const void *state, viewport *port);
    void (*paint_under_boxes)(const void *state, const viewport *port);
    void (*paint_over_boxes)(const void *state, const viewport *port);
} tool;

typedef struct tool_instance {
    const tool *tool; /* NULL if the slot is empty */
    void *state;
    bool was_auto_opened; /* see auto_opens */
} tool_instance;

#define DECLARE_TOOL(name) extern const tool name##_tool;
EACH_TOOL(DECLARE_TOOL)

/* NULL past the last. */
const tool *tool_at(size_t index);

/* The tool in a slot. If there is none, it is a tool whose fields are all zero. */
tool_instance tool_in(const app *self, int slot);

/* NULL unless the tool is open. This is how a tool's command gets at its state. */
void *tool_state(const app *self, const tool *wanted);

/* Returns its state; NULL, with a message on screen, when memory runs out. */
void *open_tool(app *self, const tool *opened);

/* It is also a command, whose argument is the slot. */
void close_slot(app *self, int slot);

/* Opens or closes the tools that have `auto_opens`. */
void auto_open_tools(app *self);

#endif
