/* Asks before quitting would lose edited boxes. */
#include "screen.h"

COMMAND(save_first) {
    self->quits_after_saving = open_tool(self, &save_dialog_tool);
}

COMMAND(discard) {
    self->requests.quit = true;
}

static void add_panels(const void *state, app *self, rect *room) {
    (void)state;
    (void)room;
    ui *gui = &self->ui;
    begin_dialog(self, "Save your boxes?", gui->theme->dialog_width);
    ui_paragraph(gui, TEXT_BODY, gui->theme->text,
                 "You have edited the boxes. If you quit without saving, the edits are lost.");
    ui_row(gui, gui->theme->padding);
    rect row = ui_row(gui, gui->theme->control_height);
    add_command_button(self, &row, "yes", BUTTON_SOLID);
    add_command_button(self, &row, "no", BUTTON_RAISED);
    ui_end_panel(gui);
}

static const command commands[] = {{"yes", "Y", "Save, then quit", .run = save_first},
                                   {"no", "N", "Quit without saving", .run = discard},
                                   {NULL, "Enter", .run = save_first},
                                   {NULL, "Ctrl+S", .run = save_first},
                                   {0}};

const tool quit_prompt_tool = {.name = "quit-prompt",
                               .slot = SLOT_DIALOG,
                               .is_modal = true,
                               .commands = commands,
                               .add_panels = add_panels};
