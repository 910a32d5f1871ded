/* Sorting a file's rows into groups. A group's key is its values in the group columns, each
 * followed by GROUP_SEPARATOR. */
#include "reader.h"
#include "rng.h"

enum { MAX_KEY_BYTES = 1 << 29 };

/* The slot that holds the key, or the empty one where it belongs. */
static uint32_t *find_slot(const reader *self, const char *key) {
    uint64_t hash = 0;
    for (const char *at = key; *at; at++) {
        hash = (hash ^ (unsigned char)*at) * UINT64_C(0x100000001B3); /* FNV's prime */
    }
    for (hash = mix_bits(hash);; hash++) {
        uint32_t *slot = &self->slots[hash & (self->slot_count - 1)];
        if (!*slot || strcmp(group_key(self->loaded->groups, *slot - 1), key) == 0) {
            return slot;
        }
    }
}

static bool double_slots(reader *self) {
    grouping *groups = self->loaded->groups;
    self->slot_count = self->slot_count ? 2 * self->slot_count : 64;
    free(self->slots);
    self->slots = calloc(self->slot_count, sizeof *self->slots);
    const bool ok =
        self->slots && resize_array(&groups->key_starts, self->slot_count / 2, sizeof(uint32_t));
    for (uint32_t group = 0; ok && group < groups->count; group++) {
        *find_slot(self, group_key(groups, group)) = group + 1;
    }
    return ok;
}

/* Advances *value past leading spaces, no-break ones too, and returns its length without trailing
 * ones. 7.0 is cut to 7. Nothing else is read as a number: 007 and 1e3 may well be names, and 7.000
 * may be seven thousand. */
static size_t significant_part(const char **value) {
    const char *text = *value;
    while (*text == ' ' || *text == '\xA0' || strncmp(text, "\xC2\xA0", 2) == 0) {
        text += *text == '\xC2' ? 2 : 1;
    }
    size_t length = strlen(*value = text);
    while (length > 1 && (text[length - 1] == ' ' || (text[length - 1] == '\xA0' &&
                                                      (text[length - 2] == '\xC2' ||
                                                       (unsigned char)text[length - 2] < 0x80)))) {
        length -= text[length - 1] == '\xA0' && text[length - 2] == '\xC2' ? 2 : 1;
    }
    const size_t whole = strspn(text, "-0123456789");
    const size_t zeros = whole > 0 && whole < length && strchr(".,", text[whole])
                             ? strspn(text + whole + 1, "0")
                             : 3;
    return zeros != 3 && whole + 1 + zeros == length ? whole : length;
}

bool read_group(reader *self) {
    if (!self->loaded->groups) {
        self->loaded->groups = calloc(1, sizeof(grouping));
    }
    grouping *groups = self->loaded->groups;
    const bool ok = groups && (groups->count < self->slot_count / 2 || double_slots(self));
    if (!ok || !groups->key_starts) {
        return fail(&self->error, "out of memory");
    }
    /* The row's key goes after the others, and is taken off again unless it is new. */
    text_buffer *keys = &groups->keys;
    const size_t start = groups->key_starts[groups->count] = (uint32_t)keys->size;
    for (size_t i = 0; i < self->at.group_count; i++) {
        const size_t column = self->at.groups[i];
        const char *value = column < self->row.count ? self->fields[column].text : "";
        const size_t length = significant_part(&value);
        if (length == 0 && self->options->group_count > 0) {
            return fail(&self->error, "%s is empty, but --group needs a value in every row",
                        printable(title_of(self, column)).text);
        }
        if (!append_bytes(keys, value, length) || !append_text(keys, GROUP_SEPARATOR)) {
            return fail(&self->error, "out of memory");
        }
    }
    uint32_t *slot = find_slot(self, group_key(groups, groups->count));
    keys->size = *slot ? start : keys->size + 1;
    if (!*slot) {
        *slot = (uint32_t)++groups->count;
    }
    self->group_of[self->loaded->count] = *slot - 1;
    return keys->size <= MAX_KEY_BYTES ||
           fail(&self->error, "the groups' values take more than the limit of 512 MiB");
}

static bool column_varies(const grouping *groups, size_t column) {
    const char *first = group_value(groups, 0, column);
    const size_t length = strcspn(first, GROUP_SEPARATOR) + 1;
    size_t group = 1;
    while (group < groups->count &&
           strncmp(group_value(groups, group, column), first, length) == 0) {
        group++;
    }
    return group < groups->count;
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
    at->group_count = 0;
    for (size_t i = 0; i < groups->column_count; i++) {
        if (!is_guess || column_varies(groups, i)) {
            groups->titles[i] = printable(title_of(self, at->groups[i]));
            at->groups[at->group_count++] = at->groups[i];
        }
    }
    return list_group_rows(groups, self->group_of, self->loaded->count) ||
           fail(&self->error, "out of memory");
}
