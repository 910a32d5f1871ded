/* The list of keys, and the words that the window uses. */
#include "command_list.h"
#include "panels.h"
#include "tool_list.h"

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

typedef struct help_section {
    const char *title;
    menu_section lists; /* with SECTION_NONE, it lists the mouse's actions too */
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

static void add_entry(ui *gui, int key_width, const char *key, const char *text) {
    rect row = ui_row(gui, gui->theme->line_heights[TEXT_BODY] - 1);
    const rect key_area = cut_left(&row, key_width);
    ui_label(gui, key_area, ALIGN_LEFT, TEXT_BUTTON, gui->theme->text, key);
    ui_label(gui, row, ALIGN_LEFT, TEXT_BODY, gui->theme->dim, text);
}

/* The tools on the bar are listed with the other tools. */
static menu_section section_in_help(const command *listed) {
    return listed->section == SECTION_BAR ? SECTION_TOOLS : listed->section;
}

static void add_section(ui *gui, help_section section, int key_width) {
    const rect title = ui_row(gui, gui->theme->line_heights[TEXT_BODY]);
    ui_label(gui, title, ALIGN_LEFT, TEXT_SMALL, gui->theme->accent, section.title);
    command each;
    for (size_t i = 0; command_at(i, &each); i++) {
        if (each.name && each.key && section_in_help(&each) == section.lists) {
            add_entry(gui, key_width, each.key, each.title);
        }
    }
    if (section.lists == SECTION_NONE) {
        for (size_t i = 0; i < COUNT_OF(mouse_actions); i++) {
            add_entry(gui, key_width, mouse_actions[i].term, mouse_actions[i].meaning);
        }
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

/* In a narrow window the columns go one under another. */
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
    rect all = gui->room;
    const bool is_wide = all.w >= width;
    int bottom = 0;
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        if (is_wide) {
            gui->room = cut_left(&all, columns[i].width);
        }
        add_section(gui, columns[i].upper, columns[i].key_width);
        ui_row(gui, gui->theme->gap);
        add_section(gui, columns[i].lower, columns[i].key_width);
        bottom = max_int(bottom, gui->room.y);
    }
    gui->room.y = bottom;
    ui_end_panel(gui);
}

const tool help_tool = {.name = "help",
                        .key = "H",
                        .title = "Help",
                        .scope = SCOPE_WINDOW,
                        .slot = SLOT_DIALOG,
                        .add_panels = add_panels};
