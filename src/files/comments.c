#include "comments.h"

#include "decimal.h"

#include <string.h>

const char *comment_in(const char *line) {
    line += strspn(line, " \t");
    return *line == '#' || *line == '%' || strncmp(line, "//", 2) == 0 ? line + strspn(line, "#%/")
                                                                       : NULL;
}

/* Fewer could be prose, above all between spaces. */
static bool are_enough(size_t numbers, const record *row) {
    return numbers >= (row->separator == ' ' ? 4 : 2);
}

/* Whether it has every column, and numbers where the box should be. A bad cell does not count
 * against it. */
static bool is_full(const record *row, const columns *meaning) {
    size_t numbers = 0;
    for (size_t i = 0; row->count >= meaning->count && i < meaning->numbers; i++) {
        numbers += starts_like_number(row->cells[meaning->at[i]].text);
    }
    return are_enough(numbers, row);
}

/* Whether numbers, or a spreadsheet's errors, follow its first cell: a row, if only a bad one. */
static bool has_figures(const record *row) {
    size_t numbers = 0;
    for (size_t i = 1; i < row->filled; i++) {
        numbers += starts_like_number(row->cells[i].text) || row->cells[i].text[0] == '#';
    }
    return are_enough(numbers, row);
}

line_kind classify_line(const char *line, const columns *meaning, char separator, record *row) {
    const char *comment = comment_in(line);
    if (!comment) {
        return UNMARKED;
    }
    bool begins_with_number = false;
    for (size_t i = 0; i < meaning->numbers; i++) {
        begins_with_number |= meaning->at[i] == 0;
    }
    char mark = comment[-1];
    bool spaced = comment[0] == ' ';
    bool split = record_try_split(row, line, separator);
    if (split && !spaced && mark != '/' && !(begins_with_number && starts_like_number(comment)) &&
        has_figures(row)) {
        return MARKED_ROW;
    }
    bool full = split && is_full(row, meaning);
    /* "# " and "// " are how a row is put out of use, whereas a name may well start with "% ". */
    bool may_be_a_name = !begins_with_number && (!spaced || (mark == '%' && separator != ' '));
    if (full && may_be_a_name && row->filled <= meaning->width) {
        return MARKED_ROW;
    }
    full = full || (record_try_split(row, comment, separator) && is_full(row, meaning));
    return full ? COMMENTED_ROW : COMMENT;
}
