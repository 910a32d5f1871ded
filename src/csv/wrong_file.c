/* The messages for a file in which no columns of boxes can be found. They name the cause, and where
 * only the user can know what a column holds, they ask. */
#include "reader.h"
#include "remedies.h"

enum { MAX_SHOWN_BYTES = 200, MAX_SHOWN_FIELD_BYTES = 24 };

/* Files that are not text, by their first bytes. */
static const struct {
    const char *start, *kind;
} binary_formats[] = {
    {.start = "PK\x03\x04", .kind = "a workbook such as .xlsx or .ods, or another zip archive"},
    {.start = "\xD0\xCF\x11\xE0", .kind = "an .xls workbook, or another Office file"},
    {.start = "\x89PNG", .kind = "a PNG image"},
    {.start = "\xFF\xD8\xFF", .kind = "a JPEG image"},
    {.start = "GIF87a", .kind = "a GIF image"},
    {.start = "GIF89a", .kind = "a GIF image"},
    {.start = "%PDF-", .kind = "a PDF document"},
    {.start = "\x1F\x8B", .kind = "a gzip archive"},
    {.start = "\x93NUMPY", .kind = "a NumPy array"},
    {.start = "PAR1\x15", .kind = "a Parquet file"},
    {.start = "SQLite format 3", .kind = "an SQLite database"},
};

/* A printable field, cut short between two characters if it is long. */
static short_string shortened(const char *text) {
    const short_string whole = printable(text);
    const char *end = whole.text;
    while (*end && end - whole.text < MAX_SHOWN_FIELD_BYTES) {
        decode_character(&end);
    }
    return format("%.*s%s", (int)(end - whole.text), whole.text, *end ? "..." : "");
}

/* The row as `1 = "a", 2 = "10"`, with a title in place of a column's number where there is one. */
static short_string row_by_column(const reader *self, bool has_titles) {
    const record *row = &self->row;
    const record *titles = &self->titles;
    /* R writes a first column of row names that has no title. In such a file, field i belongs to
     * title i - 1. */
    const size_t untitled = row->filled == titles->count + 1 ? 1 : 0;
    short_string list = {""};
    for (size_t i = 0; i < row->filled; i++) {
        short_string label = format("%zu", i + 1);
        if (has_titles && i >= untitled && i - untitled < titles->count &&
            titles->fields[i - untitled].text[0]) {
            label = shortened(titles->fields[i - untitled].text);
        }
        const short_string item =
            format("%s = \"%s\"", label.text, shortened(row->fields[i].text).text);
        if (strlen(list.text) + strlen(item.text) > MAX_SHOWN_BYTES) {
            add_to_list(&list, format("and %zu more", row->filled - i).text);
            break;
        }
        add_to_list(&list, item.text);
    }
    return list;
}

static const char which_columns[] =
    "Which columns hold the box, and are they a corner and a size (x,y,w,h), two corners "
    "(minx,miny,maxx,maxy) or a centre and a size (cx,cy,w,h)?";
static const char or_use_columns[] = ", or name each in order with --columns, _ to skip one";

bool ask_for_header(reader *self) {
    return fail(&self->error,
                "no header names the columns. The first row has %s. %s Add a line above it that "
                "names every column%s",
                row_by_column(self, /*has_titles=*/false).text, which_columns,
                on_command_line(self->options, or_use_columns));
}

bool ask_for_known_titles(reader *self) {
    return fail(&self->error,
                "the header's names are not known to make a box. The first row has %s. %s Rename "
                "those in the header%s",
                row_by_column(self, /*has_titles=*/true).text, which_columns,
                on_command_line(self->options, or_use_columns));
}

/* "XML" or "JSON" if the text starts like one, as a Tiled or LDtk level does; or else NULL. */
static const char *text_format(const char *start) {
    start += strspn(start, " \t\r\n\xEF\xBB\xBF");
    /* A table's row may also start like that, with a name such as <unnamed> or [1] and then a
     * separator. */
    const char *close = strpbrk(start, ">]");
    if (close && close[1] && strchr(",;|", close[1]) && !strchr(start + 1, '[')) {
        return NULL;
    }
    if (*start == '<') {
        return "XML";
    }
    if (*start == '{' || *start == '[') {
        return "JSON";
    }
    return NULL;
}

/* What the file is, if its first bytes show that it is not a table; or else NULL. A title may begin
 * in the same way, so this is only for a file that has no header and cannot be read. */
static const char *other_format(const char *start) {
    for (size_t i = 0; i < COUNT_OF(binary_formats); i++) {
        if (strncmp(start, binary_formats[i].start, strlen(binary_formats[i].start)) == 0) {
            return binary_formats[i].kind;
        }
    }
    return text_format(start);
}

bool explain_failure(const reader *self, const char *label, message *note) {
    const char *kind = self->has_header ? NULL : other_format(self->lines.file_start.text);
    if (kind) {
        return fail(note,
                    "%s: this is %s, not a CSV table; export the boxes as CSV, with a header such "
                    "as x,y,w,h and a row for each box",
                    printable(label).text, kind);
    }
    if (self->lines.has_zero_byte) {
        return fail(note,
                    "%s:%zu: a zero byte, which UTF-8 text does not have. Is the file UTF-16, or "
                    "not text at all? Save it as CSV in UTF-8%s",
                    printable(label).text, self->lines.number,
                    on_command_line(self->options, ", or if it is UTF-16, add --encoding UTF-16"));
    }
    return fail(note, "%s:%zu: %.740s", printable(label).text, self->lines.number,
                self->error.text);
}
