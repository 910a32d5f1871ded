#include "group_reader.h"

#include "groups.h"
#include "rng.h"

enum { MAX_KEY_BYTES = 1 << 29 };

static const char *key_of(const group_reader *self, size_t group) {
    return self->keys.text + self->key_starts[group];
}

/* The slot that holds the key, or the empty one where it belongs. */
static uint32_t *find_slot(const group_reader *self, const char *key) {
    uint64_t hash = 0;
    for (const char *at = key; *at; at++) {
        hash = (hash ^ (unsigned char)*at) * UINT64_C(0x100000001B3); /* FNV's prime */
    }
    for (hash = mix_bits(hash);; hash++) {
        uint32_t *slot = &self->slots[hash & (self->slot_count - 1)];
        if (!*slot || strcmp(key_of(self, *slot - 1), key) == 0) {
            return slot;
        }
    }
}

static bool double_slots(group_reader *self) {
    self->slot_count = self->slot_count ? 2 * self->slot_count : 64;
    free(self->slots);
    self->slots = calloc(self->slot_count, sizeof *self->slots);
    const bool ok = self->slots && resize_array(&self->key_starts, self->slot_count / 2, 4);
    for (uint32_t group = 0; ok && group < self->count; group++) {
        *find_slot(self, key_of(self, group)) = group + 1;
    }
    return ok;
}

/* Spaces around a value, no-break ones too, do not count, and 7.0 is 7. Any other value is compared
 * as text, since 007 and 1e3 may well be names, and 7.000 may be seven thousand. */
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

bool read_group(group_reader *self, const table *file, const field *fields, size_t row,
                bool is_guess, message *error) {
    bool ok = self->count < self->slot_count / 2 || double_slots(self);
    self->key.size = 0;
    for (size_t i = 0; ok && i < file->at.group_count; i++) {
        const size_t column = file->at.groups[i];
        const char *value = column < file->row.count ? fields[column].text : "";
        const size_t length = significant_part(&value);
        if (length == 0 && !is_guess) {
            return fail(error, "%s is empty, but --group needs a value in every row",
                        printable(file->titles.fields[column].text).text);
        }
        ok = append_bytes(&self->key, value, length) && append_text(&self->key, GROUP_SEPARATOR);
    }
    uint32_t *slot = ok ? find_slot(self, self->key.text) : NULL;
    if (slot && !*slot) {
        self->key_starts[self->count] = (uint32_t)self->keys.size;
        ok = append_bytes(&self->keys, self->key.text, self->key.size + 1);
        *slot = (uint32_t)++self->count;
    }
    if (!slot || !ok) {
        return fail(error, "out of memory");
    }
    if (self->keys.size > MAX_KEY_BYTES) {
        return fail(error, "the groups' values take more than the limit of 512 MiB");
    }
    self->group_of[row] = *slot - 1;
    return true;
}

static bool column_varies(const group_reader *self, size_t index) {
    const char *first = group_value(key_of(self, 0), index);
    const size_t length = strcspn(first, GROUP_SEPARATOR) + 1;
    size_t group = 1;
    while (group < self->count &&
           strncmp(group_value(key_of(self, group), index), first, length) == 0) {
        group++;
    }
    return group < self->count;
}

bool finish_groups(group_reader *self, table *file, bool is_guess, world *loaded) {
    columns *at = &file->at;
    if (self->count < (is_guess ? 2U : 1U)) {
        at->group_count = 0;
        return true;
    }
    grouping *groups = loaded->groups = calloc(1, sizeof *groups);
    if (!groups) {
        return false;
    }
    *groups =
        (grouping){.count = self->count, .is_guess = is_guess, .column_count = at->group_count};
    size_t kept = 0;
    for (size_t i = 0; i < groups->column_count; i++) {
        if (!is_guess || column_varies(self, i)) {
            groups->titles[i] = printable(file->titles.fields[at->groups[i]].text);
            at->groups[kept++] = at->groups[i];
        }
    }
    at->group_count = kept;
    groups->values = self->keys.text;
    groups->value_starts = self->key_starts;
    self->keys.text = NULL;
    self->key_starts = NULL;
    return gather_rows(groups, self->group_of, loaded->count);
}

void group_reader_free(group_reader *self) {
    free(self->keys.text);
    free(self->key_starts);
    free(self->slots);
    free(self->group_of);
    free(self->key.text);
}
