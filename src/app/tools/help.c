/* The list of keys, and the words that the window uses. */
#include "command_list.h"
#include "panels.h"
#include "tool_list.h"

static const struct {
    const char *titles[2];
    menu_section sections[2];
    int key_width, width;
} columns[] = {{{"Methods", "Boxes"}, {SECTION_METHODS, SECTION_BOXES}, 52, 232},
               {{"Tools", "Files"}, {SECTION_TOOLS, SECTION_FILE}, 56, 244},
               {{"View", "Mouse"}, {SECTION_VIEW, SECTION_NONE}, 88, 232}};

static void add_entry(ui *gui, int key_width, const char *key, const char *text) {
    rect row = ui_row(gui, gui->theme->line_heights[TEXT_BODY] - 1);
    ui_label(gui, cut_left(&row, key_width), ALIGN_LEFT, TEXT_BUTTON, gui->theme->text, key);
    ui_label(gui, row, ALIGN_LEFT, TEXT_BODY, gui->theme->dim, text);
}

static void add_section(ui *gui, const char *title, menu_section section, int key_width) {
    static const char *const mouse[][2] = {{"Click", "Inspect a box"},
                                           {"Wheel", "Zoom"},
                                           {"Drag", "Pan"},
                                           {"Shift+drag", "Pan inside a tool"},
                                           {"Right-click", "Delete, in Edit"},
                                           {"Drop", "Open a box file"}};
    ui_label(gui, ui_row(gui, gui->theme->line_heights[TEXT_BODY]), ALIGN_LEFT, TEXT_SMALL,
             gui->theme->accent, title);
    command each;
    for (size_t i = 0; command_at(i, &each); i++) {
        if (each.name && each.key &&
            (each.section == SECTION_BAR ? SECTION_TOOLS : each.section) == section) {
            add_entry(gui, key_width, each.key, each.title);
        }
    }
    for (size_t i = 0; section == SECTION_NONE && i < COUNT_OF(mouse); i++) {
        add_entry(gui, key_width, mouse[i][0], mouse[i][1]);
    }
}

static void add_words(ui *gui) {
    static const char *const words[][2] = {
        {"check", "One box tested against one box. Fewer is better."},
        {"pair", "Two boxes that collide."},
        {"node test", "A test against a part of a tree, to skip all the boxes in that part."},
        {"capacity", "The most boxes that a quadtree's cell holds before it splits in four."},
        {"BVH", "Bounding volume hierarchy: a tree of boxes drawn around groups of boxes."}};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        const rect term = cut_left(&gui->room, 80);
        ui_label(gui, (rect){term.x, term.y, term.w, gui->theme->line_heights[TEXT_BODY]},
                 ALIGN_LEFT, TEXT_BUTTON, gui->theme->text, words[i][0]);
        ui_paragraph(gui, TEXT_BODY, gui->theme->dim, words[i][1]);
        gui->room.x -= term.w;
        gui->room.w += term.w;
    }
    ui_separator(gui);
}

static void add_panels(const void *state, app *self, rect *room) {
    (void)state;
    (void)room;
    ui *gui = &self->ui;
    const int width = columns[0].width + columns[1].width + columns[2].width;
    begin_dialog(self, "Help", width + 3 * gui->theme->padding);
    add_words(gui);
    rect all = gui->room;
    const bool is_wide = all.w >= width;
    int bottom = 0;
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        gui->room = is_wide ? cut_left(&all, columns[i].width) : gui->room;
        add_section(gui, columns[i].titles[0], columns[i].sections[0], columns[i].key_width);
        ui_row(gui, gui->theme->gap);
        add_section(gui, columns[i].titles[1], columns[i].sections[1], columns[i].key_width);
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
