#include "groups.h"

#include <stdlib.h>
#include <string.h>

bool list_group_rows(grouping *self, const uint32_t *group_of, size_t rows) {
    self->rows = malloc(rows * sizeof *self->rows);
    self->starts = calloc(self->count + 1, sizeof *self->starts);
    if (!self->rows || !self->starts) {
        return false;
    }
    for (size_t row = 0; row < rows; row++) {
        self->starts[group_of[row]]++;
    }
    for (size_t group = 0; group < self->count; group++) {
        self->starts[group + 1] += self->starts[group];
    }
    /* Each entry is now its group's end, and counts down to its start. */
    for (size_t row = rows; row-- > 0;) {
        self->rows[--self->starts[group_of[row]]] = (uint32_t)row;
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
    const char *values = group_key(self, group);
    for (; column > 0; column--) {
        values += strcspn(values, GROUP_SEPARATOR) + 1;
    }
    return values;
}

short_string describe_group_columns(const grouping *self) {
    short_string list = {""};
    for (const short_string *title = self->titles; title < self->titles + self->column_count;
         title++) {
        list =
            format("%s%s%s", list.text, list.text[0] && title->text[0] ? " and " : "", title->text);
    }
    return list;
}

short_string describe_group(const grouping *self, size_t group) {
    short_string list = {""};
    for (size_t i = 0; i < self->column_count; i++) {
        const char *at = group_value(self, group, i);
        const short_string value =
            printable(format("%.*s", (int)strcspn(at, GROUP_SEPARATOR), at).text);
        if (self->titles[i].text[0]) {
            add_to_list(&list, format("%s %s", self->titles[i].text, value.text).text);
        }
    }
    return list;
}

bool copy_group(world *scene, const world *all, size_t group) {
    return all->groups ? world_copy_rows(scene, all, group_rows(all->groups, group),
                                         group_size(all->groups, group))
                       : world_copy(scene, all);
}

size_t largest_group_size(const world *all) {
    return all->groups ? group_size(all->groups, all->groups->largest) : all->count;
}
