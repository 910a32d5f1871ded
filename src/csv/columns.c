#include "columns.h"

#include "column_names.h"

#include <strings.h>

enum { MAX_LIST_BYTES = 65536 };

const char *const form_titles[3][4] = {[CORNER_AND_SIZE] = {"x", "y", "w", "h"},
                                       [TWO_CORNERS] = {"minx", "miny", "maxx", "maxy"},
                                       [CENTRE_AND_SIZE] = {"cx", "cy", "w", "h"}};

/* A set of roles that makes a box. Only the roles for x are listed, and each needs the matching
 * role for y as well. */
typedef struct box_layout {
    box_form form;
    size_t count;
    column_role roles[4];
} box_layout;

/* The layouts are tried in this order. Those made of corners come first, because in a file that has
 * corners, a width and a height are often the size of an image and not of the box. */
static const box_layout layouts[] = {
    {.form = TWO_CORNERS, .count = 4, .roles = {ROLE_X1, ROLE_X2, ROLE_X3, ROLE_X4}},
    {.form = TWO_CORNERS, .count = 4, .roles = {ROLE_X0, ROLE_X1, ROLE_X2, ROLE_X3}},
    {.form = TWO_CORNERS, .count = 2, .roles = {ROLE_MIN_X, ROLE_MAX_X}},
    {.form = TWO_CORNERS, .count = 2, .roles = {ROLE_X0, ROLE_X1}},
    {.form = TWO_CORNERS, .count = 2, .roles = {ROLE_X1, ROLE_X2}},
    {.form = TWO_CORNERS, .count = 2, .roles = {ROLE_X, ROLE_X2}},
    {.form = TWO_CORNERS, .count = 2, .roles = {ROLE_X, ROLE_MAX_X}},
    {.form = CORNER_AND_SIZE, .count = 2, .roles = {ROLE_X, ROLE_WIDTH}},
    {.form = CORNER_AND_SIZE, .count = 2, .roles = {ROLE_MIN_X, ROLE_WIDTH}},
    {.form = CORNER_AND_SIZE, .count = 2, .roles = {ROLE_X0, ROLE_WIDTH}},
    {.form = CORNER_AND_SIZE, .count = 2, .roles = {ROLE_X1, ROLE_WIDTH}},
    {.form = CENTRE_AND_SIZE, .count = 2, .roles = {ROLE_CENTRE_X, ROLE_WIDTH}},
    {.form = CORNER_AND_SIZE, .count = 2, .roles = {ROLE_BX, ROLE_WIDTH}},
};

/* The column of each role, or NO_COLUMN. */
typedef struct role_table {
    const record *titles;
    size_t at[ROLE_NONE];
    size_t duplicate[ROLE_NONE]; /* a second column with the same role */
} role_table;

static short_string title_at(const record *titles, size_t column) {
    return printable(titles->fields[column].text);
}

static bool has_exact_title(const record *titles, const char *name) {
    for (size_t column = 0; column < titles->filled; column++) {
        if (strcmp(titles->fields[column].text, name) == 0) {
            return true;
        }
    }
    return false;
}

/* Whether `name`, the argument of an option, names this column. An exact match wins: "x" names a
 * column "X" only if no title is exactly "x". */
static bool is_named(const record *titles, size_t column, const char *name) {
    const char *title = titles->fields[column].text;
    if (strcmp(title, name) == 0) {
        return true;
    }
    return same_title(title, name) && !has_exact_title(titles, name);
}

static bool is_ignored(const record *titles, size_t column, const read_options *options) {
    for (size_t i = 0; i < options->ignored_count; i++) {
        if (is_named(titles, column, options->ignored[i])) {
            return true;
        }
    }
    return false;
}

static void add_role(role_table *roles, column_role role, size_t column) {
    if (role == ROLE_NONE) {
        return;
    }
    if (roles->at[role] == NO_COLUMN) {
        roles->at[role] = column;
    } else {
        roles->duplicate[role] = column;
    }
}

static bool has_role(const role_table *roles, column_role role) {
    return roles->at[role] != NO_COLUMN;
}

/* Whether there are columns for a role and the one after it, such as x and y. */
static bool has_both(const role_table *roles, column_role role) {
    return has_role(roles, role) && has_role(roles, role + 1);
}

static bool has_layout(const role_table *roles, const box_layout *layout) {
    for (size_t i = 0; i < layout->count; i++) {
        if (!has_both(roles, layout->roles[i])) {
            return false;
        }
    }
    return true;
}

static role_table find_roles(const record *titles, const read_options *options) {
    role_table usual = {.titles = titles};
    for (column_role role = 0; role < ROLE_NONE; role++) {
        usual.at[role] = NO_COLUMN;
        usual.duplicate[role] = NO_COLUMN;
    }
    role_table with_fallbacks = usual;
    for (size_t column = 0; column < titles->filled; column++) {
        if (is_ignored(titles, column, options)) {
            continue;
        }
        column_role role = role_of(titles->fields[column].text);
        add_role(&usual, role, column);
        if (role == ROLE_NONE) {
            role = fallback_role_of(titles->fields[column].text);
        }
        add_role(&with_fallbacks, role, column);
    }
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        if (has_layout(&usual, &layouts[i])) {
            return usual;
        }
    }
    return with_fallbacks;
}

/* The column of `role`, or else that of `substitute`. */
static size_t column_of_either(const role_table *roles, column_role role, column_role substitute) {
    return has_role(roles, role) ? roles->at[role] : roles->at[substitute];
}

/* Copies the columns of a role and the one after it to `to`. Fails if either has two columns. */
static bool take_both(const role_table *roles, column_role role, size_t to[2], message *error) {
    for (size_t i = 0; i < 2; i++) {
        const size_t duplicate = roles->duplicate[role + i];
        to[i] = roles->at[role + i];
        if (duplicate != NO_COLUMN) {
            return fail(error,
                        "columns %zu (\"%s\") and %zu (\"%s\") mean the same. Which is meant? "
                        "Rename or delete the other",
                        to[i] + 1, title_at(roles->titles, to[i]).text, duplicate + 1,
                        title_at(roles->titles, duplicate).text);
        }
    }
    return true;
}

static bool refuse_two_positions(const role_table *roles, const columns *found, column_role second,
                                 message *error) {
    const record *titles = roles->titles;
    const char *imagej = " In ImageJ's results, BX,BY is the corner and X,Y is the centroid.";
    return fail(error,
                "both \"%s\",\"%s\" and \"%s\",\"%s\" could place the boxes.%s Which two are "
                "meant? Rename or delete the others",
                title_at(titles, found->box[0]).text, title_at(titles, found->box[1]).text,
                title_at(titles, roles->at[second]).text,
                title_at(titles, roles->at[second + 1]).text, second == ROLE_BX ? imagej : "");
}

static bool take_layout(const role_table *roles, const box_layout *layout, columns *found,
                        message *error) {
    found->form = layout->form;
    found->box_count = 2 * layout->count;
    for (size_t i = 0; i < layout->count; i++) {
        if (!take_both(roles, layout->roles[i], &found->box[2 * i], error)) {
            return false;
        }
    }
    return true;
}

static bool take_box(const role_table *roles, columns *found, message *error) {
    *found = (columns){
        .velocity = {NO_COLUMN, NO_COLUMN}, .filter = {NO_COLUMN, NO_COLUMN}, .name = NO_COLUMN};
    for (column_role role = 0; is_part_of_box(role); role++) {
        if (has_role(roles, role)) {
            found->box_titles++;
        }
    }
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        const column_role position = layouts[i].roles[0];
        if (!has_layout(roles, &layouts[i]) || is_used_column(found, roles->at[position])) {
            continue;
        }
        if (found->box_count > 0) {
            return refuse_two_positions(roles, found, position, error);
        }
        if (!take_layout(roles, &layouts[i], found, error)) {
            return false;
        }
    }
    if (found->box_count == 0) {
        return fail(error, "the columns do not make a box, which needs x,y,w,h or "
                           "minx,miny,maxx,maxy or cx,cy,w,h");
    }
    return true;
}

bool find_box_columns(const record *titles, const read_options *options, columns *found,
                      message *error) {
    const role_table roles = find_roles(titles, options);
    return take_box(&roles, found, error);
}

static bool check_units(const record *titles, const columns *found, message *error) {
    const char *first = NULL;
    for (size_t i = 0; i < found->box_count; i++) {
        const char *unit = strpbrk(titles->fields[found->box[i]].text, "([");
        if (!first) {
            first = unit;
        } else if (unit && strcasecmp(unit, first) != 0) {
            return fail(error, "the columns are in different units, %s and %s",
                        printable(first).text, printable(unit).text);
        }
    }
    return true;
}

static bool refuse_missing(const record *titles, const char *need, message *error) {
    short_string list = {""};
    for (size_t column = 0; column < titles->filled; column++) {
        add_to_list(&list, title_at(titles, column).text);
    }
    return fail(error, "%s, but the columns are %s", need, list.text);
}

/* Finds the one column that an option names. */
static bool find_named_column(const record *titles, const char *option, const char *name,
                              size_t *found, message *error) {
    size_t matches = 0;
    for (size_t column = 0; column < titles->filled; column++) {
        if (is_named(titles, column, name)) {
            *found = column;
            matches++;
        }
    }
    if (matches == 0) {
        const short_string need =
            format("%s needs a column named \"%s\"", option, printable(name).text);
        return refuse_missing(titles, need.text, error);
    }
    if (matches > 1) {
        return fail(error, "%s: %zu columns are named \"%s\"; rename all but one", option, matches,
                    printable(name).text);
    }
    return true;
}

static bool check_ignored(const record *titles, const read_options *options, message *error) {
    for (size_t i = 0; i < options->ignored_count; i++) {
        size_t column;
        if (!find_named_column(titles, "--ignore", options->ignored[i], &column, error)) {
            return false;
        }
    }
    return true;
}

static void add_column(column_list *list, size_t column) {
    list->columns[list->count] = column;
    list->count++;
}

/* Takes the group columns from --group, or else guesses them from the titles. Any further column
 * whose title suggests scenes goes in `other_scenes`. */
static bool find_groups(const record *titles, const read_options *options, columns *found,
                        column_list *other_scenes, message *error) {
    for (size_t i = 0; i < options->group_count; i++) {
        if (!find_named_column(titles, "--group", options->groups[i], &found->groups[i], error)) {
            return false;
        }
    }
    found->group_count = options->group_count;
    if (options->no_group) {
        return true;
    }
    for (size_t column = 0; column < titles->filled; column++) {
        if (!is_scene_title(titles->fields[column].text) || is_used_column(found, column) ||
            is_ignored(titles, column, options)) {
            continue;
        }
        if (options->group_count == 0 && found->group_count < MAX_GROUP_COLUMNS) {
            found->groups[found->group_count] = column;
            found->group_count++;
        } else {
            add_column(other_scenes, column);
        }
    }
    return true;
}

static void find_angles(const record *titles, const read_options *options,
                        checked_columns *checked) {
    for (size_t column = 0; column < titles->filled; column++) {
        if (is_ignored(titles, column, options)) {
            continue;
        }
        const column_role role = role_of(titles->fields[column].text);
        if (role == ROLE_ANGLE) {
            add_column(&checked->angles, column);
        } else if (role == ROLE_HEADING) {
            add_column(&checked->headings, column);
        }
    }
}

/* Whether the list from --columns, which may be NULL, has "_" for this column. */
static bool list_skips(const record *list, size_t column) {
    return list && column < list->count && strcmp(list->fields[column].text, "_") == 0;
}

/* The title "layer" is ambiguous: in Unity it is a layer's number, and elsewhere it is often
 * bits. */
static layer_meaning meaning_of_layer_title(const char *title) {
    if (same_title(title, "layer")) {
        return LAYER_UNSTATED;
    }
    return same_title(title, "layer_number") ? LAYER_IS_NUMBER : LAYER_IS_BITS;
}

/* Finds the layers and mask columns. Those in the header are used even with --columns, unless its
 * list skips them. */
static bool find_filters(const record *titles, const record *list, const read_options *options,
                         columns *found, message *error) {
    const role_table roles = find_roles(titles, options);
    const bool has_filters = has_both(&roles, ROLE_LAYERS) && !options->no_layers &&
                             !list_skips(list, roles.at[ROLE_LAYERS]) &&
                             !list_skips(list, roles.at[ROLE_MASK]);
    if (!has_filters && options->needs_layers) {
        return refuse_missing(titles, "--layers needs columns named \"layers\" and \"mask\"",
                              error);
    }
    if (!has_filters && options->layer_is != LAYER_UNSTATED) {
        return refuse_missing(titles, "--layer-is needs columns named \"layer\" and \"mask\"",
                              error);
    }
    if (!has_filters) {
        return true;
    }
    found->layer_is = options->layer_is;
    if (found->layer_is == LAYER_UNSTATED) {
        found->layer_is = meaning_of_layer_title(titles->fields[roles.at[ROLE_LAYERS]].text);
    }
    return take_both(&roles, ROLE_LAYERS, found->filter, error);
}

bool find_columns(const record *titles, const record *list, const read_options *options,
                  columns *found, checked_columns *checked, message *error) {
    const record *names = list ? list : titles;
    const role_table roles = find_roles(names, options);
    if (!check_ignored(titles, options, error)) {
        return false;
    }
    if (!take_box(&roles, found, error)) {
        return false;
    }
    if (!check_units(titles, found, error)) {
        return false;
    }
    found->name = column_of_either(&roles, ROLE_NAME, ROLE_ID);
    found->label = roles.at[ROLE_CLASS];
    found->depth[0] = column_of_either(&roles, ROLE_MIN_Z, ROLE_Z1);
    found->depth[1] = column_of_either(&roles, ROLE_MAX_Z, ROLE_Z1);
    found->may_be_yolo = !list && has_role(&roles, ROLE_CLASS) && found->form == CORNER_AND_SIZE &&
                         found->box[0] == roles.at[ROLE_X];
    find_angles(names, options, checked);
    if (has_role(&roles, ROLE_VX) != has_role(&roles, ROLE_VY)) {
        return fail(error, "a velocity needs both vx and vy");
    }
    if (!take_both(&roles, ROLE_VX, found->velocity, error)) {
        return false;
    }
    if (!find_filters(titles, list, options, found, error)) {
        return false;
    }
    return find_groups(titles, options, found, &checked->scenes, error);
}

static bool contains(const size_t *list, size_t count, size_t column) {
    for (size_t i = 0; i < count; i++) {
        if (list[i] == column) {
            return true;
        }
    }
    return false;
}

bool is_used_column(const columns *self, size_t column) {
    return column == self->name || contains(self->box, self->box_count, column) ||
           contains(self->velocity, 2, column) || contains(self->filter, 2, column) ||
           contains(self->groups, self->group_count, column);
}

static bool may_be_in_list(const char *name, const read_options *options) {
    for (size_t i = 0; i < options->group_count; i++) {
        if (same_title(name, options->groups[i])) {
            return true;
        }
    }
    return strcmp(name, "_") == 0 || role_of(name) != ROLE_NONE ||
           fallback_role_of(name) != ROLE_NONE || is_scene_title(name);
}

static bool split_and_check_list(record *list, const read_options *options, message *error) {
    if (!record_split(list, options->columns, ',', error)) {
        return false;
    }
    for (size_t i = 0; i < list->count; i++) {
        if (!may_be_in_list(list->fields[i].text, options)) {
            return fail(error,
                        "unknown column \"%s\"; choose from x, y, w, h, minx, miny, maxx, maxy, "
                        "cx, cy, vx, vy, name, layers, mask, a column of --group, or _ to skip one",
                        title_at(list, i).text);
        }
    }
    columns found;
    return find_box_columns(list, options, &found, error);
}

bool check_column_list(const read_options *options, message *error) {
    if (strlen(options->columns) > MAX_LIST_BYTES) {
        return fail(error, "the list is too long");
    }
    record *list = malloc(sizeof *list);
    if (!list) {
        return fail(error, "out of memory");
    }
    const bool ok = split_and_check_list(list, options, error);
    free(list);
    return ok;
}
