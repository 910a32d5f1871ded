#include "header.h"

#include <math.h>
#include <strings.h>

enum { MAX_TOP_LINES = 10000, MAX_TOP_BYTES = 16 << 20 };

/* The least likely to appear by accident come first. */
#define SEPARATORS "\t;,| "

typedef struct header_search {
    table *file;
    bool has_list;
    char separators[sizeof SEPARATORS]; /* those still possible */
    bool has_comment_header;
    bool ends_on_header; /* and not on the first row */
    size_t
        best_known; /* of the line that came closest to being a header, with its line and fault */
    size_t best_line;
    message best_fault;
} header_search;

void table_free(table *self) {
    lines_close(&self->lines);
    record_close(&self->row);
    record_close(&self->titles);
    record_close(&self->list);
    free(self->comments.text);
}

/* A spreadsheet pads the line with separators. Anything else that begins so is only prose. */
static void take_world(table *self, const char *line) {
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
        self->has_world = true;
        self->world = (exact_box){{edges[0], edges[1]}, {edges[2], edges[3]}};
    }
}

bool keep_comment(table *self, const char *line, message *error) {
    take_world(self, line);
    bool ok = after_comment_mark(line) || append_text(&self->comments, "# ");
    for (; ok && *line; line++) {
        ok = append_bytes(&self->comments, strchr("\r\n", *line) ? " " : line, 1);
    }
    return (ok && append_text(&self->comments, "\n")) || fail(error, "out of memory");
}

size_t count_box_numbers(const table *self) {
    size_t numbers = 0;
    for (const size_t *at = self->at.box; at < self->at.box + self->at.box_count; at++) {
        numbers += *at < self->row.count && looks_like_number(self->row.fields[*at].text);
    }
    return numbers;
}

/* A sentence of a title may well hold a few numbers between its spaces. */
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
    table *file = self->file;
    char best = 0;
    size_t best_score = 0;
    for (const char *separator = self->separators; *separator; separator++) {
        size_t score =
            record_split(&file->row, line, *separator, NULL) && holds_numbers(&file->row);
        if (self->has_list && file->row.count >= file->list.count &&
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
        message fault;
        if (record_split(titles, line, *separator, NULL) &&
            find_box_columns(titles, &found, &fault)) {
            return true;
        }
        if (found.known >= 2 && found.known > self->best_known) {
            self->best_known = found.known;
            self->best_line = self->file->lines.number;
            self->best_fault = fault;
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

/* With no other header, it is the one comment that names a box and is as wide as the rows. */
static bool take_comment_header(header_search *self, message *error) {
    table *file = self->file;
    const size_t width = file->row.count;
    char *chosen = NULL;
    for (char *line = file->comments.text, *end; line && *line; line = end + 1) {
        *(end = strchr(line, '\n')) = '\0';
        if (comment_names_a_box(self, line, &file->row) &&
            (width == 0 || file->row.filled == width)) {
            if (chosen) {
                return fail(error, "two comments above this row name its columns; delete one");
            }
            chosen = line;
            file->has_header = comment_names_a_box(self, line, &file->titles);
        }
        *end = '\n';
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

/* Takes in one line above the rows, or else returns the separator of the first row. */
static char take_top_line(header_search *self, const char *line, bool *ok, message *error) {
    table *file = self->file;
    const char *comment = after_comment_mark(line);
    const char *unquoted = line + (*line == '"');
    if (strncasecmp(unquoted, "sep=", 4) == 0 && unquoted[4] && is_blank_line(unquoted + 5)) {
        self->separators[0] = unquoted[4];
        self->separators[1] = '\0';
        return 0;
    }
    if (!comment && names_a_box(self, line, &file->titles)) {
        file->has_header = true;
        self->ends_on_header = true;
        return 0;
    }
    char separator = row_separator(self, line);
    if (comment) {
        /* The reader decides whether "#7,0,0,4,4" is a row, once the columns are known. */
        const bool may_be_row = (self->has_list || self->has_comment_header) &&
                                (*comment != ' ' || (comment[-1] == '%' && separator != ' '));
        if (!may_be_row) {
            separator = '\0';
        }
        self->has_comment_header |= !separator && comment_names_a_box(self, line, &file->row);
    }
    const bool is_pandas_header = separator && record_split(&file->row, line, separator, NULL) &&
                                  !file->row.fields[0].text[0] && counts_from_zero(&file->row, 1);
    if (!separator || (is_pandas_header && self->has_list)) {
        *ok = is_blank_line(line) || keep_comment(file, line, error);
        return 0;
    }
    return separator;
}

/* With --columns, the line above the rows gives their titles if it has as many fields. */
static void take_any_titles(table *file) {
    const size_t width = file->row.count;
    if (file->comments.size > 0) {
        char *end = file->comments.text + file->comments.size - 1;
        const char *line = end;
        while (line > file->comments.text && line[-1] != '\n') {
            line--;
        }
        *end = '\0';
        const bool fits =
            record_split(&file->titles, after_comment_mark(line), file->separator, NULL) &&
            file->titles.count == width;
        *end = '\n';
        if (fits) {
            return;
        }
    }
    for (file->titles.count = 0; file->titles.count < width; file->titles.count++) {
        file->titles.fields[file->titles.count] = (field){.text = ""};
    }
    file->titles.filled = 0;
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

static bool refuse_headerless(const header_search *self, const char *first_row, message *error) {
    table *file = self->file;
    if (self->best_line) {
        file->line = self->best_line;
        return fail(error,
                    "%.800s; rename them, or name each in order with --columns, _ to skip one",
                    self->best_fault.text);
    }
    if (!first_row) {
        file->line = 1;
        return fail(error, "no boxes here: expected a header such as x,y,w,h, and a row for each "
                           "box with its four numbers in four columns");
    }
    const record *row = &file->row;
    record_split(&file->row, first_row, file->separator, NULL);
    if (!suggest_columns(row, TWO_CORNERS).text[0]) {
        return fail(
            error,
            "no header names these %zu fields; add one, or name each in order with "
            "--columns, using x,y,w,h or minx,miny,maxx,maxy or cx,cy,w,h for the box and _ "
            "for the rest%s",
            row->filled, row->filled == 5 ? ". YOLO's labels are _,cx,cy,w,h" : "");
    }
    return fail(
        error,
        "no header names these numbers, and they could be a corner and a size, two corners, "
        "or a centre and a size; add one, or use --columns %s or --columns %s or --columns %s",
        suggest_columns(row, CORNER_AND_SIZE).text, suggest_columns(row, TWO_CORNERS).text,
        suggest_columns(row, CENTRE_AND_SIZE).text);
}

/* Leaves `line` at the header, at the first row, or NULL. */
static bool read_top(header_search *self, char **line, message *error) {
    table *file = self->file;
    bool ok = true;
    while (ok && !file->has_header && !file->separator) {
        ok = lines_next(&file->lines, "\t;,|", line, error);
        file->line = file->lines.number;
        if (!ok || !*line) {
            return ok;
        }
        if (file->line > MAX_TOP_LINES || file->lines.bytes_read > MAX_TOP_BYTES) {
            return fail(error, "no header within the first 10,000 lines or 16 MiB");
        }
        file->separator = take_top_line(self, *line, &ok, error);
    }
    return ok;
}

bool read_header(table *self, FILE *stream, const read_options *options, char **first_line,
                 message *error) {
    header_search search = {.file = self, .has_list = options->columns, .separators = SEPARATORS};
    self->line = 1;
    if (!record_open(&self->row) || !record_open(&self->titles) || !record_open(&self->list)) {
        return fail(error, "out of memory");
    }
    if (!lines_open(&self->lines, stream, options->encoding, error) ||
        (search.has_list && !(record_split(&self->list, options->columns, ',', error) &&
                              find_box_columns(&self->list, &self->at, error))) ||
        !read_top(&search, first_line, error)) {
        return false;
    }
    self->row.count = *first_line ? self->row.count : 0;
    if (self->has_header) {
        self->separator = self->titles.separator;
    } else if (search.has_list && counts_from_zero(&self->row, 0)) {
        return fail(error, "this row counts 0, 1, 2 and on; delete it if it only numbers the "
                           "columns, and if it is a box, write its 0 as 0.0");
    } else if (search.has_list && *first_line) {
        take_any_titles(self);
    } else if (!take_comment_header(&search, error)) {
        return false;
    } else if (!self->has_header) {
        return refuse_headerless(&search, *first_line, error);
    }
    self->needed = search.has_list ? self->list.count : self->titles.filled;
    if (!find_columns(&self->titles, search.has_list ? &self->list : NULL, options, &self->at,
                      error)) {
        return false;
    }
    if (!search.ends_on_header) {
        return true;
    }
    self->line = self->lines.next_number;
    return lines_next(&self->lines, (char[]){self->separator, '\0'}, first_line, error);
}
