#include "view_fields.h"

#include "camera.h"
#include "field_types.h"

#include <assert.h>

view default_view(void) {
    /* The sweep defaults to the x axis, so that the column scene shows how badly a sweep can do. */
    const bp_options options = {.grid_columns = 4, .grid_rows = 4, .axis = BP_AXIS_X};
    return (view){
        .panes = {{.method = method_named("grid"), .options = options}, {.options = options}},
        .focus = 1,
        .scene = DEFAULT_SCENE,
        .inspected = BP_NONE,
        .replay_speed = 1,
        .drawn = BP_NONE};
}

/* A row's type, and where its value is. */
#define HOLDS(its_type, member) .type = &(its_type), .offset = offsetof(view, member)

/* Each row starts with the name, the value's placeholder, the help and the group. */
static const view_field fields[] = {
    /* This is first, so that a link that is cut short still says that it should have boxes. */
    {"drawn", "N", "", FIELD_OF_LINK, HOLDS(count_type, drawn), .max = MAX_WORLD_BOXES},

    {"method", "NAME", "the method (grid)", FIELD_OF_PANES, HOLDS(method_type, panes[0])},
    {"grid", "COLSxROWS", "each 1 to 4096, or auto (4x4)", FIELD_OF_PANES,
     HOLDS(grid_type, panes[0].options)},
    {"capacity", "N", "a quadtree node splits past 1 to 1,000,000 boxes (4)", FIELD_OF_PANES,
     HOLDS(capacity_type, panes[0].options)},
    {"axis", "NAME", "the sweep's: x, y or best (x)", FIELD_OF_PANES,
     HOLDS(axis_type, panes[0].options.axis)},
    {"max-depth", "N", "the quadtree's, 1 to 32 (16)", FIELD_OF_PANES,
     HOLDS(count32_type, panes[0].options.max_depth), .min = 1, .max = BP_MAX_DEPTH},
    {"strict", NULL, "boxes that only touch do not collide", FIELD_OF_PANES,
     HOLDS(flag32_type, panes[0].options.strict)},
    {"kernel", "NAME", "the instruction set of bands (best)", FIELD_OF_DOCUMENT,
     HOLDS(kernel_type, panes[0].options.kernel)},
    {"versus", "NAME", "a second pane, with this method", FIELD_OF_PANES,
     HOLDS(versus_type, panes[1])},
    {"versus-grid", "COLSxROWS", "the second pane's (as the first)", FIELD_OF_PANES,
     HOLDS(grid_type, panes[1].options)},
    {"versus-capacity", "N", "the second pane's (as the first)", FIELD_OF_PANES,
     HOLDS(capacity_type, panes[1].options)},
    {"versus-axis", "NAME", "the second pane's (as the first)", FIELD_OF_PANES,
     HOLDS(axis_type, panes[1].options.axis)},
    {"focus", "N", "the pane that the keys change, 1 or 2 (1)", FIELD_OF_PANES,
     HOLDS(count_type, focus), .min = 1, .max = MAX_PANES},

    {"scene", "NAME", "the scene (uniform)", FIELD_OF_SCENE, HOLDS(scene_type, scene.scene)},
    {"boxes", "N", "1 to 10,000,000 (1000)", FIELD_OF_SCENE, HOLDS(size_type, scene.boxes),
     .min = 1, .max = MAX_WORLD_BOXES},
    {"seed", "N", "0 to 2^64 - 1 (1)", FIELD_OF_SCENE, HOLDS(count_type, scene.seed)},
    {"box-size", "PX", "0 to 700 (10)", FIELD_OF_SCENE, HOLDS(float_type, scene.box_size),
     .max = MAX_BOX_SIZE},
    {"step", "N", "start after 0 to 1,000,000 steps of the scene (0)", FIELD_OF_SCENE,
     HOLDS(count_type, step), .max = MAX_SCENE_STEPS},
    {"paused", NULL, "start paused", FIELD_OF_DOCUMENT, HOLDS(flag_type, paused)},
    {"no-cells", NULL, "hide the method's cells", FIELD_OF_DOCUMENT, HOLDS(flag_type, hides_cells)},
    {"tool", "LIST", "open these tools, such as edit or race,verify", FIELD_OF_DOCUMENT,
     HOLDS(word_type, tools)},
    {"inspect", "N", "inspect the box of this number", FIELD_OF_DOCUMENT,
     HOLDS(count_type, inspected), .max = MAX_WORLD_BOXES - 1},

    {"lesson", "PAGE", "start in the lesson, at this page", FIELD_OF_PLACE,
     HOLDS(word_type, lesson_page)},
    {"page-method", "NAME", "the method on that page, if it offers two", FIELD_OF_PLACE,
     HOLDS(word_type, page_method)},
    {"page-setting", "N", "the place of that page's slider, from 1", FIELD_OF_PLACE,
     HOLDS(count_type, page_setting), .min = 1, .max = MAX_SETTING_VALUES},
    {"query", "NAME", "Find's: region, ray, nearest or cast (region)", FIELD_OF_PLACE,
     HOLDS(word_type, query)},
    {"query-start", "X,Y", "where its ray or cast starts", FIELD_OF_PLACE,
     HOLDS(point_type, query_start)},
    {"query-end", "X,Y", "where it points, until the pointer moves", FIELD_OF_PLACE,
     HOLDS(point_type, query_end)},
    {"region-size", "W,H", "the size of its region", FIELD_OF_PLACE,
     HOLDS(point_type, region_size)},
    {"replay-step", "N", "pause the replay at this step, from 1", FIELD_OF_PLACE,
     HOLDS(count_type, replay_step), .min = 1, .max = UINT32_MAX},
    {"replay-speed", "X", "0.0625 to 4096 (1)", FIELD_OF_PLACE, HOLDS(number_type, replay_speed),
     .min = 0.0625, .max = 4096},
    {"zoom", "X", "0.25 to 1e7, where 1 fits the world (the scene's own)", FIELD_OF_PLACE,
     HOLDS(number_type, zoom), .min = MIN_ZOOM, .max = MAX_ZOOM},
    {"centre", "X,Y", "the point of the world that is in the middle", FIELD_OF_PLACE,
     HOLDS(point_type, centre)},

    {"figure", NULL, "only the boxes, the checks and a few controls", FIELD_OF_WINDOW,
     HOLDS(flag_type, is_figure)},
    {"theme", "NAME", "dark or light (dark)", FIELD_OF_WINDOW, HOLDS(word_type, theme)},
    {"text-scale", "X", "0.5 to 4 (1)", FIELD_OF_WINDOW, HOLDS(number_type, text_scale), .min = 0.5,
     .max = 4},
    {"no-overlay", NULL, "hide all text and panels", FIELD_OF_WINDOW,
     HOLDS(flag_type, hides_overlay)},
    {"no-timings", NULL, "dashes for times, for repeatable screenshots", FIELD_OF_WINDOW,
     HOLDS(flag_type, hides_timings)},

    {"page-switched", NULL, "", FIELD_OF_LINK, HOLDS(flag_type, page_switched)},
    {"write", "TASK", "", FIELD_OF_LINK, HOLDS(word_type, written_task)},
    {"name", "TEXT", "", FIELD_OF_LINK, HOLDS(name_type, file_name)},
    {"edited", NULL, "", FIELD_OF_LINK, HOLDS(flag_type, is_edited)},
};
_Static_assert(COUNT_OF(fields) <= MAX_VIEW_FIELDS, "raise MAX_VIEW_FIELDS");

const view_field *view_field_at(size_t index) {
    return index < COUNT_OF(fields) ? &fields[index] : NULL;
}

const view_field *view_field_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (strcmp(fields[i].name, name) == 0) {
            return &fields[i];
        }
    }
    return NULL;
}

/* ---- Words ---- */

bool set_view_word(view_words *words, const view_field *field, const char *value,
                   message *expected) {
    view scratch = default_view();
    if (!field->type->read(field, &scratch, value, expected)) {
        return false;
    }
    if (strlen(value) >= sizeof(short_string)) {
        return fail(expected, "expected at most %zu bytes", sizeof(short_string) - 1);
    }
    words->has[field - fields] = true;
    words->values[field - fields] = format("%s", value);
    return true;
}

bool has_view_word(const view_words *words, const char *name) {
    const view_field *field = view_field_named(name);
    assert(field);
    return words->has[field - fields];
}

bool has_word_of_group(const view_words *words, field_group group) {
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (words->has[i] && fields[i].group == group) {
            return true;
        }
    }
    return false;
}

static void read_valid_value(const view_field *field, view *changed, const char *value) {
    message expected;
    const bool is_valid = field->type->read(field, changed, value, &expected);
    assert(is_valid);
    (void)is_valid;
}

void read_view_words(const view_words *words, view *changed) {
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (words->has[i]) {
            read_valid_value(&fields[i], changed, words->values[i].text);
        }
    }
}

/* Writes a word only for a field that would otherwise be read back with the wrong value. One field
 * can change another's default, as `versus` does, so each field is compared with `so_far`: the view
 * that the earlier words would give. */
view_words write_view_words(const view *written) {
    view_words words = {0};
    view so_far = default_view();
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const view_field *field = &fields[i];
        const short_string value = field->type->write(field, written);
        const short_string implied = field->type->write(field, &so_far);
        if (strcmp(value.text, implied.text) != 0) {
            words.has[i] = true;
            words.values[i] = value;
            read_valid_value(field, &so_far, value.text);
        }
    }
    return words;
}

short_string spell_view_word(const view_field *field, const char *value) {
    if (!field->placeholder && strcmp(value, "true") == 0) {
        return format("%s", field->name);
    }
    return format("%s=%s", field->name, value);
}

bool refuse_view_word(const char *name, const char *value, const char *expected, message *error) {
    return fail(error, "%s '%s': %.700s", name, printable(value).text, expected);
}
