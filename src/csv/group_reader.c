/* Sorting a file's rows into groups. A group's key is its values in the group columns, each
 * followed by GROUP_SEPARATOR. */
#include "reader.h"
#include "remedies.h"
#include "rng.h"

#include <assert.h>

enum { MAX_KEY_BYTES = 1 << 29 };

/* The part of a field that is compared with other rows. */
typedef struct compared_text {
    const char *start;
    size_t length;
} compared_text;

/* The slot that holds the key's group, or the empty one where it belongs. A slot holds the group's
 * number plus 1, so that 0 can mean empty. */
static uint32_t *find_slot(const reader *self, const char *key) {
    uint64_t hash = 0;
    for (const char *at = key; *at; at++) {
        hash = (hash ^ (unsigned char)*at) * UINT64_C(0x100000001B3); /* FNV's prime */
    }
    size_t index = (size_t)(mix_bits(hash) % self->slot_count);
    while (self->slots[index] != 0) {
        const uint32_t group = self->slots[index] - 1;
        if (strcmp(group_key(self->loaded->groups, group), key) == 0) {
            break;
        }
        index = (index + 1) % self->slot_count;
    }
    return &self->slots[index];
}

/* Makes room for one more group. False when memory runs out. */
static bool make_room_for_group(reader *self, grouping *groups) {
    if (groups->count < self->slot_count / 2) {
        return true;
    }
    self->slot_count = self->slot_count ? 2 * self->slot_count : 64;
    free(self->slots);
    self->slots = calloc(self->slot_count, sizeof *self->slots);
    if (!self->slots) {
        return false;
    }
    const size_t room = self->slot_count / 2;
    if (!resize_array(&groups->key_starts, room, sizeof(uint32_t))) {
        return false;
    }
    if (self->checked.scenes.count > 0 &&
        !resize_array(&self->scene_value_starts, room, sizeof(uint32_t))) {
        return false;
    }
    for (uint32_t group = 0; group < groups->count; group++) {
        *find_slot(self, group_key(groups, group)) = group + 1;
    }
    return true;
}

/* A no-break space is C2 A0 in UTF-8, and A0 in most code pages. */
static const char *skip_leading_spaces(const char *text) {
    for (;;) {
        if (text[0] == ' ' || text[0] == '\xA0') {
            text++;
        } else if (text[0] == '\xC2' && text[1] == '\xA0') {
            text += 2;
        } else {
            return text;
        }
    }
}

/* Leaves out trailing spaces and no-break spaces. The byte A0 counts as a no-break space only after
 * C2 or an ASCII byte. After any other byte, it is the end of a UTF-8 letter such as "à". */
static size_t length_without_trailing_spaces(const char *text) {
    size_t length = strlen(text);
    while (length > 1) {
        const unsigned char last = (unsigned char)text[length - 1];
        const unsigned char before = (unsigned char)text[length - 2];
        if (last == 0xA0 && before == 0xC2) {
            length -= 2;
        } else if (last == ' ' || (last == 0xA0 && before < 0x80)) {
            length--;
        } else {
            break;
        }
    }
    return length;
}

/* The current row's field without the spaces around it. 7.0 is cut to 7. Nothing else is read as a
 * number: 007 and 1e3 may well be names, and 7.000 may be seven thousand. */
static compared_text compared_part(const reader *self, size_t column) {
    const char *text = skip_leading_spaces(field_or_empty(self, column));
    compared_text part = {.start = text, .length = length_without_trailing_spaces(text)};
    const size_t whole = strspn(text, "-0123456789");
    if (whole > 0 && whole < part.length && (text[whole] == '.' || text[whole] == ',')) {
        const size_t zeros = strspn(text + whole + 1, "0");
        const bool may_be_thousands = zeros == 3;
        if (!may_be_thousands && whole + 1 + zeros == part.length) {
            part.length = whole;
        }
    }
    return part;
}

static bool append_key(reader *self, text_buffer *keys) {
    for (size_t i = 0; i < self->at.group_count; i++) {
        const size_t column = self->at.groups[i];
        const compared_text value = compared_part(self, column);
        if (value.length == 0 && self->options->group_count > 0) {
            return fail(&self->error, "%s is empty, but --group needs a value in every row",
                        printable(title_of(self, column)).text);
        }
        if (!append_bytes(keys, value.start, value.length) || !append_text(keys, GROUP_SEPARATOR)) {
            return fail(&self->error, "out of memory");
        }
    }
    return true;
}

/* Keeps the values that a group's first row has in the scene columns that are not in its key. */
static bool keep_scene_values(reader *self, size_t group) {
    text_buffer *values = &self->scene_values;
    self->scene_value_starts[group] = (uint32_t)values->size;
    for (size_t i = 0; i < self->checked.scenes.count; i++) {
        const compared_text value = compared_part(self, self->checked.scenes.columns[i]);
        if (!append_bytes(values, value.start, value.length) || !append_bytes(values, "", 1)) {
            return fail(&self->error, "out of memory");
        }
    }
    return true;
}

static bool refuse_second_scene(reader *self, size_t column, const char *first_value) {
    const short_string title = printable(title_of(self, column));
    short_string remedy = format("If not, rename or delete that column");
    if (self->options->group_count > 0) {
        remedy = format("If so, add --group %.90s. If not, rename that column",
                        as_argument(title.text).text);
    }
    return fail(&self->error,
                "%s is \"%s\" here, and \"%s\" in an earlier row of the same group. Does it tell "
                "scenes apart? %s%s",
                title.text, printable(field_or_empty(self, column)).text,
                printable(first_value).text, remedy.text,
                or_ignore(self->options, title_of(self, column)).text);
}

/* Refuses a row that differs from the first row of its group in one of the `checked.scenes`
 * columns. That happens if, say, --group names the frame column but not the video column. */
static bool check_scene_values(reader *self, size_t group) {
    const char *first_value = self->scene_values.text + self->scene_value_starts[group];
    for (size_t i = 0; i < self->checked.scenes.count; i++) {
        const size_t column = self->checked.scenes.columns[i];
        const compared_text value = compared_part(self, column);
        const size_t length = strlen(first_value);
        if (value.length != length || memcmp(value.start, first_value, length) != 0) {
            return refuse_second_scene(self, column, first_value);
        }
        first_value += length + 1;
    }
    return true;
}

bool read_group(reader *self) {
    if (!self->loaded->groups) {
        self->loaded->groups = calloc(1, sizeof(grouping));
    }
    grouping *groups = self->loaded->groups;
    if (!groups || !make_room_for_group(self, groups)) {
        return fail(&self->error, "out of memory");
    }
    assert(groups->key_starts);
    /* The row's key is appended to `keys` so that it can be looked up. If a group already has that
     * key, it is removed again. */
    text_buffer *keys = &groups->keys;
    const size_t start = keys->size;
    groups->key_starts[groups->count] = (uint32_t)start;
    if (!append_key(self, keys)) {
        return false;
    }
    uint32_t *slot = find_slot(self, group_key(groups, groups->count));
    const bool is_new = *slot == 0;
    if (is_new) {
        keys->size++; /* keeps the '\0' that ends the key */
        groups->count++;
        /* A slot holds the group's number plus 1, which for the newest group is the count. */
        *slot = (uint32_t)groups->count;
    } else {
        keys->size = start;
    }
    const uint32_t group = *slot - 1;
    self->group_of[self->loaded->count] = group;
    if (keys->size + self->scene_values.size > MAX_KEY_BYTES) {
        return fail(&self->error, "the groups' values take more than the limit of 512 MiB");
    }
    if (self->checked.scenes.count == 0) {
        return true;
    }
    if (is_new) {
        return keep_scene_values(self, group);
    }
    return check_scene_values(self, group);
}

static bool column_varies(const grouping *groups, size_t column) {
    const char *first = group_value(groups, 0, column);
    /* The separator is compared too, so that "1" differs from "12". */
    const size_t length = strcspn(first, GROUP_SEPARATOR) + 1;
    for (size_t group = 1; group < groups->count; group++) {
        if (strncmp(group_value(groups, group, column), first, length) != 0) {
            return true;
        }
    }
    return false;
}

bool finish_groups(reader *self) {
    columns *at = &self->at;
    grouping *groups = self->loaded->groups;
    const bool is_guess = self->options->group_count == 0;
    if (!groups || (is_guess && groups->count < 2)) {
        grouping_free(groups);
        self->loaded->groups = NULL;
        at->group_count = 0;
        return true;
    }
    groups->is_guess = is_guess;
    groups->column_count = at->group_count;
    /* A guessed column that has the same value in every group is dropped from `at->groups`. */
    size_t kept = 0;
    for (size_t i = 0; i < groups->column_count; i++) {
        if (!is_guess || column_varies(groups, i)) {
            groups->titles[i] = printable(title_of(self, at->groups[i]));
            at->groups[kept] = at->groups[i];
            kept++;
        }
    }
    at->group_count = kept;
    if (!list_group_rows(groups, self->group_of, self->loaded->count)) {
        return fail(&self->error, "out of memory");
    }
    return true;
}
