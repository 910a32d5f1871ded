/* Reading a box file: its header, its rows, and then the boxes, which depend on all the rows. */
#include "output.h"
#include "reader.h"

#include <errno.h>
#include <math.h>
#include <strings.h>

static bool make_boxes(reader *self) {
    world *loaded = self->loaded;
    source_file *source = self->source;
    exact_box all = source->has_world || loaded->count == 0 ? self->walls : self->edges[0];
    for (const exact_box *box = self->edges; box && box < self->edges + loaded->count; box++) {
        for (size_t axis = 0; axis < 2; axis++) {
            all.min[axis] = box->min[axis] < all.min[axis] ? box->min[axis] : all.min[axis];
            all.max[axis] = box->max[axis] > all.max[axis] ? box->max[axis] : all.max[axis];
        }
    }
    source->origin[0] = choose_origin(all.min[0], all.max[0]);
    source->origin[1] = choose_origin(all.min[1], all.max[1]);
    loaded->boxes = round_edges(self->edges, loaded->count, source->origin);
    if (!loaded->boxes || (self->options->keeps_digits &&
                           !resize_array(&source->boxes, loaded->count, sizeof(bp_box)))) {
        return fail(&self->error, "out of memory");
    }
    for (size_t i = 0; i < loaded->count; i++) {
        const bp_box box = loaded->boxes[i];
        if (!isfinite(box.max_x) || !isfinite(box.max_y)) {
            return fail(&self->error, "too many edges lie at the end of the range of a float");
        }
        if (loaded->motions) {
            loaded->motions[i].width = box.max_x - box.min_x;
            loaded->motions[i].height = box.max_y - box.min_y;
        }
        if (source->boxes) {
            source->boxes[i] = box;
        }
    }
    source->rows = loaded->count;
    loaded->bounds =
        source->has_world ? round_box(&self->walls, source->origin) : world_extent(loaded);
    return true;
}

static short_string unused_columns(const reader *self) {
    const record *titles = &self->titles;
    const size_t count = self->options->columns ? titles->count : titles->filled;
    short_string list = format("%s", self->has_row_names ? "the row names" : "");
    for (size_t i = 0; i < count && !strstr(list.text, ", ..."); i++) {
        const short_string title =
            title_of(self, i)[0] ? printable(title_of(self, i)) : format("column %zu", i + 1);
        if (!is_used_column(&self->at, i)) {
            add_to_list(&list, list.text[0] && strlen(list.text) + strlen(title.text) > 240
                                   ? "..."
                                   : title.text);
        }
    }
    return list;
}

/* Whether the writer would give back every column, under the title that it has now. */
static bool saves_losslessly(const reader *self) {
    const columns *at = &self->at;
    const char *const *box = form_titles[at->form];
    const char *const written[] = {box[0], box[1], box[2],   box[3], "vx",
                                   "vy",   "name", "layers", "mask", ESCAPED_NAME_TITLE};
    size_t kept = 0;
    for (size_t column = 0; column < self->titles.count; column++) {
        for (size_t i = 0; i < COUNT_OF(written); i++) {
            kept +=
                is_used_column(at, column) && strcasecmp(title_of(self, column), written[i]) == 0;
        }
    }
    return kept == self->titles.count && !self->loaded->groups && !self->has_row_names &&
           !self->has_comments_among_rows && !self->options->encoding;
}

/* "XML" or "JSON" if the file looks like one, as a Tiled or LDtk level does; or else NULL. A title
 * may also begin with < or {, so this is only for a file that has no header and cannot be read. */
static const char *other_format(const reader *self) {
    const char *start = self->lines.file_start.text;
    start += strspn(start, " \t\r\n\xEF\xBB\xBF");
    const char *close = strpbrk(start, ">]");
    const bool is_field = close && close[1] && strchr(",;|", close[1]) && !strchr(start + 1, '[');
    if (self->has_header || is_field) {
        return NULL;
    }
    return *start == '<' ? "XML" : *start == '{' || *start == '[' ? "JSON" : NULL;
}

bool refuse_guessed_groups(const world *loaded, const char *label, message *error) {
    const grouping *groups = loaded->groups;
    short_string options = {""};
    for (size_t i = 0; i < groups->column_count; i++) {
        const char *title = groups->titles[i].text;
        const char *quote = strpbrk(title, " ([#") ? "\"" : "";
        options =
            title[0] ? format("%s --group %s%s%s", options.text, quote, title, quote) : options;
    }
    return fail(error,
                "%s: by its %s, this file may hold %s scenes. Use%s to pair the boxes within each, "
                "or --no-group to take all rows as one scene",
                printable(label).text, describe_group_columns(groups).text,
                format_number(groups->count).text, options.text);
}

static bool read_file(reader *self, FILE *stream, const char *label, message *note) {
    const char *line = NULL;
    if (!lines_open(&self->lines, stream, self->options->encoding, &self->error) ||
        !read_header(self, &line) || !read_rows(self, line) || !make_boxes(self) ||
        !finish_groups(self)) {
        if (other_format(self)) {
            return fail(
                note,
                "%s: this is %s, not a table; export the boxes as CSV, with a header such as "
                "x,y,w,h and a row for each box",
                printable(label).text, other_format(self));
        }
        return fail(note, "%s:%zu: %.740s", printable(label).text, self->lines.number,
                    self->error.text);
    }
    if (self->loaded->groups && self->loaded->groups->is_guess && !self->options->may_ask) {
        return refuse_guessed_groups(self->loaded, label, note);
    }
    const short_string unused = unused_columns(self);
    note->text[0] = '\0';
    if (unused.text[0]) {
        set_message(note, "%s: unused columns: %s", printable(label).text, unused.text);
    }
    self->source->saves_losslessly = saves_losslessly(self);
    return true;
}

bool read_boxes(FILE *stream, const char *label, const read_options *options, world *loaded,
                message *note) {
    *loaded = (world){0};
    reader *self = calloc(1, sizeof *self);
    loaded->source = self ? calloc(1, sizeof(source_file)) : NULL;
    if (!loaded->source) {
        free(self);
        return fail(note, "out of memory");
    }
    self->options = options;
    self->loaded = loaded;
    self->source = loaded->source;
    self->source->references = 1;
    const bool ok = read_file(self, stream, label, note);
    lines_close(&self->lines);
    free(self->edges);
    free(self->slots);
    free(self->group_of);
    free(self);
    if (!ok) {
        world_free(loaded);
    }
    return ok;
}

bool load_boxes(const char *path, const read_options *options, world *loaded, message *note) {
    const bool is_stdin = strcmp(path, "-") == 0;
    FILE *stream = is_stdin ? stdin : fopen(path, "rb");
    if (!stream) {
        *loaded = (world){0};
        return fail(note, "%s: cannot open: %s", printable(path).text, strerror(errno));
    }
    const char *label = options->in_window ? base_name(path) : path;
    const bool ok = read_boxes(stream, is_stdin ? "standard input" : label, options, loaded, note);
    if (!is_stdin) {
        (void)fclose(stream);
    }
    const file_use use = !ok                                ? READS_OTHER
                         : loaded->source->saves_losslessly ? READS_BOXES
                                                            : READS_LOSSY_BOXES;
    if (!guard_input(path, use, note)) {
        world_free(loaded);
        return false;
    }
    return ok;
}
