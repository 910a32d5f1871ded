/* Reading the top of a box file: any lines of text or comments, Excel's `sep=` line, and the
 * header, which holds the columns' titles. */
#include "reader.h"
#include "remedies.h"

#include <math.h>
#include <strings.h>

enum { MAX_TOP_LINES = 10000, MAX_TOP_BYTES = 16 << 20 };

/* The separators are tried in this order: those least likely to appear by accident come first. */
#define VISIBLE_SEPARATORS "\t;,|"
#define SEPARATORS VISIBLE_SEPARATORS " "

/* A line that names some parts of a box, but is not a header. */
typedef struct near_header {
    size_t line; /* 0 if there is none */
    size_t box_titles;
    bool is_ambiguous; /* it names a box in more than one way */
    message error;
} near_header;

typedef struct header_search {
    reader *file;
    char separators[sizeof SEPARATORS]; /* those that are still possible */
    bool has_comment_header;
    near_header nearest;    /* of the lines so far, the one that names the most parts of a box */
    size_t last_title_line; /* the last line that is not blank, a comment or a row; or 0 */
    size_t last_title_at;   /* where that line is in the source's comments */
} header_search;

/* Takes the walls from a "# world MINX MINY MAXX MAXY" comment. Separators may follow, as a
 * spreadsheet adds them. If any other text follows, it is an ordinary comment. */
static void take_walls(reader *self, const char *line) {
    static const char keyword[] = " world ";
    const char *at = after_comment_mark(line);
    if (!at || strncmp(at, keyword, strlen(keyword)) != 0) {
        return;
    }
    at += strlen(keyword);
    double edges[4];
    for (size_t i = 0; i < 4; i++) {
        char *end;
        edges[i] = strtod(at, &end);
        if (end == at || !isfinite((float)edges[i])) {
            return;
        }
        at = end;
    }
    if (is_blank_line(at) && edges[0] <= edges[2] && edges[1] <= edges[3]) {
        self->source->has_world = true;
        self->walls = (exact_box){.min = {edges[0], edges[1]}, .max = {edges[2], edges[3]}};
    }
}

/* Appends a line as a one-line comment, adding "# " if it has no mark. False when memory runs
 * out. */
static bool append_comment(text_buffer *comments, const char *line) {
    if (!after_comment_mark(line)) {
        if (!append_text(comments, "# ")) {
            return false;
        }
    }
    for (const char *at = line; *at; at++) {
        const bool is_line_end = *at == '\r' || *at == '\n';
        if (!append_bytes(comments, is_line_end ? " " : at, 1)) {
            return false;
        }
    }
    return append_bytes(comments, "", 1); /* each comment ends in a NUL */
}

bool keep_comment(reader *self, const char *line) {
    take_walls(self, line);
    if (!append_comment(&self->source->comments, line)) {
        return fail(&self->error, "out of memory");
    }
    return true;
}

size_t count_box_numbers(const reader *self) {
    size_t numbers = 0;
    for (size_t i = 0; i < self->at.box_count; i++) {
        const size_t column = self->at.box[i];
        if (column < self->row.count && looks_like_number(self->row.fields[column].text)) {
            numbers++;
        }
    }
    return numbers;
}

/* Whether a row looks like data: two or more numbers alone, or four or more among other words. */
static bool holds_numbers(const record *row) {
    size_t numbers = 0;
    size_t words = 0;
    for (size_t i = 0; i < row->filled; i++) {
        decimal unused;
        if (read_decimal(row->fields[i].text, &unused)) {
            numbers++;
        } else if (row->fields[i].text[0]) {
            words++;
        }
    }
    if (words == 0) {
        return numbers >= 2;
    }
    /* With spaces as separators, a sentence may hold numbers too. */
    return numbers >= 4 && (row->separator != ' ' || numbers > words);
}

/* How much the line is like a row of boxes when it is split at `separator`; 0 for not at all. */
static size_t row_score(reader *file, const char *line, char separator) {
    const bool is_split = record_split(&file->row, line, separator, NULL);
    const bool is_data = is_split && holds_numbers(&file->row);
    const size_t score = is_data ? 1 : 0;
    if (!file->options->columns || file->row.count < file->list.count) {
        return score;
    }
    /* With --columns, each of the box's columns that holds a number adds a point. But a line that
     * is split at spaces scores 0 if it neither looks like data nor has one field for each name in
     * the list, since it may be a sentence. */
    if (separator == ' ' && !is_data && file->row.count != file->list.count) {
        return 0;
    }
    return score + count_box_numbers(file);
}

/* The separator under which the line is most like a row of boxes, or 0 if it is like none. */
static char row_separator(const header_search *self, const char *line) {
    char best = 0;
    size_t best_score = 0;
    for (const char *separator = self->separators; *separator; separator++) {
        const size_t score = row_score(self->file, line, *separator);
        if (score > best_score) {
            best = *separator;
            best_score = score;
        }
    }
    return best;
}

/* Whether the line names a box's columns. If so, its fields are left in `titles`. */
static bool names_a_box(header_search *self, const char *line, record *titles) {
    for (const char *separator = self->separators; *separator; separator++) {
        if (!record_split(titles, line, *separator, NULL)) {
            continue;
        }
        columns found;
        message error;
        if (find_box_columns(titles, self->file->options, &found, &error)) {
            return true;
        }
        if (found.box_titles >= 2 && found.box_titles > self->nearest.box_titles) {
            self->nearest = (near_header){.line = self->file->lines.number,
                                          .box_titles = found.box_titles,
                                          .is_ambiguous = found.box_count > 0,
                                          .error = error};
        }
    }
    return false;
}

/* numpy writes its header as a comment, such as "# x y w h" or "# columns: x, y, w, h". */
static bool comment_names_a_box(header_search *self, const char *line, record *titles) {
    const char *comment = after_comment_mark(line);
    const char *colon = strrchr(comment, ':');
    if (colon && names_a_box(self, colon + 1, titles)) {
        return true;
    }
    /* In a line such as "#,x,y,w,h", the "#" is the first column's title. */
    const bool mark_is_a_title = comment[0] && strchr(VISIBLE_SEPARATORS, comment[0]);
    return names_a_box(self, mark_is_a_title ? line : comment, titles);
}

/* For a file with no header line, takes the titles from the comment that names a box and has
 * `width` fields. A `width` of 0 matches any. Fails if two comments match. */
static bool take_comment_header(header_search *self, size_t width) {
    reader *file = self->file;
    const text_buffer *comments = &file->source->comments;
    for (size_t at = 0; at < comments->size; at += strlen(comments->text + at) + 1) {
        if (!comment_names_a_box(self, comments->text + at, &file->row)) {
            continue;
        }
        if (width != 0 && file->row.filled != width) {
            continue;
        }
        if (file->has_header) {
            return fail(&file->error, "two comments above this row name its columns; delete one");
        }
        /* Split the same comment again, this time into the titles. */
        file->has_header = comment_names_a_box(self, comments->text + at, &file->titles);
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

/* Whether the line is like ",0,1,2,3", which pandas writes above untitled columns. */
static bool is_pandas_header(reader *file, const char *line, char separator) {
    if (!record_split(&file->row, line, separator, NULL)) {
        return false;
    }
    return file->row.fields[0].text[0] == '\0' && counts_from_zero(&file->row, 1);
}

/* The separator that a line such as Excel's "sep=;" states, or 0 for any other line. */
static char stated_separator(const char *line) {
    if (*line == '"') {
        line++;
    }
    if (strncasecmp(line, "sep=", 4) == 0 && line[4] && is_blank_line(line + 5)) {
        return line[4];
    }
    return 0;
}

/* Whether a line of numbers is the first row, and not a comment. A line like "#7,0,0,4,4" could be
 * either. If the columns are known it counts as a row here, and read_rows makes the final
 * choice. */
static bool is_first_row(const header_search *self, const char *line, char separator) {
    const char *comment = after_comment_mark(line);
    if (!comment) {
        return true;
    }
    if (!self->file->options->columns && !self->has_comment_header) {
        return false;
    }
    if (*comment != ' ') {
        return true;
    }
    /* "# " always starts a comment, but a row's name may be like "% done". */
    const char mark = comment[-1];
    return mark == '%' && separator != ' ';
}

/* Keeps a line that is above the header or the rows. */
static bool keep_top_line(header_search *self, const char *line) {
    reader *file = self->file;
    if (is_blank_line(line)) {
        return true;
    }
    if (!after_comment_mark(line)) {
        self->last_title_line = file->lines.number;
        self->last_title_at = file->source->comments.size;
    } else if (comment_names_a_box(self, line, &file->row)) {
        self->has_comment_header = true;
    }
    return keep_comment(file, line);
}

/* Handles one line at the top of the file. If it is the header or the first row, this sets the
 * file's separator, which ends the search. */
static bool take_top_line(header_search *self, const char *line) {
    reader *file = self->file;
    const char stated = stated_separator(line);
    if (stated) {
        self->separators[0] = stated;
        self->separators[1] = '\0';
        return true;
    }
    if (!after_comment_mark(line) && names_a_box(self, line, &file->titles)) {
        file->has_header = true;
        file->separator = file->titles.separator;
        return true;
    }
    const char separator = row_separator(self, line);
    if (!separator || !is_first_row(self, line, separator)) {
        return keep_top_line(self, line);
    }
    if (file->options->columns && is_pandas_header(file, line, separator)) {
        return keep_top_line(self, line);
    }
    record_split(&file->row, line, separator, NULL);
    file->separator = separator;
    return true;
}

/* With --columns and no header, takes the titles from the last line above the rows, if it has
 * `width` fields. */
static void take_any_titles(reader *file, size_t width) {
    const text_buffer *comments = &file->source->comments;
    /* If there are no lines above the rows, an empty comment stands in for the last one. */
    const char *last = "#";
    for (size_t at = 0; at < comments->size; at += strlen(comments->text + at) + 1) {
        last = comments->text + at;
    }
    const bool is_split =
        record_split(&file->titles, after_comment_mark(last), file->separator, NULL);
    if (!is_split || file->titles.count != width) {
        file->titles.count = 0;
        file->titles.filled = 0;
    }
}

/* Replaces the titles with the names from --columns, except where a name is "_". It first adds
 * empty titles until there are at least `width` titles, and at least as many as there are names. */
static void apply_list(record *titles, const record *list, size_t width) {
    while (titles->count < width || titles->count < list->count) {
        titles->fields[titles->count] = (field){.text = ""};
        titles->count++;
    }
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->fields[i].text, "_") != 0) {
            titles->fields[i] = list->fields[i];
        }
    }
    if (titles->filled < list->count) {
        titles->filled = list->count;
    }
}

/* Whether the last line of text above the rows looks like a header with unknown names: it has a
 * field for each column of the first row, or one fewer, as R gives its row names no title. If so,
 * `titles` holds its fields. */
static bool has_unknown_header(const header_search *self) {
    reader *file = self->file;
    if (self->last_title_line == 0) {
        return false;
    }
    const char *line = after_comment_mark(file->source->comments.text + self->last_title_at);
    if (!record_split(&file->titles, line, file->separator, NULL)) {
        return false;
    }
    const size_t count = file->titles.filled;
    const size_t count_with_row_name = count + 1;
    return count >= 4 && count <= file->row.count && count_with_row_name >= file->row.filled;
}

/* `first_row` is NULL if the file has no rows. */
static bool refuse_without_header(const header_search *self, const char *first_row) {
    reader *file = self->file;
    const near_header *nearest = &self->nearest;
    if (nearest->is_ambiguous) {
        file->lines.number = nearest->line;
        return fail(&file->error, "%.800s%s", nearest->error.text,
                    on_command_line(file->options, ", or add --ignore COLUMN"));
    }
    if (first_row) {
        record_split(&file->row, first_row, file->separator, NULL);
        if (has_unknown_header(self)) {
            file->lines.number = self->last_title_line;
            return ask_for_known_titles(file);
        }
    }
    if (nearest->line != 0) {
        file->lines.number = nearest->line;
        return fail(&file->error, "%.800s; rename them%s", nearest->error.text,
                    on_command_line(file->options,
                                    ", or name each in order with --columns, _ to skip one"));
    }
    if (first_row) {
        return ask_for_header(file);
    }
    file->lines.number = 1;
    return fail(&file->error, "no boxes here: expected a header such as x,y,w,h, and a row for "
                              "each box with its four numbers in four columns");
}

/* Finds the titles of a file that has no header line. `first_row` is NULL if it has no rows. */
static bool find_titles(header_search *self, const char *first_row) {
    reader *file = self->file;
    const size_t width = first_row ? file->row.count : 0;
    if (file->options->columns && first_row) {
        take_any_titles(file, width);
        if (counts_from_zero(&file->row, 0)) {
            return fail(&file->error,
                        "this row counts 0, 1, 2 and on; delete it if it only "
                        "numbers the columns, and if it is a box, write its 0 as 0.0");
        }
        return true;
    }
    if (!take_comment_header(self, width)) {
        return false;
    }
    if (!file->has_header) {
        return refuse_without_header(self, first_row);
    }
    return true;
}

/* Reads up to the header or the first row, which is left in *line; or else to the end. */
static bool read_top_lines(header_search *self, const char **line) {
    reader *file = self->file;
    while (!file->separator) {
        if (!lines_next(&file->lines, VISIBLE_SEPARATORS, line, &file->error)) {
            return false;
        }
        if (!*line) {
            return true;
        }
        if (file->lines.number > MAX_TOP_LINES || file->lines.bytes_read > MAX_TOP_BYTES) {
            return fail(&file->error, "no header within the first 10,000 lines or 16 MiB");
        }
        if (!take_top_line(self, *line)) {
            return false;
        }
    }
    return true;
}

static bool read_column_list(reader *self) {
    if (!record_split(&self->list, self->options->columns, ',', &self->error)) {
        return false;
    }
    return find_box_columns(&self->list, self->options, &self->at, &self->error);
}

bool read_header(reader *self, const char **line) {
    header_search search = {.file = self, .separators = SEPARATORS};
    const record *list = NULL;
    if (self->options->columns) {
        if (!read_column_list(self)) {
            return false;
        }
        list = &self->list;
    }
    if (!read_top_lines(&search, line)) {
        return false;
    }
    self->header_line = self->lines.number;
    if (self->has_header) {
        *line = ""; /* a blank line, which read_rows skips, takes the header's place */
    } else if (!find_titles(&search, *line)) {
        return false;
    }
    if (list) {
        apply_list(&self->titles, list, self->has_header ? 0 : self->row.count);
    }
    return find_columns(&self->titles, list, self->options, &self->at, &self->checked,
                        &self->error);
}
