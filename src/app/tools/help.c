/* The list of keys, and the words that the window uses. */
#include "command_list.h"
#include "os.h"
#include "panels.h"
#include "tool_list.h"

#include <string.h>

enum { TERM_WIDTH = 80 };

typedef struct help_entry {
    const char *term, *meaning;
} help_entry;

static const help_entry words[] = {
    {"check", "One box tested against one box. Fewer is better."},
    {"pair", "Two boxes that collide."},
    {"node test", "A test against a part of a tree, to skip all the boxes in that part."},
    {"capacity", "The most boxes that a quadtree's cell holds before it splits in four."},
    {"BVH", "Bounding volume hierarchy: a tree of boxes drawn around groups of boxes."}};

static const help_entry mouse_actions[] = {
    {"Click", "Inspect a box"},
    {"Wheel", "Zoom"},
    {"Drag", "Pan"},
    {"Shift+drag", "Pan inside a tool"},
    {"Right-click", "Delete, in Edit"},
    {"Drop", "Open a box file"},
};

/* The first entries of finger_actions need one finger. The rest work only in the web page. */
enum { ONE_FINGER_ACTIONS = 3 };

static const help_entry finger_actions[] = {
    {"Tap", "Inspect a box"},           {"Drag", "Pan"},
    {"Hold", "Delete, in Edit"},        {"Pinch", "Zoom"},
    {"2 fingers", "Pan inside a tool"},
};

typedef struct help_section {
    const char *title;
    /* The section whose commands are listed; SECTION_NONE also lists the pointer's actions. */
    menu_section lists;
} help_section;

static const struct {
    help_section upper, lower;
    int key_width, width;
} columns[] = {
    {.upper = {"Methods", SECTION_METHODS},
     .lower = {"Boxes", SECTION_BOXES},
     .key_width = 52,
     .width = 232},
    {.upper = {"Tools", SECTION_TOOLS},
     .lower = {"Files", SECTION_FILE},
     .key_width = 56,
     .width = 244},
    {.upper = {"View", SECTION_VIEW},
     .lower = {"Mouse", SECTION_NONE},
     .key_width = 88,
     .width = 232},
};

enum { LAST_COLUMN = COUNT_OF(columns) - 1 };

/* A screen reader may skip a symbol, so it is given the key's name in words. */
static const char *spoken_key(const char *key) {
    static const help_entry symbols[] = {
        {"←", "Left arrow"},   {"→", "Right arrow"},   {"↓", "Down arrow"}, {"↑", "Up arrow"},
        {"[", "Left bracket"}, {"]", "Right bracket"}, {"+", "Plus"},       {"-", "Minus"}};
    for (size_t i = 0; i < COUNT_OF(symbols); i++) {
        if (strcmp(key, symbols[i].term) == 0) {
            return symbols[i].meaning;
        }
    }
    return key;
}

static void add_entry(ui *gui, int key_width, const char *key, const char *text) {
    rect row = ui_row(gui, gui->theme->line_heights[TEXT_BODY] - 1);
    const rect key_area = cut_left(&row, key_width);
    ui_begin_passage(gui);
    ui_label(gui, key_area, ALIGN_LEFT, TEXT_BUTTON, gui->theme->text, key);
    ui_label(gui, row, ALIGN_LEFT, TEXT_BODY, gui->theme->dim, text);
    ui_end_passage(gui, PASSAGE_PARAGRAPH, format("%s: %s", spoken_key(key), text).text);
}

/* The tools on the bar are listed with the other tools. */
static menu_section section_in_help(const command *listed) {
    return listed->section == SECTION_BAR ? SECTION_TOOLS : listed->section;
}

static void add_pointer_actions(ui *gui, int key_width) {
    const help_entry *actions = mouse_actions;
    size_t count = COUNT_OF(mouse_actions);
    if (gui->uses_touch) {
        actions = finger_actions;
        count = is_web_page ? COUNT_OF(finger_actions) : ONE_FINGER_ACTIONS;
    }
    for (size_t i = 0; i < count; i++) {
        add_entry(gui, key_width, actions[i].term, actions[i].meaning);
    }
}

static void add_section(ui *gui, help_section section, int key_width) {
    if (section.lists == SECTION_NONE && gui->uses_touch) {
        section.title = "Touch";
    }
    const rect title = ui_row(gui, gui->theme->line_heights[TEXT_BODY]);
    ui_label(gui, title, ALIGN_LEFT, TEXT_SMALL, gui->theme->accent, section.title);
    ui_mark_heading(gui);
    command each;
    for (size_t i = 0; command_at(i, &each); i++) {
        const bool is_listed = each.name && each.key;
        if (is_listed && section_in_help(&each) == section.lists) {
            add_entry(gui, key_width, each.key, each.title);
        }
    }
    if (section.lists == SECTION_NONE) {
        add_pointer_actions(gui, key_width);
    }
}

static void add_words(ui *gui) {
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        rect term = cut_left(&gui->room, TERM_WIDTH);
        term.h = gui->theme->line_heights[TEXT_BODY];
        ui_label(gui, term, ALIGN_LEFT, TEXT_BUTTON, gui->theme->text, words[i].term);
        ui_paragraph(gui, TEXT_BODY, gui->theme->dim, words[i].meaning);
        /* The next term starts at the left edge again. */
        gui->room.x -= term.w;
        gui->room.w += term.w;
    }
    ui_separator(gui);
}

static void add_focus_keys(ui *gui, int key_width) {
    const rect title = ui_row(gui, gui->theme->line_heights[TEXT_BODY]);
    ui_label(gui, title, ALIGN_LEFT, TEXT_SMALL, gui->theme->accent, "Controls");
    ui_mark_heading(gui);
    if (!is_web_page) {
        add_entry(gui, key_width, "F10", "Enter or leave them");
    }
    add_entry(gui, key_width, "Tab", "Go to the next one");
    add_entry(gui, key_width, "Enter", "Click it");
}

/* In a narrow window the columns go one under another. */
static void add_columns(ui *gui, int total_width) {
    rect all = gui->room;
    const bool is_wide = all.w >= total_width;
    int bottom = 0;
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        if (is_wide) {
            gui->room = cut_left(&all, columns[i].width);
        } else if (i > 0) {
            ui_row(gui, gui->theme->gap);
        }
        add_section(gui, columns[i].upper, columns[i].key_width);
        ui_row(gui, gui->theme->gap);
        add_section(gui, columns[i].lower, columns[i].key_width);
        if (i == LAST_COLUMN) {
            ui_row(gui, gui->theme->gap);
            add_focus_keys(gui, columns[i].key_width);
        }
        bottom = max_int(bottom, gui->room.y);
    }
    gui->room.y = bottom;
}

/* While the names of keys are hidden, only the words and the pointer's actions are listed. */
static void add_panels(const void *state, app *self, rect *room) {
    (void)state;
    (void)room;
    ui *gui = &self->ui;
    int width = 0;
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        width += columns[i].width;
    }
    begin_dialog(self, "Help", width + 3 * gui->theme->padding);
    add_words(gui);
    if (gui->shows_keys) {
        add_columns(gui, width);
    } else {
        add_section(gui, columns[LAST_COLUMN].lower, columns[LAST_COLUMN].key_width);
    }
    ui_end_panel(gui);
}

const tool help_tool = {.name = "help",
                        .key = "H",
                        .title = "Help",
                        .scope = SCOPE_WINDOW,
                        .slot = SLOT_DIALOG,
                        .add_panels = add_panels};
