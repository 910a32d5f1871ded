#include "groups.h"

#include <stdlib.h>
#include <string.h>

bool gather_rows(grouping *self, const uint32_t *group_of, size_t rows) {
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
        free(self->values);
        free(self->value_starts);
        free(self);
    }
}

const char *group_value(const char *values, size_t column) {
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
        const char *at = group_value(self->values + self->value_starts[group], i);
        const short_string value =
            printable(format("%.*s", (int)strcspn(at, GROUP_SEPARATOR), at).text);
        if (self->titles[i].text[0]) {
            add_to_list(&list, format("%s %s", self->titles[i].text, value.text).text);
        }
    }
    return list;
}

static void *pick(const void *items, size_t size, const uint32_t *rows, size_t count, bool *ok) {
    char *picked = items ? malloc(count * size) : NULL;
    *ok = *ok && (picked || !items);
    for (size_t i = 0; picked && i < count; i++) {
        memcpy(picked + i * size, (const char *)items + rows[i] * size, size);
    }
    return picked;
}

bool copy_group(world *scene, const world *all, size_t group) {
    if (!all->groups) {
        return world_copy(scene, all);
    }
    const uint32_t *rows = group_rows(all->groups, group);
    const size_t count = group_size(all->groups, group);
    bool ok = true;
    *scene = (world){.bounds = all->bounds, .count = count};
    scene->boxes = pick(all->boxes, sizeof(bp_box), rows, count, &ok);
    scene->motions = pick(all->motions, sizeof(motion), rows, count, &ok);
    scene->filters = pick(all->filters, sizeof(bp_filter), rows, count, &ok);
    share_source(scene, all);
    ok = ok && resize_array(&scene->source_rows, count, sizeof *rows);
    if (ok) {
        memcpy(scene->source_rows, rows, count * sizeof *rows);
    } else {
        world_free(scene);
    }
    return ok;
}

size_t largest_group_size(const world *all) {
    return all->groups ? group_size(all->groups, all->groups->largest) : all->count;
}
