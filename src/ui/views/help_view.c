#include "commands.h"
#include "views.h"

enum { LABEL_COLUMNS = 7 };

void draw_help(painter *brush, rect room) {
    int entries = 0;
    for (const key_binding *key = key_bindings; key->name || key->help; key++) {
        entries += key->help != NULL;
    }
    int rows = greater((entries + 1) / 2, 1);
    room.h = panel_size(brush, PANEL_COLUMNS, (rows + 1) * brush->line + brush->unit).h;
    rect inside = draw_panel(brush, room);
    write_text(brush, inside.x, inside.y, INK, "Keys");
    write_right(brush, inside.x + inside.w, inside.y, MUTED, "red boxes collide; blue ones do not");
    int top = draw_title_rule(brush, inside);
    int entry = 0;
    for (const key_binding *key = key_bindings; key->name || key->help; key++) {
        if (key->help) {
            int x = inside.x + entry / rows * (inside.w / 2);
            int y = top + entry % rows * brush->line;
            write_text(brush, x, y, INK, key->label);
            write_text(brush, x + LABEL_COLUMNS * brush->cell, y, MUTED, key->help);
            entry++;
        }
    }
}
