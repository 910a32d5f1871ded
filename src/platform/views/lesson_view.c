/* The page's words, across the top of the window. */
#include "lesson.h"
#include "views.h"

enum { TEXT_LINES = 3, TASK_LINES = 2, LINES = 1 + TEXT_LINES + TASK_LINES, WIDEST = 116 };

static painter fitted(const painter *brush, rect room) {
    return painter_fitting(brush, OVERLAY_COLUMNS, 3 * LINES, room.w, room.h);
}

static int height_of(const painter *brush) {
    return LINES * brush->line + 2 * brush->unit;
}

static margins reserve(const void *tool, const painter *brush, rect room) {
    (void)tool;
    const painter own = fitted(brush, room);
    return (margins){.top = height_of(&own)};
}

static void draw_page(const void *tool, const painter *whole, rect room, const lab *state) {
    const lesson *self = tool;
    const page *now = page_at(self->page);
    const painter own = fitted(whole, room);
    const painter *brush = &own;
    const painter quiet = painter_quiet(brush);
    room.h = height_of(brush);
    rect inside = draw_panel(brush, room);
    const int width = min_int(inside.w / brush->cell, WIDEST);
    int end = write_text(brush, inside.x, inside.y, MUTED,
                         format("%zu of %zu  ", self->page + 1, page_count()).text);
    write_text(brush, end, inside.y, INK, now->title);
    int y = draw_title_rule(brush, inside);

    const button buttons[] = {{"r", "R", .name = "reset"},
                              {"backspace", "Backspace", .name = "page back"},
                              {"return", "Enter", page_at(self->page + 1) ? "next page" : "finish",
                               .is_on = self->is_done},
                              {"l", "L", .name = "end lesson"}};
    const size_t first = lab_is_frozen(state); /* R is the replay's then */
    rect row = place_buttons(&quiet, 0, 0, buttons + first, COUNT_OF(buttons) - first);
    row.x = inside.x + inside.w - row.w;
    row.y = room.y + brush->unit / 2;
    draw_buttons(&quiet, row, buttons + first, COUNT_OF(buttons) - first);

    y += write_wrapped(brush, inside.x, y, width, INK, now->text) * brush->line + brush->unit / 2;
    end = write_text(brush, inside.x, y, self->is_done ? GOOD : ALERT, self->is_done ? "✓ " : "→ ");
    write_wrapped(brush, end, y, width - 2, self->is_done ? GOOD : ALERT,
                  self->is_done ? now->result : now->task);
}

const tool_view lesson_view = {.reserve = reserve, .draw_reserved = draw_page};
