/* A name is written in its box if it fits there. While editing a few boxes, the rest go beside. The
 * lesson and the replay speak of boxes by number, so there a box shows that instead. */
#include "projection.h"
#include "views.h"

enum { MAX_NAMES = 1000, MAX_BESIDE = 100 };

void draw_names(const viewport *port) {
    const world *boxes = port->boxes;
    const painter quiet = painter_quiet(&port->brush);
    const bool beside = lab_is_open(port->state, TOOL_EDITOR) && boxes->count <= MAX_BESIDE;
    const bool numbered = lab_is_frozen(port->state) ||
                          (lab_is_open(port->state, TOOL_LESSON) && boxes->count <= MAX_BESIDE);
    for (size_t i = 0, written = 0;
         (has_names(boxes) || numbered) && i < boxes->count && written < MAX_NAMES; i++) {
        rect area = project_box(&port->seen, &boxes->boxes[i], &quiet.page);
        if ((!beside && area.h < quiet.line) || (!numbered && !box_name(boxes, i)[0])) {
            continue;
        }
        short_string name = numbered ? format("%zu", i) : printable(box_name(boxes, i));
        const int length = text_length(name.text);
        const bool is_roomy =
            area.w >= (length + 2) * port->brush.cell && area.h >= 2 * port->brush.line;
        const painter *brush = is_roomy ? &port->brush : &quiet;
        if (area.w >= (length + 1) * brush->cell && area.h >= brush->line) {
            write_text(brush, area.x + brush->cell / 2, area.y, PANEL, name.text);
            written++;
        } else if (beside) {
            write_tag(brush, area.x + area.w / 2, area.y - brush->line / 2, INK, PANEL, name.text);
        }
    }
}
