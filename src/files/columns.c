#include "columns.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

/* Roles come in twos, x then y. */
enum {
    POSITION = 0,
    MIN = 2,
    MAX = 4,
    CENTRE = 6,
    SIZE = 8,
    CORNER_0 = 10,
    CORNER_1 = 12,
    VELOCITY = 14,
    NAME = 16,
    ID = 17,
    ROLES = 18
};
#define ABSENT SIZE_MAX

/* Each role's names, in lower case without punctuation. */
static const char *const spellings[ROLES] = {
    " x ",
    " y ",
    " minx xmin left ",
    " miny ymin top ",
    " maxx xmax right x2 ",
    " maxy ymax bottom y2 ",
    " cx centrex centerx xcentre xcenter ",
    " cy centrey centery ycentre ycenter ",
    " w width ",
    " h height ",
    " x0 ",
    " y0 ",
    " x1 ",
    " y1 ",
    " vx ",
    " vy ",
    " name ",
    " id ",
};

/* Ignores case, spaces, "_", "-", "." and a unit in brackets, so "Min X (px)" is minx. */
static size_t role_of(const char *title) {
    char word[16] = " ";
    size_t length = 1;
    for (; *title && *title != '(' && *title != '['; title++) {
        if (strchr(" \n_-.\xC2\xA0", *title)) {
            continue;
        }
        if (length + 2 == sizeof word) {
            return ABSENT;
        }
        word[length++] = (char)tolower((unsigned char)*title);
    }
    /* Only pixels or the like may follow: "x (max)" and "x[1]" are some other column. */
    static const char units[] = " px pixel pixels pt m cm mm km unit units px/step ";
    if (*title) {
        phrase unit = say(" %.*s ", (int)strcspn(title + 1, ")]") % 64, title + 1);
        for (char *c = unit.text; *c; c++) {
            *c = (char)tolower((unsigned char)*c);
        }
        if (!strstr(units, unit.text)) {
            return ABSENT;
        }
    }
    word[length] = ' ';
    for (size_t role = 0; role < ROLES; role++) {
        if (strstr(spellings[role], word)) {
            return role;
        }
    }
    return ABSENT;
}

typedef struct found_roles {
    const record *header;
    size_t at[ROLES];
    size_t again[ROLES]; /* a second cell with the same role */
} found_roles;

static bool has(const found_roles *found, size_t role) {
    return found->at[role] != ABSENT && found->at[role + 1] != ABSENT;
}

static phrase title_at(const found_roles *found, size_t cell) {
    return echo(found->header->cells[cell].text);
}

static bool take(const found_roles *found, size_t role, size_t column, columns *meaning,
                 message *error) {
    for (size_t axis = 0; axis < 2; axis++) {
        size_t cell = found->at[role + axis];
        if (found->again[role + axis] != ABSENT) {
            return fail(error, "columns %zu (\"%s\") and %zu (\"%s\") mean the same", cell + 1,
                        title_at(found, cell).text, found->again[role + axis] + 1,
                        title_at(found, found->again[role + axis]).text);
        }
        meaning->at[column + axis] = cell;
        (void)snprintf(meaning->title[column + axis], sizeof meaning->title[0], "%.31s",
                       title_at(found, cell).text);
    }
    return true;
}

static bool choose_form(const found_roles *found, columns *meaning, message *error) {
    /* x1 is the far corner beside x0, and otherwise the near one. */
    const size_t starts[] = {POSITION, MIN, has(found, CORNER_0) ? CORNER_0 : CORNER_1, CENTRE};
    size_t end = has(found, CORNER_0) && has(found, CORNER_1) ? CORNER_1 : MAX;
    bool corners = has(found, end);
    size_t start = ABSENT;
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        /* Corners leave no doubt, so a width and height beside them, often an image's, are extras.
         */
        bool usable = has(found, SIZE) || (corners && starts[i] == MIN) ||
                      (corners && starts[i] != CENTRE && !has(found, MIN));
        if (!has(found, starts[i]) || !usable) {
            continue;
        }
        if (start != ABSENT) {
            return fail(error, "both \"%s\" and \"%s\" could place the boxes",
                        title_at(found, found->at[start]).text,
                        title_at(found, found->at[starts[i]]).text);
        }
        start = starts[i];
    }
    if (start == ABSENT) {
        return fail(error, "the columns do not make a box, which needs x,y,w,h or "
                           "minx,miny,maxx,maxy or cx,cy,w,h");
    }
    corners = corners && start != CENTRE;
    meaning->form = start == CENTRE ? CENTRE_AND_SIZE : CORNER_AND_SIZE;
    meaning->form = corners ? TWO_CORNERS : meaning->form;
    return take(found, start, COLUMN_X, meaning, error) &&
           take(found, corners ? end : SIZE, COLUMN_X_EXTENT, meaning, error);
}

static bool check_units(const record *header, const columns *meaning, message *error) {
    const char *first = NULL;
    for (size_t i = 0; i < COLUMN_VX; i++) {
        const char *unit = strpbrk(header->cells[meaning->at[i]].text, "([");
        if (unit && first && strcasecmp(unit, first) != 0) {
            return fail(error, "the columns are in different units, %s and %s", echo(first).text,
                        echo(unit).text);
        }
        first = first ? first : unit;
    }
    return true;
}

/* Ignores case, spaces, "_", "-" and ".". */
static bool same_title(const char *a, const char *b) {
    static const char ignored[] = " \n_-.";
    for (;; a++, b++) {
        a += strspn(a, ignored);
        b += strspn(b, ignored);
        if (!*a || tolower((unsigned char)*a) != tolower((unsigned char)*b)) {
            return !*a && !*b;
        }
    }
}

static bool suggests_scenes(const char *title) {
    static const char *const titles[] = {
        "frame",      "frameid",  "frameno",  "framenum", "framenumber", "frameidx",
        "frameindex", "tick",     "step",     "timestep", "time",        "timestamp",
        "file",       "filename", "filepath", "image",    "imageid",     "imagename",
        "imagepath",  "img",      "imgid",    "scene",    "sceneid"};
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        if (same_title(title, titles[i])) {
            return true;
        }
    }
    return false;
}

static void note_extra(extra_column *column, size_t cell, bool matches) {
    if (matches && column->times++ == 0) {
        column->at = cell;
    }
}

static void find_extras(const record *header, const char *group, columns *meaning) {
    extra_column exact = {0};
    for (size_t cell = 0; cell < header->filled; cell++) {
        const char *title = header->cells[cell].text;
        if (!title[0] || strcmp(title, "_") == 0) {
            continue;
        }
        note_extra(&meaning->layers, cell, same_title(title, "layers"));
        note_extra(&meaning->mask, cell, same_title(title, "mask"));
        note_extra(&meaning->group, cell,
                   group ? same_title(title, group) : suggests_scenes(title));
        note_extra(&exact, cell, group && strcmp(title, group) == 0);
        if (strlen(meaning->titles.text) + strlen(echo(title).text) + 8 < sizeof(phrase)) {
            add_to_list(&meaning->titles, echo(title).text);
        } else if (!strstr(meaning->titles.text, ", ...")) {
            add_to_list(&meaning->titles, "...");
        }
    }
    meaning->group = exact.times ? exact : meaning->group;
    if (meaning->group.times) {
        meaning->group_title = echo(header->cells[meaning->group.at].text);
    }
}

bool columns_from_header(const record *header, const char *group, columns *meaning,
                         message *error) {
    *meaning = (columns){.numbers = COLUMN_VX, .count = header->filled, .width = header->count};
    found_roles found = {.header = header};
    for (size_t role = 0; role < ROLES; role++) {
        found.at[role] = found.again[role] = ABSENT;
    }
    for (size_t cell = 0; cell < header->count; cell++) {
        size_t role = role_of(header->cells[cell].text);
        if (role != ABSENT) {
            *(found.at[role] == ABSENT ? &found.at[role] : &found.again[role]) = cell;
            meaning->known++;
        }
    }
    meaning->name_at = found.at[NAME] != ABSENT ? found.at[NAME] : found.at[ID];
    meaning->named = meaning->name_at != ABSENT;
    if (!choose_form(&found, meaning, error) || !check_units(header, meaning, error)) {
        return false;
    }
    find_extras(header, group, meaning);
    if (has(&found, VELOCITY)) {
        meaning->numbers = NUMBER_COLUMNS;
        return take(&found, VELOCITY, COLUMN_VX, meaning, error);
    }
    if (found.at[VELOCITY] != found.at[VELOCITY + 1]) {
        return fail(error, "a velocity needs both vx and vy");
    }
    return true;
}

static bool is_asked_for(const char *title, const reading *asked) {
    return (asked->group && same_title(title, asked->group)) ||
           (asked->layers && (same_title(title, "layers") || same_title(title, "mask")));
}

static bool read_list(record *names, const char *list, const reading *asked, columns *meaning,
                      message *error) {
    if (strlen(list) > 65536) {
        return fail(error, "the list is too long");
    }
    if (!record_split(names, list, ',', error)) {
        return false;
    }
    for (size_t cell = 0; cell < names->count; cell++) {
        const char *title = names->cells[cell].text;
        if (strcmp(title, "_") != 0 && role_of(title) == ABSENT && !is_asked_for(title, asked)) {
            return fail(error,
                        "unknown column \"%s\"; choose from x, y, w, h, minx, miny, maxx, maxy, "
                        "cx, cy, vx, vy, name, or _ to skip one; with --layers, layers and mask; "
                        "with --group, its column",
                        echo(title).text);
        }
    }
    return columns_from_header(names, asked->group, meaning, error);
}

bool columns_from_list(const char *list, const reading *asked, columns *meaning, message *error) {
    record names;
    if (!record_open(&names)) {
        return fail(error, "out of memory");
    }
    bool ok = read_list(&names, list, asked, meaning, error);
    record_close(&names);
    return ok;
}
