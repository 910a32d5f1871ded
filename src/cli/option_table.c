#include "option_table.h"

#include "plugin.h"

#include <assert.h>
#include <string.h>

const char *subcommand_name(subcommand run) {
    static const char *const names[] = {
        [DEMO] = "the demo", [PAIRS] = "pairs", [COMPARE] = "compare",
        [CHECK] = "check",   [NEW] = "new",     [MARK] = "mark"};
    return names[run];
}

static bool read_count(const char *text, uint32_t max, uint32_t *count, message *expected) {
    uint64_t number;
    if (!parse_whole_number(text, 1, max, &number, expected)) {
        return false;
    }
    *count = (uint32_t)number;
    return true;
}

static bool is_method_allowed(const method_info *method, subcommand run) {
    if (run == COMPARE) {
        return !method->inexact;
    }
    return method->library != 0;
}

static short_string method_choices(subcommand run) {
    short_string list = {""};
    for (size_t i = 0; method_at(i); i++) {
        if (is_method_allowed(method_at(i), run)) {
            add_to_list(&list, method_at(i)->name);
        }
    }
    return list;
}

static bool refuse_method(const char *name, subcommand run, message *expected) {
    const method_info *method = method_named(name);
    if (run != PAIRS && strcmp(name, PLUGIN_NAME) == 0) {
        return fail(expected, "%s is the plug-in, so it needs --plugin FILE", name);
    }
    if (method && method->inexact) {
        return fail(expected, "%s is inexact, and only for the demo; choose from %s", name,
                    method_choices(run).text);
    }
    return fail(expected, "choose from %s", method_choices(run).text);
}

static bool add_method(options *parsed, const char *name, message *expected) {
    const method_info *method = method_named(name);
    if (!method || !is_method_allowed(method, parsed->run)) {
        return refuse_method(name, parsed->run, expected);
    }
    for (size_t i = 0; i < parsed->method_count; i++) {
        if (parsed->methods[i] == method) {
            return fail(expected, "%s is listed twice", method->name);
        }
    }
    assert(parsed->method_count < MAX_METHODS);
    parsed->methods[parsed->method_count++] = method;
    return true;
}

static bool parse_method(options *parsed, const char *text, message *expected) {
    parsed->method_count = 0;
    if (parsed->run != COMPARE) {
        return add_method(parsed, text, expected);
    }
    for (;;) {
        const size_t length = strcspn(text, ",");
        const short_string name = format("%.*s", (int)length, text);
        if (!add_method(parsed, name.text, expected)) {
            return false;
        }
        if (text[length] == '\0') {
            return true;
        }
        text += length + 1;
    }
}

static bool parse_plugin(options *parsed, const char *text, message *expected) {
    if (text[0] == '\0' || strcmp(text, "-") == 0) {
        return fail(expected, "expected a file name");
    }
    parsed->plugin = text;
    return true;
}

static short_string task_choices(subcommand run) {
    (void)run;
    return task_names();
}

bool parse_task(options *parsed, const char *text, message *expected) {
    parsed->task = task_named(text);
    if (!parsed->task) {
        return fail(expected, "choose from %s", task_names().text);
    }
    return true;
}

static bool parse_case_seed(options *parsed, const char *text, message *expected) {
    return parse_whole_number(text, 0, UINT64_MAX, &parsed->case_seed, expected);
}

static bool parse_columns(options *parsed, const char *text, message *expected) {
    (void)expected;
    /* The list is checked after all the options, as it may name the columns of later --group
     * options. */
    parsed->reading.columns = text;
    return true;
}

static bool parse_group(options *parsed, const char *text, message *expected) {
    if (parsed->reading.group_count == MAX_GROUP_COLUMNS) {
        return fail(expected, "at most %d columns can be given", MAX_GROUP_COLUMNS);
    }
    if (text[0] == '\0') {
        return fail(expected, "expected a column's name");
    }
    parsed->reading.groups[parsed->reading.group_count++] = text;
    return true;
}

static bool parse_ignore(options *parsed, const char *text, message *expected) {
    read_options *reading = &parsed->reading;
    if (reading->ignored_count == MAX_IGNORED_COLUMNS) {
        return fail(expected, "at most %d columns can be given", MAX_IGNORED_COLUMNS);
    }
    if (text[0] == '\0') {
        return fail(expected, "expected a column's name");
    }
    reading->ignored[reading->ignored_count] = text;
    reading->ignored_count++;
    return true;
}

static bool parse_layer_is(options *parsed, const char *text, message *expected) {
    if (strcmp(text, "bits") == 0) {
        parsed->reading.layer_is = LAYER_IS_BITS;
        return true;
    }
    if (strcmp(text, "number") == 0) {
        parsed->reading.layer_is = LAYER_IS_NUMBER;
        return true;
    }
    return fail(expected, "expected bits or number");
}

static bool parse_encoding(options *parsed, const char *text, message *expected) {
    if (text[0] == '\0') {
        return fail(expected, "expected a name such as UTF-16 or CP1251");
    }
    parsed->reading.encoding = text;
    return true;
}

static bool parse_threads(options *parsed, const char *text, message *expected) {
    return read_count(text, BP_MAX_THREADS, &parsed->threads, expected);
}

static bool parse_window(options *parsed, const char *text, message *expected) {
    uint64_t size[2];
    if (!parse_size(text, SMALLEST_WINDOW, LARGEST_WINDOW, size)) {
        return fail(expected, "expected WxH, each from %d to %d", SMALLEST_WINDOW, LARGEST_WINDOW);
    }
    parsed->has_window = true;
    parsed->width = (int)size[0];
    parsed->height = (int)size[1];
    return true;
}

static bool parse_frames(options *parsed, const char *text, message *expected) {
    const uint64_t max = parsed->run == COMPARE ? MAX_COMPARED_FRAMES : MAX_FRAMES;
    return parse_whole_number(text, 1, max, &parsed->frames, expected);
}

static bool parse_input(options *parsed, const char *text, message *expected) {
    script_free(&parsed->actions);
    if (text[0] == '@') {
        parsed->script_file = text + 1;
        return true;
    }
    parsed->script_file = NULL;
    return script_parse(text, &parsed->actions, expected);
}

static bool parse_format(options *parsed, const char *text, message *expected) {
    if (strcmp(text, "table") == 0) {
        parsed->csv = false;
    } else if (strcmp(text, "csv") == 0) {
        parsed->csv = true;
    } else {
        return fail(expected, "choose from table, csv");
    }
    return true;
}

static bool parse_budget(options *parsed, const char *text, message *expected) {
    const uint64_t max = UINT64_C(1000000000000000000); /* 10^18 */
    return parse_whole_number(text, 1, max, &parsed->budget, expected);
}

/* The options that are not fields of a view. Each row starts with the name, the value's
 * placeholder, the commands and the help. */
static const option_row other_options[] = {
    {"method", "NAME", PAIRS, "the method (bands)", .parse = parse_method,
     .choices = method_choices},
    {"method", "LIST", COMPARE, "methods, with commas (all)", .parse = parse_method,
     .choices = method_choices},
    {"plugin", "FILE", DEMO | COMPARE | CHECK,
     "a compiled exercise, to run as the method " PLUGIN_NAME, .parse = parse_plugin},
    {"task", "NAME", CHECK, "pass only if it meets this task's goal too", .parse = parse_task,
     .choices = task_choices},
    {"task", "NAME", DEMO, "with try: mark it for this task, whatever the file says",
     .parse = parse_task, .choices = task_choices},
    {"bare", NULL, NEW, "only the contract and an empty function, for homework",
     .offset = offsetof(options, is_bare)},
    {"task", "NAME", MARK, "the task that every file is marked for", .parse = parse_task,
     .choices = task_choices},
    {"seed", "N", MARK | CHECK, "other boxes in the generated cases (0, which is what try uses)",
     .parse = parse_case_seed},
    {"threads", "N", MARK, "files to mark at a time, 1 to 64 (one for each core)",
     .parse = parse_threads},
    {"columns", "LIST", TAKES_BOXES | FILE_ONLY, "FILE's columns, _ to skip one: _,x,y,w,h",
     .parse = parse_columns},
    {"ignore", "COLUMN", TAKES_BOXES | FILE_ONLY,
     "leave out one of FILE's columns; may be repeated", .parse = parse_ignore},
    {"group", "COLUMN", TAKES_BOXES | FILE_ONLY,
     "rows that share its value are one scene; may be repeated", .parse = parse_group},
    {"no-group", NULL, TAKES_BOXES | FILE_ONLY, "FILE is one scene, whatever its columns",
     .offset = offsetof(options, reading.no_group)},
    {"layers", NULL, TAKES_BOXES | FILE_ONLY, "fail unless FILE has layers and mask columns",
     .offset = offsetof(options, reading.needs_layers)},
    {"no-layers", NULL, TAKES_BOXES | FILE_ONLY, "ignore FILE's layers and mask columns",
     .offset = offsetof(options, reading.no_layers)},
    {"layer-is", "KIND", TAKES_BOXES | FILE_ONLY,
     "FILE's layer column holds bits, or a number as in Unity", .parse = parse_layer_is},
    {"encoding", "NAME", TAKES_BOXES | FILE_ONLY, "FILE's encoding, as iconv names it (UTF-8)",
     .parse = parse_encoding},
    {"threads", "N", TAKES_BOXES, "1 to 64 (1)", .parse = parse_threads},
    {"window", "WxH", DEMO, "each 64 to 8192 (to suit the screen; headless: 1280x720)",
     .parse = parse_window},
    {"headless", NULL, DEMO, "no window, no frame cap, one step a frame",
     .offset = offsetof(options, headless)},
    {"frames", "N", DEMO, "stop after 1 to 1,000,000,000 frames (headless: 300)",
     .parse = parse_frames},
    {"frames", "N", COMPARE, "frames to time, 1 to 100,000 (20, or every group)",
     .parse = parse_frames},
    {"input", "SCRIPT", DEMO, "timed input, as in '10:3 20:click@640,360', or @FILE",
     .parse = parse_input},
    {"screenshot", "FILE", DEMO, "save the last frame's picture as a PNG",
     .offset = offsetof(options, screenshot), .use = WRITES_ATOMIC},
    {"record", "FILE", DEMO, "save the run as a looping GIF", .offset = offsetof(options, record),
     .use = WRITES_ATOMIC},
    {"save", "FILE", DEMO, "save the last frame's boxes as CSV", .offset = offsetof(options, save),
     .use = WRITES_BOXES},
    {"stats", "FILE", DEMO, "write a CSV row for each frame; - is stdout",
     .offset = offsetof(options, stats), .use = WRITES_LOG},
    {"total", NULL, PAIRS, "print only the number of pairs, storing none",
     .offset = offsetof(options, total)},
    {"format", "NAME", COMPARE, "table, with advice, or csv (table)", .parse = parse_format},
    {"budget", "N", COMPARE, "checks allowed a frame, 1 to 10^18 (10^10 / frames)",
     .parse = parse_budget},
    {"plot", "FILE", COMPARE, "draw the table as a PNG", .offset = offsetof(options, plot),
     .use = WRITES_ATOMIC},
    {"help", NULL, ANY_COMMAND | NEW, "show this help", .offset = offsetof(options, help)},
    {"version", NULL, ANY_COMMAND, "show the version", .offset = offsetof(options, version)},
};

/* The demo takes the fields of a view as options. This table lists the fields that other commands
 * take too. `help` replaces the field's own help where the command's default differs from the
 * demo's, and is otherwise NULL. */
static const struct {
    const char *name;
    unsigned commands;
    const char *help;
} shared_fields[] = {
    {"scene", PAIRS | COMPARE, NULL},
    {"boxes", PAIRS | COMPARE, NULL},
    {"seed", PAIRS | COMPARE, NULL},
    {"box-size", PAIRS | COMPARE, NULL},
    {"grid", CHECK, NULL},
    {"grid", PAIRS | COMPARE, "each 1 to 4096, or auto (auto)"},
    {"capacity", PAIRS | COMPARE | CHECK, NULL},
    {"max-depth", PAIRS | COMPARE | CHECK, NULL},
    {"axis", CHECK, NULL},
    {"axis", PAIRS | COMPARE, "the sweep's: x, y or best (best)"},
    {"kernel", PAIRS | COMPARE, NULL},
    {"strict", PAIRS | COMPARE, NULL},
    {"theme", COMPARE, NULL},
};

static option_row row_for_field(const view_field *field, unsigned commands, const char *help) {
    if (field->group == FIELD_OF_SCENE) {
        commands |= SCENE_ONLY;
    }
    return (option_row){.name = field->name,
                        .value = field->placeholder,
                        .commands = commands,
                        .help = help ? help : field->help,
                        .field = field};
}

const option_row *all_options(void) {
    /* The one extra row stays zeroed, and marks the end of the table. */
    static option_row rows[MAX_VIEW_FIELDS + COUNT_OF(shared_fields) + COUNT_OF(other_options) + 1];
    const bool is_filled = rows[0].name != NULL;
    if (is_filled) {
        return rows;
    }
    option_row *next = rows;
    for (size_t i = 0; view_field_at(i); i++) {
        if (view_field_at(i)->group != FIELD_OF_LINK) {
            *next = row_for_field(view_field_at(i), DEMO, NULL);
            next++;
        }
    }
    for (size_t i = 0; i < COUNT_OF(shared_fields); i++) {
        const view_field *field = view_field_named(shared_fields[i].name);
        *next = row_for_field(field, shared_fields[i].commands, shared_fields[i].help);
        next++;
    }
    memcpy(next, other_options, sizeof other_options);
    return rows;
}
