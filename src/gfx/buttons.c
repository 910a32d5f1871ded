#include "buttons.h"

enum { HINT_COLUMNS = 44 };

void add_hotspot(const painter *brush, hotspot spot) {
    canvas part = canvas_part(&brush->page, spot.area);
    spot.area = (rect){part.left, part.top, part.width, part.height};
    if (brush->spots && brush->spots->count < MAX_HOTSPOTS) {
        brush->spots->each[brush->spots->count++] = spot;
    }
}

const hotspot *hotspot_under_pointer(const hotspots *self) {
    for (size_t i = self->count; i-- > 0;) {
        if (SDL_PointInRect(&self->pointer, &self->each[i].area)) {
            return &self->each[i];
        }
    }
    return NULL;
}

static int button_height(const painter *brush) {
    return brush->line + brush->unit;
}

/* Gives a button its place after `last`, on the next line if it would pass `width`. */
static rect place_after(const painter *brush, rect last, const button *one, int width) {
    int characters = text_length(one->label) + text_length(one->name);
    rect area = {last.x + last.w, last.y, characters * brush->cell + brush->cell * 3,
                 button_height(brush)};
    return area.x > 0 && area.x + area.w > width ? (rect){0, area.y + area.h, area.w, area.h}
                                                 : area;
}

rect place_buttons(const painter *brush, int left, int bottom, const button *all, size_t count) {
    rect row = {left, 0, 0, 0};
    rect last = {0};
    for (size_t i = 0; i < count; i++) {
        last = place_after(brush, last, &all[i], brush->page.width - 2 * left);
        row.w = max_int(row.w, last.x + last.w);
    }
    row.h = last.y + last.h;
    row.y = bottom - row.h;
    return row;
}

static bool is_under_pointer(const painter *brush, rect area) {
    area.x += brush->page.left;
    area.y += brush->page.top;
    return brush->spots && brush->spots->is_hovering &&
           SDL_PointInRect(&brush->spots->pointer, &area);
}

void draw_buttons(const painter *brush, rect row, const button *all, size_t count) {
    draw_panel(brush, row);
    rect last = {0};
    for (const button *one = all; one < all + count; one++) {
        last = place_after(brush, last, one, row.w);
        rect area = {row.x + last.x, row.y + last.y, last.w, last.h};
        if (one->is_on || is_under_pointer(brush, area)) {
            fill(&brush->page, grown(area, -2 * brush->hair), one->is_on ? INK : HAIRLINE);
        }
        if (one->starts_group && last.x > 0) {
            fill(&brush->page, (rect){area.x, area.y, brush->hair, area.h}, FRAME);
        }
        int y = area.y + brush->unit / 2;
        int end = write_text(brush, area.x + brush->cell * 9 / 8, y, one->is_on ? PANEL : INK,
                             one->label);
        write_text(brush, end + brush->cell * 3 / 4, y, one->is_on ? PANEL : MUTED, one->name);
        add_hotspot(brush, (hotspot){.area = area, .key = one->key, .hint = one->hint});
    }
}

void draw_hint(const painter *brush) {
    const hotspot *spot =
        brush->spots && brush->spots->is_hovering ? hotspot_under_pointer(brush->spots) : NULL;
    if (!spot || !spot->hint) {
        return;
    }
    const canvas *page = &brush->page;
    int columns =
        min_int(min_int(text_length(spot->hint), HINT_COLUMNS), page->width / brush->cell - 2);
    rect area = panel_size(brush, columns,
                           write_wrapped(NULL, 0, 0, columns, INK, spot->hint) * brush->line);
    /* Beside a line of a panel, so as to hide none of the others; above a button. */
    bool is_beside = !spot->key;
    area.x =
        max_int(min_int(is_beside ? spot->area.x + spot->area.w + 2 * brush->unit : spot->area.x,
                        page->width - area.w),
                0);
    area.y = max_int(spot->area.y - brush->unit / 2 - (is_beside ? 0 : area.h), 0);
    fill(page, area, INK);
    write_wrapped(brush, area.x + brush->unit, area.y + brush->unit / 2, columns, PANEL,
                  spot->hint);
}
