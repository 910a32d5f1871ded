/* Asks before quitting would lose a drawing: the one on show, or one in the undo history. */
#include "file_dialog.h"
#include "panels.h"
#include "tool_list.h"

/* If the unsaved drawing is in the undo history, this brings it back before it saves. */
COMMAND(save_before_quitting) {
    document *doc = self->doc;
    if (!would_lose_drawing_on_show(self)) {
        const size_t position = find_unsaved_drawings(&doc->history).position;
        if (!go_to_history_position(doc, position)) {
            notify_out_of_memory(self);
            return;
        }
        close_notice(self);
    }
    save_and_quit(self);
}

COMMAND(discard) {
    self->requests.quit = true;
}

typedef struct quit_prompt {
    short_string question;
} quit_prompt;

static short_string describe_loss(const app *self) {
    const size_t others = find_unsaved_drawings(&self->doc->history).count;
    const short_string drawings = format_count(others, "other drawing", "other drawings");
    if (!would_lose_drawing_on_show(self)) {
        return format("Undo or Redo holds %s that no file has. Saving brings %s back first.",
                      drawings.text, others == 1 ? "it" : "each");
    }
    if (others > 0) {
        return format("These boxes are not saved, and Undo or Redo holds %s that no file "
                      "has. Saving takes each in turn.",
                      drawings.text);
    }
    if (!is_unsaved(&self->doc->drawing)) {
        return format("The file that you saved these boxes in has changed since, or is gone. If "
                      "you quit without saving, the edits are lost.");
    }
    return format("You have edited the boxes. If you quit without saving, the edits are lost.");
}

static bool ask_if_unsaved(app *self) {
    if (!has_unsaved_edits(self)) {
        return false;
    }
    close_slot(self, SLOT_GUIDE);
    self->shows_overlay = true;
    return open_tool(self, &quit_prompt_tool) != NULL;
}

static void open_prompt(void *state, app *self) {
    quit_prompt *prompt = state;
    prompt->question = describe_loss(self);
}

static void add_panels(const void *state, app *self, rect *room) {
    (void)room;
    const quit_prompt *prompt = state;
    ui *gui = &self->ui;
    begin_dialog(self, "Save your boxes?", gui->theme->panel_width);
    ui_paragraph(gui, TEXT_BODY, gui->theme->text, prompt->question.text);
    ui_row(gui, gui->theme->padding);
    rect row = ui_row(gui, gui->theme->control_height);
    add_command_button(self, &row, "yes", BUTTON_SOLID);
    add_command_button(self, &row, "no", BUTTON_RAISED);
    add_command_button(self, &row, "keep-editing", BUTTON_RAISED);
    ui_end_panel(gui);
}

static const command commands[] = {
    {.name = "yes", .key = "Y", .title = "Save, then quit", .run = save_before_quitting},
    {.name = "no", .key = "N", .title = "Quit without saving", .run = discard},
    {.name = "keep-editing", .title = "Keep editing", .run = close_slot, .argument = SLOT_DIALOG},
    {.key = "Enter", .run = save_before_quitting},
    {.key = "Ctrl+S", .run = save_before_quitting},
    {0},
};

const tool quit_prompt_tool = {.name = "quit-prompt",
                               .slot = SLOT_DIALOG,
                               .state_size = sizeof(quit_prompt),
                               .is_modal = true,
                               .commands = commands,
                               .asks_before_quitting = ask_if_unsaved,
                               .open = open_prompt,
                               .add_panels = add_panels};
