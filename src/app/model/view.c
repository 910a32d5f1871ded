#include "view.h"

#include <string.h>

#define SEPARATORS " ,;\t\""

static const char *const axis_names[] = {
    [BP_AXIS_BEST] = "best", [BP_AXIS_X] = "x", [BP_AXIS_Y] = "y"};

static short_string write_grid(const bp_options *options) {
    return grid_setting.describe(options);
}

static void read_grid(bp_options *options, const char *value) {
    grid_setting.parse(options, value);
}

static short_string write_capacity(const bp_options *options) {
    return format("%u", capacity_of(options));
}

static void read_capacity(bp_options *options, const char *value) {
    capacity_setting.parse(options, value);
}

static short_string write_axis(const bp_options *options) {
    return format("%s", axis_names[options->axis]);
}

static void read_axis(bp_options *options, const char *value) {
    for (size_t axis = 0; axis < COUNT_OF(axis_names); axis++) {
        if (strcmp(value, axis_names[axis]) == 0) {
            options->axis = (bp_axis)axis;
        }
    }
}

static short_string write_max_depth(const bp_options *options) {
    return format("%u", options->max_depth);
}

static void read_max_depth(bp_options *options, const char *value) {
    uint64_t depth;
    if (read_whole_number(&value, BP_MAX_DEPTH, &depth)) {
        options->max_depth = (uint32_t)depth;
    }
}

static short_string write_strict(const bp_options *options) {
    return format("%s", options->strict ? "" : "no");
}

static void read_strict(bp_options *options, const char *value) {
    options->strict = value[0] == '\0';
}

/* A field is written as NAME=VALUE, or as NAME alone if its value is empty. */
typedef struct view_field {
    const char *name; /* as on the command line */
    const char *default_value;
    short_string (*write)(const bp_options *options);
    void (*read)(bp_options *options, const char *value);
    const setting_info *setting; /* the one that it stands for, or NULL */
} view_field;

static const view_field fields[] = {
    {"grid", "4x4", write_grid, read_grid, &grid_setting},
    {"capacity", "4", write_capacity, read_capacity, &capacity_setting},
    {"axis", "x", write_axis, read_axis, &axis_setting},
    {"max-depth", "0", write_max_depth, read_max_depth, NULL},
    {"strict", "no", write_strict, read_strict, NULL},
};

short_string describe_view(const method_config *config) {
    short_string text = describe_method(config);
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const view_field *field = &fields[i];
        const short_string value = field->write(&config->options);
        const bool is_described = field->setting && field->setting == config->method->setting;
        if (!is_described && strcmp(value.text, field->default_value) != 0) {
            text =
                format("%s %s%s%s", text.text, field->name, value.text[0] ? "=" : "", value.text);
        }
    }
    return text;
}

static void read_field(const char *word, bp_options *options) {
    const size_t name_length = strcspn(word, "=");
    const char *value = word[name_length] == '=' ? word + name_length + 1 : "";
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (strlen(fields[i].name) == name_length &&
            strncmp(word, fields[i].name, name_length) == 0) {
            fields[i].read(options, value);
        }
    }
}

/* Advances past the word, and any separators after it. */
static short_string take_word(const char **text) {
    const size_t length = strcspn(*text, SEPARATORS);
    const short_string word = format("%.*s", (int)length, *text);
    *text += length;
    *text += strspn(*text, SEPARATORS);
    return word;
}

void read_view(const char *text, method_config *config) {
    if (!text[0]) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        fields[i].read(&config->options, fields[i].default_value);
    }
    const method_info *method = method_named(take_word(&text).text);
    if (method && !method->is_plugin) {
        config->method = method;
    }
    if (method && method->setting) {
        method->setting->parse(&config->options, text);
    }
    while (text[0]) {
        read_field(take_word(&text).text, &config->options);
    }
}
