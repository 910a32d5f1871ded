#include "columns.h"

#include <strings.h>

const char *const form_titles[3][4] = {[CORNER_AND_SIZE] = {"x", "y", "w", "h"},
                                       [TWO_CORNERS] = {"minx", "miny", "maxx", "maxy"},
                                       [CENTRE_AND_SIZE] = {"cx", "cy", "w", "h"}};

/* A role is what a column means. Roles come in twos, such as x and y: the constant is the first,
 * and the constant plus one is the second. Each row of `spellings` has the titles of two roles. */
enum { POSITION = 0, MIN = 2, MAX = 4, CENTRE = 6, SIZE = 8, CORNER_0 = 10, CORNER_1 = 12 };
enum { CORNER_2 = 14, CORNER_3 = 16, CORNER_4 = 18, VELOCITY = 20, FILTER = 22, NAME = 24 };
enum { ID = 25, DEPTH = 26, ANGLE = 28, Z1 = 29, ROLES = 30 };

static const char *const spellings[ROLES / 2][2] = {
    {"x", "y"},
    {"minx xmin left west minlon lonmin", "miny ymin top south minlat latmin"},
    {"maxx xmax right east maxlon lonmax", "maxy ymax bottom north maxlat latmax"},
    {"cx centrex centerx xcentre xcenter", "cy centrey centery ycentre ycenter"},
    {"w width", "h height"},
    {"x0", "y0"},
    {"x1", "y1"},
    {"x2", "y2"},
    {"x3", "y3"},
    {"x4", "y4"},
    {"vx", "vy"},
    {"layers layer collisionlayer collisionlayers", "mask collisionmask"},
    {"name", "id"},
    {"z minz zmin z0 cz centrez centerz zcentre zcenter front", "depth d maxz zmax z2 back"},
    {"angle rotation rot theta yaw angledeg anglerad rotationdeg rotationdegrees rotationz", "z1"},
};

static const char prefixes[] = "bb bbox box boundingbox rect";
static const char units[] =
    "px pixel pixels pt in inch inches ft m cm mm um µm nm km deg degrees ° "
    "rad radians s ms % unit units px/step escaped";
static const char scene_words[] =
    "frame t time timestamp tick step iteration epoch date datetime image img pic picture photo "
    "file fname path url page document doc video clip shot camera patient subject study series "
    "slice slide scan scene sequence seq episode";
static const char scene_suffixes[] = "id uid idx index no nr num number name instance s sec ms #";

/* Whether `text` is a word of `first`, followed by any words of `rest` and of `more`. Each of
 * those is a list that is separated by spaces. */
static bool is_made_of(const char *text, const char *first, const char *rest, const char *more) {
    for (const char *word = first; *word; word += strcspn(word, " "), word += *word == ' ') {
        const size_t length = strcspn(word, " ");
        if (strncasecmp(word, text, length) == 0 &&
            (!text[length] || is_made_of(text + length, rest, rest, more) ||
             is_made_of(text + length, more, rest, more))) {
            return true;
        }
    }
    return false;
}

static bool is_one_of(const char *text, const char *words) {
    return is_made_of(text, words, "", "");
}

/* A title without spaces, "_", "-", "." or a unit in brackets, so "Min X (px)" is "MinX". Anything
 * else in brackets stays, since "x (max)" and "x[1]" do not mean x. */
static short_string simplified(const char *title) {
    const char *bracket = title + strcspn(title, "([");
    const bool has_unit =
        *bracket &&
        is_one_of(format("%.*s", (int)strcspn(bracket + 1, ")]"), bracket + 1).text, units);
    short_string word = {""};
    for (size_t length = 0; *title && !(has_unit && title == bracket) && length < 64; title++) {
        if (!strchr(" \r\n_-.\xC2\xA0", *title)) {
            word.text[length++] = *title;
        }
    }
    return word;
}

static size_t role_of(const char *title) {
    const short_string word = simplified(title);
    for (size_t role = 0; role < ROLES && word.text[0]; role++) {
        const char *names = spellings[role / 2][role % 2];
        if (is_one_of(word.text, names) || (role < VELOCITY && !is_one_of(word.text, prefixes) &&
                                            is_made_of(word.text, prefixes, names, ""))) {
            return role;
        }
    }
    return NO_COLUMN;
}

static bool suggests_scenes(const char *title) {
    return is_made_of(simplified(title).text, scene_words, scene_suffixes, scene_words);
}

static bool same_title(const char *a, const char *b) {
    return strcasecmp(simplified(a).text, simplified(b).text) == 0;
}

typedef struct role_table {
    const record *titles;
    size_t at[ROLES];
    size_t duplicate[ROLES]; /* a second column with the same role */
} role_table;

static role_table find_roles(const record *titles) {
    role_table roles = {.titles = titles};
    for (size_t role = 0; role < ROLES; role++) {
        roles.at[role] = roles.duplicate[role] = NO_COLUMN;
    }
    for (size_t column = 0; column < titles->filled; column++) {
        const size_t role = role_of(titles->fields[column].text);
        if (role != NO_COLUMN) {
            *(roles.at[role] == NO_COLUMN ? &roles.at[role] : &roles.duplicate[role]) = column;
        }
    }
    return roles;
}

static bool has_both(const role_table *roles, size_t role) {
    return roles->at[role] != NO_COLUMN && roles->at[role + 1] != NO_COLUMN;
}

static short_string title_at(const record *titles, size_t column) {
    return printable(titles->fields[column].text);
}

/* Copies the columns of two roles to `to`. Fails if a role has two columns. */
static bool take_both(const role_table *roles, size_t role, size_t to[2], message *error) {
    for (size_t i = 0; i < 2; i++) {
        const size_t duplicate = roles->duplicate[role + i];
        to[i] = roles->at[role + i];
        if (duplicate != NO_COLUMN) {
            return fail(error, "columns %zu (\"%s\") and %zu (\"%s\") mean the same", to[i] + 1,
                        title_at(roles->titles, to[i]).text, duplicate + 1,
                        title_at(roles->titles, duplicate).text);
        }
    }
    return true;
}

/* The sets of roles that make a box. Corners come first, since a width and height beside them are
 * often an image's. */
static const struct {
    box_form form;
    size_t count, roles[4];
} forms[] = {{TWO_CORNERS, 4, {CORNER_1, CORNER_2, CORNER_3, CORNER_4}},
             {TWO_CORNERS, 4, {CORNER_0, CORNER_1, CORNER_2, CORNER_3}},
             {TWO_CORNERS, 2, {MIN, MAX}},
             {TWO_CORNERS, 2, {CORNER_0, CORNER_1}},
             {TWO_CORNERS, 2, {CORNER_1, CORNER_2}},
             {TWO_CORNERS, 2, {POSITION, CORNER_2}},
             {TWO_CORNERS, 2, {POSITION, MAX}},
             {CORNER_AND_SIZE, 2, {POSITION, SIZE}},
             {CORNER_AND_SIZE, 2, {MIN, SIZE}},
             {CORNER_AND_SIZE, 2, {CORNER_0, SIZE}},
             {CORNER_AND_SIZE, 2, {CORNER_1, SIZE}},
             {CENTRE_AND_SIZE, 2, {CENTRE, SIZE}}};

static bool take_box(const role_table *roles, columns *found, message *error) {
    *found = (columns){0};
    for (size_t role = 0; role < VELOCITY; role++) {
        found->box_titles += roles->at[role] != NO_COLUMN;
    }
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        size_t present = 0;
        while (present < forms[i].count && has_both(roles, forms[i].roles[present])) {
            present++;
        }
        const size_t x = roles->at[forms[i].roles[0]];
        if (present < forms[i].count || (found->box_count && is_used_column(found, x))) {
            continue;
        }
        if (found->box_count) {
            return fail(error, "both \"%s\" and \"%s\" could place the boxes",
                        title_at(roles->titles, found->box[0]).text,
                        title_at(roles->titles, x).text);
        }
        found->form = forms[i].form;
        found->velocity[0] = found->velocity[1] = found->filter[0] = found->filter[1] =
            found->name = NO_COLUMN;
        for (size_t k = 0; k < present; k++, found->box_count += 2) {
            if (!take_both(roles, forms[i].roles[k], &found->box[2 * k], error)) {
                return false;
            }
        }
    }
    return found->box_count > 0 ||
           fail(error, "the columns do not make a box, which needs x,y,w,h or "
                       "minx,miny,maxx,maxy or cx,cy,w,h");
}

bool find_box_columns(const record *titles, columns *found, message *error) {
    const role_table roles = find_roles(titles);
    return take_box(&roles, found, error);
}

static bool check_units(const record *titles, const columns *found, message *error) {
    const char *first = NULL;
    for (size_t i = 0; i < found->box_count; i++) {
        const char *unit = strpbrk(titles->fields[found->box[i]].text, "([");
        if (unit && first && strcasecmp(unit, first) != 0) {
            return fail(error, "the columns are in different units, %s and %s",
                        printable(first).text, printable(unit).text);
        }
        first = first ? first : unit;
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

static bool find_group_column(const record *titles, const char *name, size_t *found,
                              message *error) {
    size_t matches = 0;
    for (int loosely = 0; loosely < 2 && matches == 0; loosely++) {
        for (size_t column = 0; column < titles->filled; column++) {
            const char *title = titles->fields[column].text;
            if (loosely ? same_title(title, name) : strcmp(title, name) == 0) {
                *found = column;
                matches++;
            }
        }
    }
    if (matches == 0) {
        return refuse_missing(
            titles, format("--group needs a column named \"%s\"", printable(name).text).text,
            error);
    }
    return matches == 1 || fail(error, "--group: %zu columns are named \"%s\"; rename all but one",
                                matches, printable(name).text);
}

static bool find_groups(const record *titles, const read_options *options, columns *found,
                        message *error) {
    for (size_t i = 0; i < options->group_count; i++) {
        if (!find_group_column(titles, options->groups[i], &found->groups[found->group_count++],
                               error)) {
            return false;
        }
    }
    const bool guesses = !options->no_group && options->group_count == 0;
    for (size_t i = 0; guesses && i < titles->filled && found->group_count < MAX_GROUP_COLUMNS;
         i++) {
        if (suggests_scenes(titles->fields[i].text)) {
            found->groups[found->group_count++] = i;
        }
    }
    return true;
}

bool find_columns(const record *titles, const record *list, const read_options *options,
                  columns *found, message *error) {
    const role_table all = find_roles(titles);
    const role_table roles = list ? find_roles(list) : all;
    if (!take_box(&roles, found, error) || !check_units(titles, found, error)) {
        return false;
    }
    found->name = roles.at[roles.at[NAME] != NO_COLUMN ? NAME : ID];
    found->angle = roles.at[ANGLE];
    /* Like x1, z1 may be either end. */
    found->depth[0] = roles.at[roles.at[DEPTH] != NO_COLUMN ? DEPTH : Z1];
    found->depth[1] = roles.at[roles.at[DEPTH + 1] != NO_COLUMN ? DEPTH + 1 : Z1];
    if (roles.at[VELOCITY] != roles.at[VELOCITY + 1] && !has_both(&roles, VELOCITY)) {
        return fail(error, "a velocity needs both vx and vy");
    }
    /* The header's filters apply even beside a list, unless the list skips them. */
    bool has_filters = has_both(&all, FILTER) && !options->no_layers;
    for (size_t role = FILTER; has_filters && list && role < FILTER + 2; role++) {
        has_filters = all.at[role] >= list->count || all.at[role] == roles.at[role];
    }
    if (options->needs_layers && !has_filters) {
        return refuse_missing(titles, "--layers needs columns named \"layers\" and \"mask\"",
                              error);
    }
    return take_both(&roles, VELOCITY, found->velocity, error) &&
           (!has_filters || take_both(&all, FILTER, found->filter, error)) &&
           find_groups(titles, options, found, error);
}

bool is_used_column(const columns *self, size_t column) {
    bool is_used = column == self->name;
    for (size_t i = 0; i < MAX_GROUP_COLUMNS; i++) {
        is_used = is_used || (i < self->box_count && column == self->box[i]) ||
                  (i < self->group_count && column == self->groups[i]) ||
                  (i < 2 && (column == self->velocity[i] || column == self->filter[i]));
    }
    return is_used;
}

static bool check_names(const record *list, const read_options *options, message *error) {
    for (const field *name = list->fields; name < list->fields + list->count; name++) {
        bool is_known = strcmp(name->text, "_") == 0 || role_of(name->text) != NO_COLUMN ||
                        suggests_scenes(name->text);
        for (size_t i = 0; i < options->group_count; i++) {
            is_known = is_known || same_title(name->text, options->groups[i]);
        }
        if (!is_known) {
            return fail(error,
                        "unknown column \"%s\"; choose from x, y, w, h, minx, miny, maxx, maxy, "
                        "cx, cy, vx, vy, name, layers, mask, a column of --group, or _ to skip one",
                        printable(name->text).text);
        }
    }
    return true;
}

bool check_column_list(const read_options *options, message *error) {
    record *list = malloc(sizeof *list);
    columns found;
    const bool ok = (list || fail(error, "out of memory")) &&
                    (strlen(options->columns) <= 65536 || fail(error, "the list is too long")) &&
                    record_split(list, options->columns, ',', error) &&
                    check_names(list, options, error) && find_box_columns(list, &found, error);
    free(list);
    return ok;
}
