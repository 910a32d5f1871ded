/* The checks that compare rows. Each refuses a file that might otherwise be misread. */
#include "column_names.h"
#include "reader.h"
#include "remedies.h"

#include <strings.h>

static bool same_value(const char *a, const char *b) {
    if (strcmp(a, b) == 0) {
        return true;
    }
    decimal left;
    decimal right;
    if (!read_decimal(a, &left) || !read_decimal(b, &right)) {
        return false;
    }
    return left.value == right.value;
}

/* Whether a field says that its box is rotated. It does if it holds a nonzero angle such as "45" or
 * "90deg", or the "true" or "yes" of a sprite sheet's "rotated" column. */
static bool is_rotation(const char *angle) {
    if (strpbrk(angle, "123456789")) {
        return !same_value(angle, "0");
    }
    return strcasecmp(angle, "true") == 0 || strcasecmp(angle, "yes") == 0;
}

/* Whether the text is like "45" or "45 deg", and not like "Chapter 1" or "1. Scope". */
static bool is_number_with_any_unit(const char *text) {
    const char *rest = text + strspn(text, "+-0123456789., ");
    decimal unused;
    return is_unit(rest) || read_decimal(text, &unused);
}

static bool refuse_rotation(reader *self, size_t column) {
    return fail(&self->error,
                "%s is \"%s\", but only upright boxes can be paired. Are the boxes upright all the "
                "same? Then rename or delete that column%s",
                printable(title_of(self, column)).text, printable(self->fields[column].text).text,
                or_ignore(self->options, title_of(self, column)).text);
}

static bool check_upright(reader *self) {
    const column_list *angles = &self->checked.angles;
    for (size_t i = 0; i < angles->count; i++) {
        if (is_rotation(self->fields[angles->columns[i]].text)) {
            return refuse_rotation(self, angles->columns[i]);
        }
    }
    const column_list *headings = &self->checked.headings;
    for (size_t i = 0; i < headings->count; i++) {
        const char *heading = self->fields[headings->columns[i]].text;
        if (is_number_with_any_unit(heading) && is_rotation(heading)) {
            return refuse_rotation(self, headings->columns[i]);
        }
    }
    return true;
}

/* Refuses 3D boxes: those whose z or depth differs from the first row's. */
static bool check_flat(reader *self) {
    const size_t *depth = self->at.depth;
    if (depth[0] == NO_COLUMN || depth[1] == NO_COLUMN || depth[0] == depth[1]) {
        return true;
    }
    for (size_t i = 0; i < 2; i++) {
        const char *value = self->fields[depth[i]].text;
        if (self->loaded->count == 0) {
            self->first_depth[i] = format("%s", value);
        } else if (!same_value(value, self->first_depth[i].text)) {
            const char *title = title_of(self, depth[i]);
            return fail(&self->error,
                        "%s varies, so the boxes are 3D, but only 2D boxes can be paired. To pair "
                        "them by x and y alone, rename or delete that column%s",
                        printable(title).text, or_ignore(self->options, title).text);
        }
    }
    return true;
}

bool check_row(reader *self, const row_number box[4]) {
    if (!check_not_summary(self, box)) {
        return false;
    }
    if (!check_upright(self)) {
        return false;
    }
    return check_flat(self);
}

void note_decimal_mark(reader *self, const decimal *number, const char *text) {
    if (!number->mark) {
        self->has_whole_numbers = true;
        return;
    }
    mark_uses *uses = number->mark == ',' ? &self->commas : &self->points;
    location *first = number->is_ambiguous ? &uses->ambiguous : &uses->certain;
    if (first->line == 0) {
        *first = (location){.line = self->lines.number, .text = printable(text)};
    }
}

/* The number to quote for a mark. Its line is 0 if no number has that mark. */
static const location *example_of(const mark_uses *uses) {
    return uses->certain.line != 0 ? &uses->certain : &uses->ambiguous;
}

/* Refuses the file if this mark is seen only in numbers such as 1,234, where it could be either a
 * decimal mark or a thousands mark. */
static bool check_mark_is_decimal(reader *self, const mark_uses *uses) {
    if (uses->certain.line != 0 || uses->ambiguous.line == 0) {
        return true;
    }
    self->lines.number = uses->ambiguous.line;
    return fail(&self->error,
                "\"%s\" could have a decimal or a thousands mark, and no other number tells "
                "which; remove the thousands marks, or add a 0 to this one if it is a decimal",
                uses->ambiguous.text.text);
}

static bool check_decimal_marks(reader *self) {
    const location *point = example_of(&self->points);
    const location *comma = example_of(&self->commas);
    if (point->line != 0 && comma->line != 0) {
        self->lines.number = point->line > comma->line ? point->line : comma->line;
        return fail(&self->error,
                    "\"%s\" on line %zu and \"%s\" on line %zu leave the decimal mark in doubt; "
                    "save the numbers with one mark and no thousands separators",
                    point->text.text, point->line, comma->text.text, comma->line);
    }
    if (comma->line != 0) {
        return check_mark_is_decimal(self, &self->commas);
    }
    /* A point in 1.234 can separate thousands only in a locale with decimal commas. There, a
     * spreadsheet separates fields with semicolons or tabs, and writes the numbers below 1000 with
     * no point. So only such files are checked. */
    if (self->separator == ';' || (self->separator == '\t' && self->has_whole_numbers)) {
        return check_mark_is_decimal(self, &self->points);
    }
    return true;
}

bool check_all_rows(reader *self) {
    /* If every row starts with a comment mark, they are all boxes. If only some do, it is
     * unclear. */
    if (self->comment_like_rows > 0 && self->comment_like_rows < self->loaded->count) {
        self->lines.number = self->first_comment_like.line;
        return fail(&self->error,
                    "\"%s\" could start a box or a comment; put it in quotes if it is a box, and "
                    "start the line with # and a space if it is a comment",
                    self->first_comment_like.text.text);
    }
    return check_decimal_marks(self);
}
