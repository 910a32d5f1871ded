/* A tool is something that the user opens, such as the editor. Being in the list of tools gives it
 * a key, a place in the More menu and a line in the help. The shell knows tools only through this
 * interface. */
#ifndef TOOL_H
#define TOOL_H

#include "command.h"
#include "view.h"
#include "viewport.h"

enum { MAX_TOOLS = 32 };

/* Each slot holds one open tool, so opening a tool closes any other of its slot. Tools are updated
 * and painted in this order. Keys, the pointer and Esc reach them in the reverse order. */
typedef enum tool_slot {
    SLOT_GUIDE, /* shows a document of its own in place of the user's; see show_guide_document */
    SLOT_VERIFIER,
    SLOT_INSPECTOR,
    SLOT_MODE,  /* changes what the pointer does to the boxes */
    SLOT_PANEL, /* docks beside the boxes */
    SLOT_DIALOG,
    SLOTS
} tool_slot;

/* What the pointer did in a pane. app.pointer says where. */
typedef enum gesture {
    GESTURE_HOVER,
    GESTURE_PRESS, /* then any drags, and a release */
    GESTURE_DRAG,
    GESTURE_RELEASE,
    GESTURE_CLICK, /* after a release with no drag before it */
    GESTURE_RIGHT_CLICK
} gesture;

/* Any field but `name` and `slot` may be left out. */
typedef struct tool {
    /* As in a command. With no title it has no control. */
    const char *name, *key, *title, *tooltip, *invitation;
    menu_section section; /* SECTION_BAR for the bar; otherwise it is under More */
    availability where;
    command_scope scope;

    tool_slot slot;
    size_t state_size;  /* its state is zeroed when it opens, and freed when it closes */
    size_t memory_size; /* its memory is zeroed at the start, and lasts as long as the app */

    bool runs_searches; /* so the frame's own search gets a smaller budget */
    bool freezes;       /* the boxes stand still, and only the focused pane is shown */
    bool holds_group;   /* a file with groups stays on the one that is on show */
    bool hides_bar;     /* it has all the controls that it needs, so the bar and the cards go */
    bool draws_checks;  /* with few boxes each check is a line, which the card's legend explains */
    bool is_modal;      /* it gets every key */
    const command *commands; /* they come first while it is open; the last row is zeroed */

    /* ---- Called whether or not it is open ---- */

    bool (*auto_opens)(const app *self); /* it stays open, unasked, while this is true */
    void (*on_unused_click)(app *self);  /* a click in a pane that no open tool has taken */
    /* These two return true if the tool has opened to ask the user first. */
    bool (*asks_before_quitting)(app *self);
    bool (*asks_before_showing)(app *self, opened_file *file);
    /* For work on another thread: takes in its results as input, and says if more are to come. */
    void (*poll)(app *self);
    bool (*awaits_results)(const app *self);
    void (*free_memory)(void *memory);
    /* For a tool that has fields in a view: whether their values are valid, and whether they open
     * it although the `tool` field does not name it. */
    bool (*check_view)(const view *wanted, message *error);
    bool (*is_opened_by)(const view *wanted);
    /* A guide may open itself at a view. `boxes` is NULL, or a link's, which it may take over. */
    void (*open_at_view)(app *self, const view *wanted, world *boxes);

    /* ---- Called while it is open, with its state ---- */

    void (*open)(void *state, app *self);
    void (*close)(void *state, app *self);
    bool (*auto_closes)(const app *self);

    /* Its place, as fields of a view. A guide has describe_view instead, which returns the boxes
     * that must go with the view, or NULL. */
    void (*read_view)(void *state, app *self, const view *wanted);
    void (*write_view)(const void *state, const document *doc, view *described);
    const world *(*describe_view)(const void *state, const app *self, view *described);

    /* Input. on_pointer returns true if the tool has taken the gesture. */
    bool (*on_pointer)(void *state, app *self, gesture made);
    void (*on_text)(void *state, const char *text); /* while it is open, the keyboard types */
    /* Only a guide has these. It is asked about every key but its own. */
    bool (*allows_key)(void *state, const app *self, const command *pressed);
    void (*on_tool_closed)(void *state, app *self);

    /* Widgets. They change nothing: a click calls queue_command. They may run before this frame's
     * update, so they show what the state holds, and never index the boxes. `add_panels` cuts its
     * panels from `room`, and the boxes get the rest. */
    void (*add_panels)(const void *state, app *self, rect *room);
    void (*add_card_rows)(const void *state, app *self, size_t pane);
    /* For a figure, if the checks that matter are the tool's own and not the whole frame's. */
    uint64_t (*count_checks)(const void *state, size_t pane);

    /* Detect. It runs after the panes' own searches, `steps` sixtieths of a second after the last
     * time, and changes only the tool's state. */
    bp_status (*update)(void *state, const app *self, unsigned steps);
    bool (*is_busy)(const void *state); /* it has more to show, even while paused */

    /* Paint, for each pane. The first may change which cells, and which colours, are painted. */
    void (*adjust_viewport)(const void *state, viewport *port);
    void (*paint_under_boxes)(const void *state, const viewport *port);
    void (*paint_over_boxes)(const void *state, const viewport *port);
} tool;

typedef struct tool_instance {
    const tool *tool; /* NULL if the slot is empty */
    void *state;
    bool was_auto_opened; /* see auto_opens */
} tool_instance;

/* Gives the shell its tools, before anything else of it is used. The list must last. */
void set_tool_list(const tool *const *tools, size_t count);

/* NULL past the last. */
const tool *tool_at(size_t index);

/* The tool in a slot. If there is none, it is a tool whose fields are all zero. */
tool_instance tool_in(const app *self, int slot);

/* NULL unless the tool is open. This is how a tool's command gets at its state. */
void *tool_state(const app *self, const tool *wanted);

void *tool_memory(const app *self, const tool *wanted);

/* Returns its state; NULL, with a message on screen, when memory runs out. */
void *open_tool(app *self, const tool *opened);

/* It is also a command, whose argument is the slot. */
void close_slot(app *self, int slot);

/* Acts on every tool's auto_opens and auto_closes. */
void open_and_close_automatic_tools(app *self);

/* For a guide: shows a new, empty document with no tools open, and returns it. The user's document
 * and tools stay as they are, and come back when the guide closes. */
document *show_guide_document(app *self, method_config config);

#endif
