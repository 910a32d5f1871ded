#include "groups.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

bool list_group_rows(grouping *self, const uint32_t *group_of, size_t rows) {
    self->rows = malloc(rows * sizeof *self->rows);
    self->starts = calloc(self->count + 1, sizeof *self->starts);
    if (!self->rows || !self->starts) {
        return false;
    }
    for (size_t row = 0; row < rows; row++) {
        assert(group_of[row] < self->count);
        self->starts[group_of[row]]++;
    }
    for (size_t group = 0; group < self->count; group++) {
        self->starts[group + 1] += self->starts[group];
    }
    /* starts[group] is now where the group ends. Filling the group from the back lowers that entry
     * to where the group starts. */
    for (size_t left = rows; left > 0; left--) {
        const size_t row = left - 1;
        const uint32_t group = group_of[row];
        self->starts[group]--;
        self->rows[self->starts[group]] = (uint32_t)row;
    }
    for (size_t group = 0; group < self->count; group++) {
        if (group_size(self, group) > group_size(self, self->largest)) {
            self->largest = group;
        }
    }
    return true;
}

void grouping_free(grouping *self) {
    if (self) {
        free(self->rows);
        free(self->starts);
        free(self->keys.text);
        free(self->key_starts);
        free(self);
    }
}

const char *group_value(const grouping *self, size_t group, size_t column) {
    assert(column < self->column_count);
    const char *value = group_key(self, group);
    for (size_t i = 0; i < column; i++) {
        value += strcspn(value, GROUP_SEPARATOR) + strlen(GROUP_SEPARATOR);
    }
    return value;
}

short_string describe_group_columns(const grouping *self) {
    short_string list = {""};
    for (size_t i = 0; i < self->column_count; i++) {
        const char *title = self->titles[i].text;
        if (title[0]) {
            const char *separator = list.text[0] ? " and " : "";
            list = format("%s%s%s", list.text, separator, title);
        }
    }
    return list;
}

short_string describe_group(const grouping *self, size_t group) {
    short_string list = {""};
    for (size_t i = 0; i < self->column_count; i++) {
        const char *title = self->titles[i].text;
        if (title[0]) {
            const char *start = group_value(self, group, i);
            const int length = (int)strcspn(start, GROUP_SEPARATOR);
            const short_string value = printable(format("%.*s", length, start).text);
            add_to_list(&list, format("%s %s", title, value.text).text);
        }
    }
    return list;
}

bool copy_group(world *scene, const world *all, size_t group) {
    const grouping *groups = all->groups;
    if (!groups) {
        return world_copy(scene, all);
    }
    assert(group < groups->count);
    return world_copy_rows(scene, all, group_rows(groups, group), group_size(groups, group));
}

size_t largest_group_size(const world *all) {
    return all->groups ? group_size(all->groups, all->groups->largest) : all->count;
}
