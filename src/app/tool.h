/* The table of tools. A tool is a row of EACH_TOOL, a file in tools/ that defines NAME_tool, and a
 * file in ui/views that defines NAME_view. */
#ifndef TOOL_H
#define TOOL_H

#include <broadphase.h>

/* In the order of the help. */
#define EACH_TOOL(ROW)                                                                             \
    ROW(INSPECTOR, inspector)                                                                      \
    ROW(EDITOR, editor)                                                                            \
    ROW(QUERY, query)                                                                              \
    ROW(REPLAY, replay)                                                                            \
    ROW(RACE, race)                                                                                \
    ROW(CHART, chart)                                                                              \
    ROW(TUNING, tuning)                                                                            \
    ROW(VERIFIER, verifier)                                                                        \
    ROW(LESSON, lesson)                                                                            \
    ROW(GROUP_PROMPT, group_prompt)                                                                \
    ROW(HELP, help)

#define TOOL_ID(ID, name) TOOL_##ID,
typedef enum tool_id { NO_TOOL, EACH_TOOL(TOOL_ID) TOOL_IDS } tool_id;

/* Tools are stacked, and opening one closes any other on its layer. They advance and are drawn from
 * the bottom up; keys, the pointer and Esc reach them from the top down. */
enum { LAYER_LESSON, LAYER_VERDICT, LAYER_BOX, LAYER_MODE, LAYER_PANEL, LAYERS };

typedef struct lab lab;

typedef struct key_row {
    const char *name; /* as SDL names the key, in lower case; NULL in a row about the mouse */
    void (*run)(lab *state, int argument);
    int argument;
    bool repeats;             /* while held */
    const char *label, *help; /* NULL if another row's help covers this key */
} key_row;

typedef enum gesture_kind {
    GESTURE_PRESS, /* the left button: then any drags, and a release */
    GESTURE_DRAG,
    GESTURE_RELEASE,
    GESTURE_CLICK, /* after a release with no drag before it */
    GESTURE_RIGHT_CLICK,
    GESTURE_HOVER,
    GESTURE_PAN, /* a drag with the middle button */
    GESTURE_WHEEL,
    GESTURE_SLIDE /* along a slider: x is from 0 to 1 */
} gesture_kind;

typedef struct gesture {
    gesture_kind kind;
    double x, y;    /* the pointer, in pixels: of the window, and then for a tool of its pane */
    double dx, dy;  /* of a drag, since the last gesture */
    double notches; /* of the wheel */
} gesture;

/* What an open tool asks of a frame. */
enum {
    NEEDS_FRAMES = 1, /* it has more to show, even if the world is paused */
    NEEDS_BUDGET = 2  /* it searches too, so the frame's own search gets a smaller budget */
};

/* Any function may be NULL. `self` is `size` bytes that start zeroed, and that outlast closing. */
typedef struct tool_row {
    const char *key;          /* opens and closes it; may be NULL */
    const char *label, *help; /* for the list of keys; may be NULL */
    const char *button;       /* its name in the row of buttons; may be NULL */
    int layer;
    bool freezes; /* the world stands still, only the focused pane is shown, and the layer of the
                     inspected box waits */
    size_t size;
    void (*open)(void *self, lab *state);
    /* After the panes' searches, once `steps` sixtieths of a second have passed. */
    bp_status (*advance)(void *self, lab *state, unsigned steps);
    const key_row *keys; /* these come first while it is open; ends with a zeroed row */
    /* True if the tool has taken the gesture. */
    bool (*pointer)(void *self, lab *state, const gesture *made);
    void (*close)(void *self, lab *state);
    unsigned (*needs)(const void *self);
    bool (*runs_unasked)(const lab *state); /* although it is closed */
} tool_row;

#define DECLARE_TOOL(ID, name) extern const tool_row name##_tool;
EACH_TOOL(DECLARE_TOOL)

const tool_row *tool_at(tool_id tool);

#endif
