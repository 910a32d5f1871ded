#include "commands.h"
#include "views.h"

enum { LABEL_COLUMNS = 7 };

static void draw_help(const void *tool, const painter *brush, rect room, const lab *state) {
    (void)tool;
    (void)state;
    key_row key;
    int entries = 0;
    for (size_t i = 0; key_at(i, &key); i++) {
        entries += key.help != NULL;
    }
    int rows = max_int((entries + 1) / 2, 1);
    room.h = panel_size(brush, PANEL_COLUMNS, (rows + 1) * brush->line + brush->unit).h;
    rect inside = draw_panel(brush, room);
    write_text(brush, inside.x, inside.y, INK, "Keys");
    write_right(brush, inside.x + inside.w, inside.y, MUTED,
                "point at a figure to learn what it means");
    int top = draw_title_rule(brush, inside);
    int entry = 0;
    for (size_t i = 0; key_at(i, &key); i++) {
        if (key.help) {
            int x = inside.x + entry / rows * (inside.w / 2);
            int y = top + entry % rows * brush->line;
            write_text(brush, x, y, INK, key.label);
            write_text(brush, x + LABEL_COLUMNS * brush->cell, y, MUTED, key.help);
            entry++;
        }
    }
}

const tool_view help_view = {.draw_panel = draw_help};
