/* The top of a box file: titles, comments, `sep=` and the header. */
#include "reader.h"

#include <math.h>
#include <strings.h>

enum { MAX_TOP_LINES = 10000, MAX_TOP_BYTES = 16 << 20 };

/* The separators are tried in this order: those least likely to appear by accident come first. */
#define SEPARATORS "\t;,| "

typedef struct header_search {
    reader *file;
    char separators[sizeof SEPARATORS]; /* those that are still possible */
    bool has_comment_header;
    /* The line that came closest to being a header: its box titles, its number and its error. */
    size_t best_titles, best_line;
    message best_error;
} header_search;

/* A spreadsheet pads "# world" with separators. If other text follows, it is a plain comment. */
static void take_walls(reader *self, const char *line) {
    const char *at = after_comment_mark(line);
    if (!at || strncmp(at, " world ", 7) != 0) {
        return;
    }
    at += 7;
    double edges[4];
    for (size_t i = 0; i < 4; i++) {
        char *end;
        edges[i] = strtod(at, &end);
        if (end == at || !isfinite((float)edges[i]) || (i >= 2 && edges[i] < edges[i - 2])) {
            return;
        }
        at = end;
    }
    if (is_blank_line(at)) {
        self->source->has_world = true;
        self->walls = (exact_box){{edges[0], edges[1]}, {edges[2], edges[3]}};
    }
}

bool keep_comment(reader *self, const char *line) {
    take_walls(self, line);
    text_buffer *comments = &self->source->comments;
    bool ok = after_comment_mark(line) || append_text(comments, "# ");
    for (; ok && *line; line++) {
        ok = append_bytes(comments, strchr("\r\n", *line) ? " " : line, 1);
    }
    return (ok && append_bytes(comments, "", 1)) || fail(&self->error, "out of memory");
}

size_t count_box_numbers(const reader *self) {
    size_t numbers = 0;
    for (const size_t *at = self->at.box; at < self->at.box + self->at.box_count; at++) {
        numbers += *at < self->row.count && looks_like_number(self->row.fields[*at].text);
    }
    return numbers;
}

/* Whether a line looks like data. With spaces as separators, a sentence may hold numbers too. */
static bool holds_numbers(const record *row) {
    size_t numbers = 0;
    size_t words = 0;
    for (const field *one = row->fields; one < row->fields + row->filled; one++) {
        decimal unused;
        const bool is_number = read_decimal(one->text, &unused);
        numbers += is_number;
        words += !is_number && one->text[0];
    }
    return (numbers >= 4 && (row->separator != ' ' || numbers > words)) ||
           (numbers >= 2 && words == 0);
}

/* The separator under which the line is most like a row of boxes, or 0 if it is like none. */
static char row_separator(const header_search *self, const char *line) {
    reader *file = self->file;
    char best = 0;
    size_t best_score = 0;
    for (const char *separator = self->separators; *separator; separator++) {
        size_t score =
            record_split(&file->row, line, *separator, NULL) && holds_numbers(&file->row);
        if (file->options->columns && file->row.count >= file->list.count &&
            (*separator != ' ' || score > 0 || file->row.count == file->list.count)) {
            score += count_box_numbers(file);
        }
        if (score > best_score) {
            best = *separator;
            best_score = score;
        }
    }
    return best;
}

/* Whether the line names a box's columns. If so, it is split in `titles`. */
static bool names_a_box(header_search *self, const char *line, record *titles) {
    for (const char *separator = self->separators; *separator; separator++) {
        columns found = {0};
        message error;
        if (record_split(titles, line, *separator, NULL) &&
            find_box_columns(titles, &found, &error)) {
            return true;
        }
        if (found.box_titles >= 2 && found.box_titles > self->best_titles) {
            self->best_titles = found.box_titles;
            self->best_line = self->file->lines.number;
            self->best_error = error;
        }
    }
    return false;
}

/* numpy writes its header as a comment, such as "# x y w h" or "# columns: x, y, w, h". */
static bool comment_names_a_box(header_search *self, const char *line, record *titles) {
    const char *comment = after_comment_mark(line);
    const char *colon = strrchr(comment, ':');
    const bool mark_is_a_title = comment[0] && strchr(",;\t|", comment[0]);
    return (colon && names_a_box(self, colon + 1, titles)) ||
           names_a_box(self, mark_is_a_title ? line : comment, titles);
}

/* With no other header, it is the one comment that names a box and has as many fields as a row. */
static bool take_comment_header(header_search *self, size_t width) {
    reader *file = self->file;
    const text_buffer *comments = &file->source->comments;
    for (size_t at = 0; at < comments->size; at += strlen(comments->text + at) + 1) {
        if (comment_names_a_box(self, comments->text + at, &file->row) &&
            (width == 0 || file->row.filled == width)) {
            if (file->has_header) {
                return fail(&file->error,
                            "two comments above this row name its columns; delete one");
            }
            file->has_header = comment_names_a_box(self, comments->text + at, &file->titles);
        }
    }
    return true;
}

/* Whether the fields from `first` on are 0, 1, 2 and so on: pandas' titles for untitled columns. */
static bool counts_from_zero(const record *row, size_t first) {
    for (size_t i = first; i < row->count; i++) {
        if (strcmp(row->fields[i].text, format("%zu", i - first).text) != 0) {
            return false;
        }
    }
    return row->count >= first + 4;
}

/* Sets the file's separator if the line is the header or the first row. */
static bool take_top_line(header_search *self, const char *line) {
    reader *file = self->file;
    const char *comment = after_comment_mark(line);
    const char *unquoted = line + (*line == '"');
    if (strncasecmp(unquoted, "sep=", 4) == 0 && unquoted[4] && is_blank_line(unquoted + 5)) {
        self->separators[0] = unquoted[4];
        self->separators[1] = '\0';
        return true;
    }
    if (!comment && names_a_box(self, line, &file->titles)) {
        file->has_header = true;
        file->separator = file->titles.separator;
        return true;
    }
    const char separator = row_separator(self, line);
    /* read_rows decides whether "#7,0,0,4,4" is a row, once the columns are known. */
    const bool is_row =
        separator && (!comment || ((file->options->columns || self->has_comment_header) &&
                                   (*comment != ' ' || (comment[-1] == '%' && separator != ' '))));
    self->has_comment_header |= comment && !is_row && comment_names_a_box(self, line, &file->row);
    const bool is_pandas_header = is_row && record_split(&file->row, line, separator, NULL) &&
                                  !file->row.fields[0].text[0] && counts_from_zero(&file->row, 1);
    if (!is_row || (is_pandas_header && file->options->columns)) {
        return is_blank_line(line) || keep_comment(file, line);
    }
    file->separator = separator;
    return true;
}

/* With --columns and no header, the line above the rows has their titles if it is as wide. */
static void take_any_titles(reader *file, size_t width) {
    const text_buffer *comments = &file->source->comments;
    const char *last = "#";
    for (size_t at = 0; at < comments->size; at += strlen(last) + 1) {
        last = comments->text + at;
    }
    if (!record_split(&file->titles, after_comment_mark(last), file->separator, NULL) ||
        file->titles.count != width) {
        file->titles.count = file->titles.filled = 0;
    }
}

/* Puts the names of --columns in place of the titles, of which there will be at least `width`. */
static void apply_list(record *titles, const record *list, size_t width) {
    while (titles->count < width || titles->count < list->count) {
        titles->fields[titles->count++] = (field){.text = ""};
    }
    for (size_t i = 0; i < list->count; i++) {
        titles->fields[i] = strcmp(list->fields[i].text, "_") ? list->fields[i] : titles->fields[i];
    }
    titles->filled = titles->filled > list->count ? titles->filled : list->count;
}

/* A list for --columns, or "" unless exactly four fields hold numbers. R quotes its row names. */
static short_string suggest_columns(const record *row, box_form form) {
    short_string list = {""};
    size_t numbers = 0;
    for (size_t i = 0; i < row->filled; i++) {
        const bool is_row_name =
            i == 0 && row->fields[0].quoted && !row->fields[row->filled - 1].quoted;
        const bool is_number = !is_row_name && looks_like_number(row->fields[i].text);
        list = format("%s%s%s", list.text, i > 0 ? "," : "",
                      is_number && numbers < 4 ? form_titles[form][numbers] : "_");
        numbers += is_number;
    }
    return numbers == 4 && row->filled <= 40 ? list : (short_string){""};
}

static bool refuse_headerless(const header_search *self, const char *first_row) {
    reader *file = self->file;
    if (self->best_line) {
        file->lines.number = self->best_line;
        return fail(&file->error,
                    "%.800s; rename them, or name each in order with --columns, _ to skip one",
                    self->best_error.text);
    }
    if (!first_row) {
        file->lines.number = 1;
        return fail(&file->error,
                    "no boxes here: expected a header such as x,y,w,h, and a row for each "
                    "box with its four numbers in four columns");
    }
    const record *row = &file->row;
    record_split(&file->row, first_row, file->separator, NULL);
    if (!suggest_columns(row, TWO_CORNERS).text[0]) {
        return fail(
            &file->error,
            "no header names these %zu fields; add one, or name each in order with "
            "--columns, using x,y,w,h or minx,miny,maxx,maxy or cx,cy,w,h for the box and _ "
            "for the rest%s",
            row->filled, row->filled == 5 ? ". YOLO's labels are _,cx,cy,w,h" : "");
    }
    return fail(
        &file->error,
        "no header names these numbers, and they could be a corner and a size, two corners, "
        "or a centre and a size; add one, or use --columns %s or --columns %s or --columns %s",
        suggest_columns(row, CORNER_AND_SIZE).text, suggest_columns(row, TWO_CORNERS).text,
        suggest_columns(row, CENTRE_AND_SIZE).text);
}

/* Finds the titles of a file that has no header line. `first_row` is NULL if it has no rows. */
static bool find_titles(header_search *self, const char *first_row) {
    reader *file = self->file;
    const size_t width = first_row ? file->row.count : 0;
    if (!file->options->columns || !first_row) {
        return take_comment_header(self, width) &&
               (file->has_header || refuse_headerless(self, first_row));
    }
    take_any_titles(file, width);
    return !counts_from_zero(&file->row, 0) ||
           fail(&file->error, "this row counts 0, 1, 2 and on; delete it if it only numbers the "
                              "columns, and if it is a box, write its 0 as 0.0");
}

bool read_header(reader *self, const char **line) {
    header_search search = {.file = self, .separators = SEPARATORS};
    const record *list = self->options->columns ? &self->list : NULL;
    bool ok = !list || (record_split(&self->list, self->options->columns, ',', &self->error) &&
                        find_box_columns(list, &self->at, &self->error));
    while (ok && !self->separator && (ok = lines_next(&self->lines, "\t;,|", line, &self->error)) &&
           *line) {
        if (self->lines.number > MAX_TOP_LINES || self->lines.bytes_read > MAX_TOP_BYTES) {
            return fail(&self->error, "no header within the first 10,000 lines or 16 MiB");
        }
        ok = take_top_line(&search, *line);
    }
    if (self->has_header) {
        *line = ""; /* the header is not a row */
    } else if (!ok || !find_titles(&search, *line)) {
        return false;
    }
    if (list) {
        apply_list(&self->titles, list, self->has_header ? 0 : self->row.count);
    }
    return find_columns(&self->titles, list, self->options, &self->at, &self->error);
}
