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

/* A key that was pressed while a picture had the focus; see boxes_focus.h. */
typedef enum boxes_key_kind {
    BOXES_KEY_MOVE,   /* an arrow */
    BOXES_KEY_RESIZE, /* an arrow with Shift */
    BOXES_KEY_CHOOSE,
    BOXES_KEY_ADD,
    BOXES_KEY_DELETE,
    BOXES_KEY_INSPECT,
    BOXES_KEY_LET_GO
} boxes_key_kind;

typedef struct boxes_key {
    boxes_key_kind kind;
    double step_length; /* how far an arrow moves something, in the world's units */
    point step;         /* that length, in the arrow's direction */
} boxes_key;

/* Any field but `name` and `slot` may be left out. */
typedef struct tool {
    /* These mean the same as in a command; see command.h. A tool with no title has no control. */
    const char *name, *key, *title, *tooltip, *invitation;
    menu_section section; /* SECTION_BAR for the bar; otherwise it is under More */
    availability where;
    command_scope scope;

    tool_slot slot;
    size_t state_size;  /* its state is zeroed when it opens, and freed when it closes */
    size_t memory_size; /* its memory is zeroed at the start, and lasts as long as the app */

    bool runs_searches; /* it runs searches of its own, so the panes get a smaller budget */
    bool freezes;       /* the boxes stand still, and only the focused pane is shown */
    bool holds_group;   /* playing does not advance to a file's next group of boxes */
    bool hides_bar;     /* it has all the controls that it needs, so the bar and the cards go */
    bool draws_checks;  /* with few boxes each check is a line, which the card's legend explains */
    bool is_modal;      /* it gets every key */
    /* Its own commands, whose keys take priority while it is open. The last row is zeroed. */
    const command *commands;

    /* ---- Called whether or not it is open ---- */

    bool (*auto_opens)(const app *self); /* the tool opens itself while this returns true */
    /* The user has picked a box, by Enter or by a click that no open tool has taken. `box` is
     * BP_NONE if the click hit no box. */
    void (*on_box_picked)(app *self, uint32_t box);
    /* These two return true if the tool has opened to ask the user first. */
    bool (*asks_before_quitting)(app *self);
    bool (*asks_before_showing)(app *self, opened_file *file);
    /* For work on another thread. `poll` takes in the results that are ready, and `awaits_results`
     * says whether more are to come. */
    void (*poll)(app *self);
    bool (*awaits_results)(const app *self);
    void (*free_memory)(void *memory);
    /* For a tool that has fields in a view. `check_view` says whether their values are valid.
     * `is_opened_by` says whether they open the tool even if the `tool` field does not name it. */
    bool (*check_view)(const view *wanted, message *error);
    bool (*is_opened_by)(const view *wanted);
    /* For a guide: opens the guide in the state that `wanted` describes. `boxes` are the link's
     * boxes, or NULL, and the guide may take ownership of them. */
    void (*open_at_view)(app *self, const view *wanted, world *boxes);

    /* ---- Called while it is open, with its state ---- */

    void (*open)(void *state, app *self);
    void (*close)(void *state, app *self);
    bool (*auto_closes)(const app *self);

    /* read_view restores the tool's progress, such as the replay's step, from the fields of a view,
     * and write_view stores it there. A guide has describe_view instead, which also returns the
     * boxes that a link must carry, or NULL. */
    void (*read_view)(void *state, app *self, const view *wanted);
    void (*write_view)(const void *state, const document *doc, view *described);
    const world *(*describe_view)(const void *state, const app *self, view *described);

    /* Input. on_pointer returns true if the tool has taken the gesture. */
    bool (*on_pointer)(void *state, app *self, gesture made);
    /* Returns true if the tool has taken the key. The guide is asked first. */
    bool (*on_boxes_key)(void *state, app *self, boxes_key pressed);
    /* For a tool in SLOT_MODE: the line that lists the picture's keys, and what a screen reader
     * says of the picture. They run during the layout. */
    const char *(*list_boxes_keys)(const void *state, const app *self);
    message (*describe_picture)(const void *state, const app *self);
    /* Receives typed text. While a dialog that has this is open, the keyboard types text. */
    void (*on_text)(void *state, const char *text);
    /* Only a guide has these. `allows_key` is asked about every key but the guide's own. */
    bool (*allows_key)(void *state, const app *self, const command *pressed);
    void (*on_tool_closed)(void *state, app *self);

    /* These add widgets, and change nothing: a click calls queue_command. They may run before this
     * frame's update, when a box index in the state may be stale, so they must not use one to read
     * a box. `add_panels` cuts its panels from `room`, and the boxes get the rest. */
    void (*add_panels)(const void *state, app *self, rect *room);
    void (*add_card_rows)(const void *state, app *self, size_t pane);
    /* Returns the count of checks for a figure to show, in place of the count from the pane's own
     * search. */
    uint64_t (*count_checks)(const void *state, size_t pane);

    /* `update` runs in each frame after the panes' own searches, and changes only the tool's state.
     * `steps` is the time since the last update, in sixtieths of a second. */
    bp_status (*update)(void *state, const app *self, unsigned steps);
    bool (*is_busy)(const void *state); /* it has more to show, even while paused */

    /* Paint, for each pane. `adjust_viewport` may change which cells and colours are painted. */
    void (*adjust_viewport)(const void *state, viewport *port);
    void (*paint_under_boxes)(const void *state, const viewport *port);
    void (*paint_over_boxes)(const void *state, const viewport *port);
} tool;

typedef struct tool_instance {
    const tool *tool; /* NULL in an empty slot, but never NULL in what tool_in returns */
    void *state;
    bool was_auto_opened; /* see auto_opens */
} tool_instance;

/* Gives the shell its tools, before any other call. The list is not copied. */
void set_tool_list(const tool *const *tools, size_t count);

/* NULL past the last. */
const tool *tool_at(size_t index);

/* The tool in a slot. If there is none, it is a tool whose fields are all zero. */
tool_instance tool_in(const app *self, int slot);

/* NULL unless the tool is open. This is how a tool's command gets at its state. */
void *tool_state(const app *self, const tool *wanted);

/* Returns the data that the tool keeps even while it is closed; see tool.memory_size. */
void *tool_memory(const app *self, const tool *wanted);

/* Returns the tool's state; NULL, with a message on screen, when memory runs out. */
void *open_tool(app *self, const tool *opened);

/* Closes the slot's tool, if it has one. This is a command_fn too, so it can be queued. */
void close_slot(app *self, int slot);

/* Calls every tool's on_box_picked. */
void offer_picked_box(app *self, uint32_t box);

/* Acts on every tool's auto_opens and auto_closes. */
void open_and_close_automatic_tools(app *self);

/* For a guide: shows a new, empty document with no tools open, and returns it. The user's document
 * and tools stay as they are, and come back when the guide closes. */
document *show_guide_document(app *self, method_config config);

#endif
