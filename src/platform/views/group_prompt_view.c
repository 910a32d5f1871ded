#include "group_prompt.h"
#include "views.h"

static void draw_prompt(const void *tool, const painter *brush, rect room, const lab *state) {
    (void)state;
    const group_prompt *self = tool;
    const grouping *groups = self->loaded.groups;
    message question;
    set_message(&question, "%s has %s values of %s. Is each a scene of its own?", self->name.text,
                format_number(groups->count).text, describe_group_columns(groups).text);
    const int lines = write_wrapped(NULL, 0, 0, PANEL_COLUMNS, INK, question.text);
    room.h = panel_size(brush, 0, (lines + 3) * brush->line).h;
    const rect inside = draw_panel(brush, room);
    write_wrapped(brush, inside.x, inside.y, PANEL_COLUMNS, INK, question.text);
    const button answers[] = {{"y", "Y", .name = "yes, play them in turn"},
                              {"n", "N", .name = "no, it is one scene"},
                              {"escape", "Esc", .name = "cancel"}};
    draw_buttons(
        brush,
        (rect){inside.x, inside.y + (lines + 1) * brush->line, inside.w, brush->line + brush->unit},
        answers, COUNT_OF(answers));
}

const tool_view group_prompt_view = {.draw_panel = draw_prompt};
