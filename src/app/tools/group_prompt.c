#include "group_prompt.h"

void ask_about_groups(lab *state, const world *loaded, const char *path) {
    lab_open_tool(state, TOOL_GROUP_PROMPT);
    *(group_prompt *)state->tools[TOOL_GROUP_PROMPT] =
        (group_prompt){.loaded = *loaded, .name = short_file_name(path)};
}

static void answer(lab *state, int is_grouped) {
    group_prompt *self = state->tools[TOOL_GROUP_PROMPT];
    if (!is_grouped) {
        grouping_free(self->loaded.groups);
        self->loaded.groups = NULL;
    }
    message error;
    if (!lab_show_file(state, &self->loaded, self->name.text, &error)) {
        lab_notify(state, error.text, true);
    }
    lab_close_layer(state, LAYER_PANEL);
}

static void close_prompt(void *tool, lab *state) {
    (void)state;
    world_free(&((group_prompt *)tool)->loaded);
}

static const key_row keys[] = {
    {"y", answer, true, false, "Y", "yes"}, {"n", answer, false, false, "N", "no"}, {0}};

const tool_row group_prompt_tool = {
    .layer = LAYER_PANEL, .size = sizeof(group_prompt), .keys = keys, .close = close_prompt};
