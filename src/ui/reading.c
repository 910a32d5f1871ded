#include "reading.h"

#include "focus.h"

#include <ctype.h>
#include <string.h>

typedef struct placed_passage {
    const passage *source;
    rect area, visible_area;
    const control *owner; /* the control that it is read with, or NULL */
    bool is_pending;      /* it has still to be read */
} placed_passage;

typedef struct reader {
    const ui *gui;
    reading_fn *take;
    void *context;
    placed_passage passages[MAX_PASSAGES];
    size_t count;
} reader;

static rect union_of(rect a, rect b) {
    if (a.w <= 0 || a.h <= 0) {
        return b;
    }
    if (b.w <= 0 || b.h <= 0) {
        return a;
    }
    const int x = min_int(a.x, b.x);
    const int y = min_int(a.y, b.y);
    return (rect){x, y, max_int(a.x + a.w, b.x + b.w) - x, max_int(a.y + a.h, b.y + b.h) - y};
}

static bool is_level_with(rect a, rect b) {
    const double middle = centre_of(a).y;
    return middle >= b.y && middle < b.y + b.h;
}

static bool is_panel(const control *one) {
    return one->role == ROLE_PANEL || one->role == ROLE_MENU || one->role == ROLE_DIALOG;
}

static void add_words(message *to, const char *words) {
    const size_t length = strlen(to->text);
    const bool needs_space = length > 0 && words[0] != ':';
    const char *separator = needs_space ? " " : "";
    words += strspn(words, " ");
    (void)snprintf(to->text + length, sizeof to->text - length, "%s%s", separator, words);
}

/* ---- Which passages are read, and with which control ---- */

static bool has_letter_or_digit(const char *text) {
    for (; *text; text++) {
        if (isalnum((unsigned char)*text)) {
            return true;
        }
    }
    return false;
}

static bool is_same_text(const char *text, const char *other) {
    return other && strcmp(text, other) == 0;
}

static bool is_label_or_value(const char *text, const control *one) {
    return is_same_text(text, one->label) || is_same_text(text, one->value);
}

/* A control owns the text that is drawn on it, and its label and value if they are beside it. */
static const control *find_owner(const ui *gui, const placed_passage *placed) {
    if (placed->source->kind == PASSAGE_HEADING) {
        return NULL;
    }
    for (size_t i = gui->control_count; i > 0; i--) {
        const control *each = &gui->controls[i - 1];
        if (each->panel != placed->source->panel || is_panel(each) || each->role == ROLE_BACKDROP) {
            continue;
        }
        /* A picture owns only its list of keys, which is drawn while it has the focus. Other text
         * merely lies over it. */
        if (each->role == ROLE_PICTURE && each != ui_focused_control(gui)) {
            continue;
        }
        const bool is_beside = is_level_with(placed->area, each->whole_area) &&
                               is_label_or_value(placed->source->text, each);
        if (is_beside || contains(each->whole_area, centre_of(placed->area))) {
            return each;
        }
    }
    return NULL;
}

static void place_passages(reader *self) {
    const ui *gui = self->gui;
    for (size_t i = 0; i < gui->passages.count; i++) {
        const passage *source = &gui->passages.of[i];
        if (!has_letter_or_digit(source->text)) {
            continue;
        }
        placed_passage placed = {.source = source, .is_pending = true};
        for (size_t k = source->first_shape; k < source->end_shape; k++) {
            const shape *drawn = &gui->list.shapes[k];
            placed.area = union_of(placed.area, drawn->area);
            placed.visible_area =
                union_of(placed.visible_area, intersect(drawn->area, drawn->clip));
        }
        placed.owner = find_owner(gui, &placed);
        self->passages[self->count] = placed;
        self->count++;
    }
}

/* ---- Text ---- */

static bool continues_row(const placed_passage *first, const placed_passage *next) {
    const bool are_labels =
        first->source->kind == PASSAGE_LABEL && next->source->kind == PASSAGE_LABEL;
    const bool is_free = next->is_pending && !next->owner;
    return are_labels && is_free && next->source->panel == first->source->panel &&
           is_level_with(next->area, first->area);
}

/* The leftmost of the passages from `first` up to `end` that has still to be read, or NULL. */
static placed_passage *leftmost_pending(placed_passage *first, const placed_passage *end) {
    placed_passage *leftmost = NULL;
    for (placed_passage *each = first; each < end; each++) {
        if (each->is_pending && (!leftmost || each->area.x < leftmost->area.x)) {
            leftmost = each;
        }
    }
    return leftmost;
}

/* A row is often drawn from both ends, so its labels are read from left to right. */
static void read_text(reader *self, placed_passage *first) {
    const placed_passage *end = first + 1;
    while (end < self->passages + self->count && continues_row(first, end)) {
        end++;
    }
    message words = {""};
    reading_item item = {.text = words.text,
                         .is_heading = first->source->kind == PASSAGE_HEADING,
                         .panel = first->source->panel};
    placed_passage *next = leftmost_pending(first, end);
    while (next) {
        add_words(&words, next->source->text);
        item.area = union_of(item.area, next->visible_area);
        next->is_pending = false;
        next = leftmost_pending(first, end);
    }
    self->take(self->context, &item);
}

/* Whether the text is read before the control. If they are on a panel but not in one row, the one
 * that was added first is read first, so that columns are read one after another. */
static bool text_precedes(const ui *gui, const placed_passage *text, const control *one) {
    if (is_level_with(text->area, one->whole_area)) {
        return text->area.x < one->whole_area.x;
    }
    if (one->panel == NO_PANEL) {
        return text->area.y < one->whole_area.y;
    }
    const size_t control_index = (size_t)(one - gui->controls);
    return text->source->controls_before <= control_index;
}

/* Reads the panel's text that comes before a control or, if that is NULL, all the rest. */
static void read_text_before(reader *self, size_t panel_index, const control *one) {
    for (size_t i = 0; i < self->count; i++) {
        placed_passage *each = &self->passages[i];
        if (!each->is_pending || each->owner || each->source->panel != panel_index) {
            continue;
        }
        if (!one || text_precedes(self->gui, each, one)) {
            read_text(self, each);
        }
    }
}

/* ---- Controls ---- */

/* Reads a control with the words drawn on it, apart from its label and value. A ROLE_TEXT control
 * keeps all its words, such as "21 checks". */
static void read_control(reader *self, const control *one) {
    message words = {""};
    for (size_t i = 0; i < self->count; i++) {
        const char *text = self->passages[i].source->text;
        const bool is_repeated = one->role != ROLE_TEXT && is_label_or_value(text, one);
        if (self->passages[i].owner == one && !is_repeated) {
            add_words(&words, text);
        }
    }
    const reading_item item = {
        .control = one, .text = words.text, .area = one->area, .panel = one->panel};
    self->take(self->context, &item);
}

void ui_read(const ui *self, reading_fn *take, void *context) {
    reader state = {.gui = self, .take = take, .context = context};
    place_passages(&state);
    const control_list order = ui_reading_order(self);
    for (size_t i = 0; i < order.count; i++) {
        const control *each = order.at[i];
        if (!is_panel(each)) {
            read_text_before(&state, each->panel, each);
        }
        read_control(&state, each);
        const bool is_last_on_panel = i + 1 == order.count || order.at[i + 1]->panel != each->panel;
        if (is_last_on_panel && each->panel != NO_PANEL) {
            read_text_before(&state, each->panel, NULL);
        }
    }
    if (!ui_popup(self)) {
        read_text_before(&state, NO_PANEL, NULL);
    }
}
