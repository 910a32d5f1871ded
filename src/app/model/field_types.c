#include "field_types.h"

#include "decimal.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* The address of the field's value in a view: value_in for writing, and value_of for reading. */
static void *value_in(view *whole, const view_field *field) {
    return (char *)whole + field->offset;
}

static const void *value_of(const view *whole, const view_field *field) {
    return (const char *)whole + field->offset;
}

/* ---- Flags ---- */

static bool parse_flag(const char *text, bool *is_on, message *expected) {
    static const struct {
        const char *text;
        bool is_on;
    } spellings[] = {{"", true},   {"true", true},   {"yes", true}, {"on", true},  {"1", true},
                     {"0", false}, {"false", false}, {"no", false}, {"off", false}};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (strcmp(text, spellings[i].text) == 0) {
            *is_on = spellings[i].is_on;
            return true;
        }
    }
    return fail(expected, "expected true or false, or no value");
}

static bool read_flag(const view_field *field, view *to, const char *text, message *expected) {
    return parse_flag(text, value_in(to, field), expected);
}

static short_string write_flag(const view_field *field, const view *from) {
    const bool *is_on = value_of(from, field);
    return format("%s", *is_on ? "true" : "false");
}

static bool read_flag32(const view_field *field, view *to, const char *text, message *expected) {
    bool is_on;
    if (!parse_flag(text, &is_on, expected)) {
        return false;
    }
    uint32_t *value = value_in(to, field);
    *value = is_on ? 1 : 0;
    return true;
}

static short_string write_flag32(const view_field *field, const view *from) {
    const uint32_t *value = value_of(from, field);
    return format("%s", *value ? "true" : "false");
}

const field_type flag_type = {.read = read_flag, .write = write_flag};
const field_type flag32_type = {.read = read_flag32, .write = write_flag32};

/* ---- Whole numbers ---- */

static bool parse_count(const view_field *field, const char *text, uint64_t *count,
                        message *expected) {
    const uint64_t max = field->max > 0 ? (uint64_t)field->max : UINT64_MAX;
    return parse_whole_number(text, (uint64_t)field->min, max, count, expected);
}

static bool read_count(const view_field *field, view *to, const char *text, message *expected) {
    return parse_count(field, text, value_in(to, field), expected);
}

static short_string write_count(const view_field *field, const view *from) {
    const uint64_t *count = value_of(from, field);
    return format("%" PRIu64, *count);
}

static bool read_count32(const view_field *field, view *to, const char *text, message *expected) {
    uint64_t count;
    if (!parse_count(field, text, &count, expected)) {
        return false;
    }
    uint32_t *value = value_in(to, field);
    *value = (uint32_t)count;
    return true;
}

static short_string write_count32(const view_field *field, const view *from) {
    const uint32_t *count = value_of(from, field);
    return format("%" PRIu32, *count);
}

static bool read_size(const view_field *field, view *to, const char *text, message *expected) {
    uint64_t count;
    if (!parse_count(field, text, &count, expected)) {
        return false;
    }
    size_t *value = value_in(to, field);
    *value = (size_t)count;
    return true;
}

static short_string write_size(const view_field *field, const view *from) {
    const size_t *count = value_of(from, field);
    return format("%zu", *count);
}

const field_type count_type = {.read = read_count, .write = write_count, .is_whole_number = true};
const field_type count32_type = {
    .read = read_count32, .write = write_count32, .is_whole_number = true};
const field_type size_type = {.read = read_size, .write = write_size, .is_whole_number = true};

/* ---- Other numbers ---- */

static bool parse_number(const char *text, double min, double max, double *value) {
    decimal number;
    if (strpbrk(text, ", ")) {
        return false;
    }
    if (!read_decimal(text, &number)) {
        return false;
    }
    /* The sign is tested too, to refuse -0 where nothing negative is allowed. */
    const bool has_wrong_sign = min >= 0 && signbit(number.value);
    if (has_wrong_sign || number.value < min || number.value > max) {
        return false;
    }
    *value = number.value;
    return true;
}

/* Formats the number with enough digits to read back exactly. Losing even the last digit could move
 * a box's edge by a pixel when a link is opened. */
static short_string format_exactly(double number) {
    for (int digits = DBL_DIG; digits < DBL_DECIMAL_DIG; digits++) {
        const short_string text = format("%.*g", digits, number);
        if (strtod(text.text, NULL) == number) {
            return text;
        }
    }
    return format("%.*g", DBL_DECIMAL_DIG, number);
}

static bool parse_in_range(const view_field *field, const char *text, double *value,
                           message *expected) {
    if (!parse_number(text, field->min, field->max, value)) {
        return fail(expected, "expected a number from %g to %g", field->min, field->max);
    }
    return true;
}

static bool read_number(const view_field *field, view *to, const char *text, message *expected) {
    return parse_in_range(field, text, value_in(to, field), expected);
}

static short_string write_number(const view_field *field, const view *from) {
    const double *number = value_of(from, field);
    return format_exactly(*number);
}

static bool read_float(const view_field *field, view *to, const char *text, message *expected) {
    double number;
    if (!parse_in_range(field, text, &number, expected)) {
        return false;
    }
    float *value = value_in(to, field);
    *value = (float)number;
    return true;
}

static short_string write_float(const view_field *field, const view *from) {
    const float *number = value_of(from, field);
    return format("%.15g", float_to_decimal(*number, /*origin=*/0));
}

static bool read_point(const view_field *field, view *to, const char *text, message *expected) {
    const size_t length = strcspn(text, ",");
    const short_string x = format("%.*s", (int)length, text);
    const char *y = text[length] == ',' ? text + length + 1 : "";
    optional_point read = {.is_given = true};
    const bool has_x = parse_number(x.text, -FLT_MAX, FLT_MAX, &read.at.x);
    const bool has_y = parse_number(y, -FLT_MAX, FLT_MAX, &read.at.y);
    if (!has_x || !has_y) {
        return fail(expected, "expected two numbers, as in 640,360");
    }
    optional_point *value = value_in(to, field);
    *value = read;
    return true;
}

static short_string write_point(const view_field *field, const view *from) {
    const optional_point *value = value_of(from, field);
    if (!value->is_given) {
        return (short_string){""};
    }
    const double limit = 3.4e38; /* just under FLT_MAX, past which read_point refuses a number */
    const short_string x = format_exactly(clamp(value->at.x, -limit, limit));
    const short_string y = format_exactly(clamp(value->at.y, -limit, limit));
    return format("%s,%s", x.text, y.text);
}

const field_type number_type = {.read = read_number, .write = write_number};
const field_type float_type = {.read = read_float, .write = write_float};
const field_type point_type = {.read = read_point, .write = write_point};

/* ---- Text ---- */

static bool read_text(const view_field *field, view *to, const char *text, message *expected) {
    if (!text[0]) {
        return fail(expected, "expected a value");
    }
    short_string *value = value_in(to, field);
    *value = format("%s", text);
    return true;
}

static short_string write_text(const view_field *field, const view *from) {
    const short_string *text = value_of(from, field);
    return *text;
}

const field_type word_type = {.read = read_text, .write = write_text};
const field_type name_type = {.read = read_text, .write = write_text, .keeps_case = true};

/* ---- Scenes and methods ---- */

static short_string list_scenes(void) {
    short_string list = {""};
    for (size_t scene = 0; scene < scene_count(); scene++) {
        add_to_list(&list, scene_name(scene));
    }
    return list;
}

static bool read_scene(const view_field *field, view *to, const char *text, message *expected) {
    /* scene_named returns the number of scenes if no scene has the name. */
    if (scene_named(text) == scene_count()) {
        return fail(expected, "choose from %s", list_scenes().text);
    }
    size_t *scene = value_in(to, field);
    *scene = scene_named(text);
    return true;
}

static short_string write_scene(const view_field *field, const view *from) {
    const size_t *scene = value_of(from, field);
    return format("%s", scene_name(*scene));
}

static short_string list_methods(void) {
    short_string list = {""};
    for (size_t i = 0; method_at(i); i++) {
        add_to_list(&list, method_at(i)->name);
    }
    return list;
}

static bool read_method(const view_field *field, view *to, const char *text, message *expected) {
    if (!method_named(text)) {
        return fail(expected, "choose from %s", list_methods().text);
    }
    method_config *config = value_in(to, field);
    config->method = method_named(text);
    return true;
}

static bool read_versus(const view_field *field, view *to, const char *text, message *expected) {
    to->panes[1].options = to->panes[0].options;
    return read_method(field, to, text, expected);
}

static short_string write_method(const view_field *field, const view *from) {
    const method_config *config = value_of(from, field);
    return format("%s", config->method ? config->method->name : "");
}

const field_type scene_type = {
    .read = read_scene, .write = write_scene, .list_choices = list_scenes};
const field_type method_type = {
    .read = read_method, .write = write_method, .list_choices = list_methods};
const field_type versus_type = {.read = read_versus, .write = write_method};

/* ---- Settings ---- */

static bool read_grid(const view_field *field, view *to, const char *text, message *expected) {
    uint64_t size[2] = {0, 0}; /* 0 by 0 stands for "auto" */
    if (strcmp(text, "auto") != 0) {
        if (!parse_size(text, 1, BP_MAX_GRID_SIDE, size)) {
            return fail(expected, "expected auto or COLSxROWS, each from 1 to %u",
                        BP_MAX_GRID_SIDE);
        }
    }
    bp_options *options = value_in(to, field);
    options->grid_columns = (uint32_t)size[0];
    options->grid_rows = (uint32_t)size[1];
    return true;
}

static short_string write_grid(const view_field *field, const view *from) {
    return grid_setting.describe(value_of(from, field));
}

static bool read_capacity(const view_field *field, view *to, const char *text, message *expected) {
    uint64_t capacity;
    if (!parse_whole_number(text, 1, MAX_CAPACITY, &capacity, expected)) {
        return false;
    }
    bp_options *options = value_in(to, field);
    options->capacity = (uint32_t)capacity;
    return true;
}

static short_string write_capacity(const view_field *field, const view *from) {
    return format("%u", capacity_of(value_of(from, field)));
}

static const char *const axis_names[] = {
    [BP_AXIS_BEST] = "best", [BP_AXIS_X] = "x", [BP_AXIS_Y] = "y"};

static bool read_axis(const view_field *field, view *to, const char *text, message *expected) {
    bp_axis *value = value_in(to, field);
    for (size_t axis = 0; axis < COUNT_OF(axis_names); axis++) {
        if (strcmp(text, axis_names[axis]) == 0) {
            *value = (bp_axis)axis;
            return true;
        }
    }
    return fail(expected, "choose from x, y, best");
}

static short_string write_axis(const view_field *field, const view *from) {
    const bp_axis *axis = value_of(from, field);
    return format("%s", axis_names[*axis]);
}

static const char *name_of_kernel(bp_kernel kernel) {
    return kernel == BP_KERNEL_BEST ? "best" : bp_kernel_name(kernel);
}

static bool can_run(bp_kernel kernel) {
    bp_detector *detector;
    const bp_options wanted = {.size = sizeof wanted, .kernel = kernel};
    const bp_status status = bp_create(&wanted, &detector);
    bp_destroy(detector);
    return status != BP_ERROR_UNSUPPORTED;
}

static short_string list_kernels(void) {
    short_string list = {""};
    for (bp_kernel kernel = BP_KERNEL_BEST; name_of_kernel(kernel); kernel++) {
        if (can_run(kernel)) {
            add_to_list(&list, name_of_kernel(kernel));
        }
    }
    return list;
}

static bool read_kernel(const view_field *field, view *to, const char *text, message *expected) {
    bp_kernel *value = value_in(to, field);
    for (bp_kernel kernel = BP_KERNEL_BEST; name_of_kernel(kernel); kernel++) {
        if (strcmp(text, name_of_kernel(kernel)) == 0 && can_run(kernel)) {
            *value = kernel;
            return true;
        }
    }
    return fail(expected, "on this processor, choose from %s", list_kernels().text);
}

static short_string write_kernel(const view_field *field, const view *from) {
    const bp_kernel *kernel = value_of(from, field);
    return format("%s", name_of_kernel(*kernel));
}

const field_type grid_type = {.read = read_grid, .write = write_grid};
const field_type capacity_type = {
    .read = read_capacity, .write = write_capacity, .is_whole_number = true};
const field_type axis_type = {.read = read_axis, .write = write_axis};
const field_type kernel_type = {
    .read = read_kernel, .write = write_kernel, .list_choices = list_kernels};
