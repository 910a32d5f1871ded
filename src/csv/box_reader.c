/* Reading a box file. The header is read first, and then the rows. The boxes of floats are made
 * last, because how one edge is rounded depends on all the others. */
#include "output.h"
#include "reader.h"
#include "remedies.h"

#include <errno.h>
#include <math.h>
#include <strings.h>

enum { MAX_UNUSED_LIST_BYTES = 240 };

/* The box around the walls and all the boxes, in the file's coordinates. */
static exact_box exact_extent(const reader *self) {
    if (self->loaded->count == 0) {
        return self->walls;
    }
    exact_box all = self->source->has_world ? self->walls : self->edges[0];
    for (size_t i = 0; i < self->loaded->count; i++) {
        const exact_box *box = &self->edges[i];
        for (size_t axis = 0; axis < 2; axis++) {
            if (box->min[axis] < all.min[axis]) {
                all.min[axis] = box->min[axis];
            }
            if (box->max[axis] > all.max[axis]) {
                all.max[axis] = box->max[axis];
            }
        }
    }
    return all;
}

static bool make_boxes(reader *self) {
    world *loaded = self->loaded;
    source_file *source = self->source;
    const exact_box all = exact_extent(self);
    source->origin[0] = choose_origin(all.min[0], all.max[0]);
    source->origin[1] = choose_origin(all.min[1], all.max[1]);
    loaded->boxes = round_edges(self->edges, loaded->count, source->origin);
    if (!loaded->boxes) {
        return fail(&self->error, "out of memory");
    }
    if (self->options->keeps_digits &&
        !resize_array(&source->boxes, loaded->count, sizeof(bp_box))) {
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
    /* Empty titles at the end of the file's own header do not count as columns. */
    const size_t count = self->options->columns ? titles->count : titles->filled;
    short_string list = format("%s", self->has_row_names ? "the row names" : "");
    for (size_t i = 0; i < count; i++) {
        if (is_used_column(&self->at, i)) {
            continue;
        }
        const short_string title =
            title_of(self, i)[0] ? printable(title_of(self, i)) : format("column %zu", i + 1);
        if (list.text[0] && strlen(list.text) + strlen(title.text) > MAX_UNUSED_LIST_BYTES) {
            add_to_list(&list, "...");
            break;
        }
        add_to_list(&list, title.text);
    }
    return list;
}

/* Whether saving would write this title, ignoring case. */
static bool is_saved_title(const reader *self, const char *title) {
    const char *const *box = form_titles[self->at.form];
    const char *const written[] = {box[0], box[1], box[2],   box[3], "vx",
                                   "vy",   "name", "layers", "mask", ESCAPED_NAME_TITLE};
    for (size_t i = 0; i < COUNT_OF(written); i++) {
        if (strcasecmp(title, written[i]) == 0) {
            return true;
        }
    }
    return false;
}

/* Describes, for a message, the first thing in the file that saving would lose. Returns "" if
 * nothing would be lost. */
static short_string find_loss_by_saving(const reader *self) {
    if (self->loaded->groups) {
        return format("its groups");
    }
    for (size_t column = 0; column < self->titles.count; column++) {
        const char *title = title_of(self, column);
        if (!is_used_column(&self->at, column)) {
            return title[0] ? format("the unused column \"%.100s\"", printable(title).text)
                            : format("column %zu, which is unused", column + 1);
        }
        if (!is_saved_title(self, title)) {
            return title[0] ? format("the title \"%.100s\", which saving spells differently",
                                     printable(title).text)
                            : format("the order of its columns");
        }
    }
    if (self->has_row_names) {
        return format("its row names");
    }
    if (self->has_comments_among_rows) {
        return format("a comment among its rows");
    }
    return format("%s", self->options->encoding ? "its encoding" : "");
}

bool refuse_guessed_groups(const world *loaded, const char *label, message *error) {
    const grouping *groups = loaded->groups;
    short_string options = {""};
    for (size_t i = 0; i < groups->column_count; i++) {
        const char *title = groups->titles[i].text;
        if (title[0]) {
            options = format("%s --group %s", options.text, as_argument(title).text);
        }
    }
    return fail(error,
                "%s: by its %s, this file may hold %s scenes. Does it? Then use%s to pair the "
                "boxes within each. If not, --no-group takes all rows as one scene, and --ignore "
                "leaves out one of those columns",
                printable(label).text, describe_group_columns(groups).text,
                format_number(groups->count).text, options.text);
}

static bool check_groups_are_certain(const reader *self, const char *label, message *error) {
    const grouping *groups = self->loaded->groups;
    if (!groups || !groups->is_guess || self->options->may_ask) {
        return true;
    }
    if (!self->options->in_window) {
        return refuse_guessed_groups(self->loaded, label, error);
    }
    return fail(error,
                "%s: by its %s, this file may hold %s scenes. Keep the rows of one scene or, if "
                "they are all one, rename or delete what tells them apart",
                printable(label).text, describe_group_columns(groups).text,
                format_number(groups->count).text);
}

/* Whether the file has one of the comments that saving writes. */
static bool is_saved_drawing(const source_file *source) {
    static const char mark[] = "# broadphase:";
    const text_buffer *comments = &source->comments;
    for (size_t at = 0; at < comments->size; at += strlen(comments->text + at) + 1) {
        if (strncmp(comments->text + at, mark, strlen(mark)) == 0) {
            return true;
        }
    }
    return source->has_world;
}

/* A file with no boxes is fine on the command line, where it just has no pairs. In the window it
 * would replace the scene with nothing, so it is refused, unless this program saved it. */
static bool check_has_boxes(reader *self) {
    if (self->loaded->count > 0 || !self->options->in_window || is_saved_drawing(self->source)) {
        return true;
    }
    self->lines.number = self->header_line;
    return fail(&self->error, "there is a header, but no boxes; add a row below it for each box");
}

static bool read_table(reader *self, FILE *stream) {
    if (!lines_open(&self->lines, stream, self->options->encoding, &self->error)) {
        return false;
    }
    const char *line = NULL;
    if (!read_header(self, &line)) {
        return false;
    }
    if (!read_rows(self, line)) {
        return false;
    }
    if (!check_has_boxes(self)) {
        return false;
    }
    if (!check_all_rows(self)) {
        return false;
    }
    if (!check_one_reading(self)) {
        return false;
    }
    if (!make_boxes(self)) {
        return false;
    }
    return finish_groups(self);
}

static bool read_file(reader *self, FILE *stream, const char *label, message *note) {
    if (!read_table(self, stream)) {
        return explain_failure(self, label, note);
    }
    if (!check_groups_are_certain(self, label, note)) {
        return false;
    }
    const short_string unused = unused_columns(self);
    note->text[0] = '\0';
    if (unused.text[0]) {
        set_message(note, "%s: unused columns: %s", printable(label).text, unused.text);
    }
    self->source->lost_by_saving = find_loss_by_saving(self);
    return true;
}

bool read_boxes(FILE *stream, const char *label, const read_options *options, world *loaded,
                message *note) {
    *loaded = (world){0};
    reader *self = calloc(1, sizeof *self);
    if (!self) {
        return fail(note, "out of memory");
    }
    loaded->source = calloc(1, sizeof(source_file));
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
    free(self->scene_values.text);
    free(self->scene_value_starts);
    free(self);
    if (!ok) {
        world_free(loaded);
    }
    return ok;
}

/* Records the file as an input (see output.h), along with whether saving the boxes over it would
 * lose anything. */
static bool guard_loaded_file(const char *path, const world *loaded, message *error) {
    const char *loss = loaded->source->lost_by_saving.text;
    if (loss[0]) {
        return guard_lossy_input(path, loss, error);
    }
    return guard_input(path, READS_BOXES, error);
}

static bool read_path(const char *path, const read_options *options, world *loaded, message *note) {
    if (strcmp(path, "-") == 0) {
        return read_boxes(stdin, "standard input", options, loaded, note);
    }
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        *loaded = (world){0};
        return fail(note, "%s: cannot open: %s", printable(path).text, strerror(errno));
    }
    const char *label = options->in_window ? base_name(path) : path;
    const bool is_read = read_boxes(stream, label, options, loaded, note);
    (void)fclose(stream);
    return is_read;
}

bool load_boxes(const char *path, const read_options *options, world *loaded, message *note) {
    char absolute[PATH_BYTES];
    if (!read_path(path, options, loaded, note)) {
        /* A file that exists but could not be read may hold anything, so it must not be
         * overwritten. */
        if (strcmp(path, "-") == 0 || absolute_path(path, absolute)) {
            guard_input(path, READS_OTHER, note);
        }
        return false;
    }
    if (!guard_loaded_file(path, loaded, note)) {
        world_free(loaded);
        return false;
    }
    return true;
}
