#include "group_prompt.h"
#include "files.h"
#include "panels.h"
#include "tool_list.h"

typedef struct group_prompt {
    opened_file *file;
    bool is_answered;
} group_prompt;

static bool ask_about_groups(app *self, opened_file *file) {
    if (!file->all.groups || !file->all.groups->is_guess) {
        return false;
    }
    group_prompt *prompt = open_tool(self, &group_prompt_tool);
    if (prompt) {
        prompt->file = file;
        file->references++;
    }
    return true;
}

const world *file_in_question(const app *self) {
    const group_prompt *prompt = tool_state(self, &group_prompt_tool);
    return prompt ? &prompt->file->all : NULL;
}

static void answer(app *self, int is_grouped) {
    group_prompt *prompt = tool_state(self, &group_prompt_tool);
    if (!is_grouped) {
        grouping_free(prompt->file->all.groups);
        prompt->file->all.groups = NULL;
    }
    prompt->is_answered = true;
    show_opened_file(self, prompt->file);
    close_slot(self, SLOT_DIALOG);
}

static void close_prompt(void *state, app *self) {
    group_prompt *prompt = state;
    if (!prompt->is_answered) {
        notify(self, format("%.200s was not opened.", prompt->file->name.text).text);
    }
    opened_file_release(prompt->file);
}

static void add_panels(const void *state, app *self, rect *room) {
    (void)room;
    const group_prompt *prompt = state;
    const grouping *groups = prompt->file->all.groups;
    ui *gui = &self->ui;
    message question;
    set_message(&question, "%s has %s values of %s. Is each a scene of its own?",
                prompt->file->name.text, format_number(groups->count).text,
                describe_group_columns(groups).text);
    begin_dialog(self, "One scene, or many?", gui->theme->dialog_width);
    ui_paragraph(gui, TEXT_BODY, gui->theme->text, question.text);
    ui_row(gui, gui->theme->padding);
    rect row = ui_row(gui, gui->theme->control_height);
    add_command_button(self, &row, "yes", BUTTON_SOLID);
    add_command_button(self, &row, "no", BUTTON_RAISED);
    ui_end_panel(gui);
}

static const command commands[] = {
    {.name = "yes", .key = "Y", .title = "Yes, play them in turn", .run = answer, .argument = true},
    {.name = "no", .key = "N", .title = "No, it is one scene", .run = answer, .argument = false},
    {0},
};

const tool group_prompt_tool = {.name = "group-prompt",
                                .slot = SLOT_DIALOG,
                                .state_size = sizeof(group_prompt),
                                .is_modal = true,
                                .commands = commands,
                                .asks_before_showing = ask_about_groups,
                                .close = close_prompt,
                                .add_panels = add_panels};
