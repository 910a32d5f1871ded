/* Asks before quitting would lose edited boxes. */
#include "screen.h"

COMMAND(save_first) {
    document *doc = self->doc;
    for (size_t undos = doc->is_unsaved ? 0 : undos_to_unsaved(doc); undos > 0; undos--) {
        if (!warn_if_out_of_memory(self, undo_or_redo(doc, -1))) {
            return;
        }
        doc->path[0] = '\0'; /* it may be the file that replaced them */
        self->notice.steps = 0;
    }
    self->quits_after_saving = open_tool(self, &save_dialog_tool);
}

COMMAND(discard) {
    self->requests.quit = true;
}

static void add_panels(const void *state, app *self, rect *room) {
    (void)state;
    (void)room;
    ui *gui = &self->ui;
    begin_dialog(self, "Save your boxes?", gui->theme->panel_width);
    ui_paragraph(gui, TEXT_BODY, gui->theme->text,
                 self->doc->is_unsaved
                     ? "You have edited the boxes. If you quit without saving, the edits are lost."
                     : "Boxes that you edited were replaced before you saved them. Saving brings "
                       "them back first.");
    ui_row(gui, gui->theme->padding);
    rect row = ui_row(gui, gui->theme->control_height);
    add_command_button(self, &row, "yes", BUTTON_SOLID);
    add_command_button(self, &row, "no", BUTTON_RAISED);
    add_command_button(self, &row, "keep-editing", BUTTON_RAISED);
    ui_end_panel(gui);
}

static const command commands[] = {
    {"yes", "Y", "Save, then quit", .run = save_first},
    {"no", "N", "Quit without saving", .run = discard},
    {"keep-editing", NULL, "Keep editing", close_slot, .argument = SLOT_DIALOG},
    {NULL, "Enter", .run = save_first},
    {NULL, "Ctrl+S", .run = save_first},
    {0}};

const tool quit_prompt_tool = {.name = "quit-prompt",
                               .slot = SLOT_DIALOG,
                               .is_modal = true,
                               .commands = commands,
                               .add_panels = add_panels};
