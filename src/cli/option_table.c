#include "option_table.h"

#include "decimal.h"
#include "lesson_pages.h"
#include "plugin.h"

#include <assert.h>
#include <math.h>
#include <string.h>

static bool read_number(const char *text, uint64_t min, uint64_t max, uint64_t *number,
                        message *expected) {
    if (!read_whole_number(&text, max, number) || *text != '\0' || *number < min) {
        return fail(expected, "expected a whole number from %s to %s", format_number(min).text,
                    format_number(max).text);
    }
    return true;
}

static bool read_count(const char *text, uint32_t max, uint32_t *count, message *expected) {
    uint64_t number;
    if (!read_number(text, 1, max, &number, expected)) {
        return false;
    }
    *count = (uint32_t)number;
    return true;
}

/* Reads two numbers, as in "1280x720". */
static bool read_size(const char *text, uint64_t min, uint64_t max, uint64_t size[2]) {
    if (!read_whole_number(&text, max, &size[0]) || *text != 'x') {
        return false;
    }
    text++;
    if (!read_whole_number(&text, max, &size[1]) || *text != '\0') {
        return false;
    }
    return size[0] >= min && size[1] >= min;
}

static bool suits(const method_info *method, subcommand run) {
    if (run == DEMO) {
        return true;
    }
    if (run == COMPARE) {
        return !method->inexact;
    }
    return method->library != 0;
}

static short_string method_choices(subcommand run) {
    short_string list = {""};
    for (size_t i = 0; method_at(i); i++) {
        if (suits(method_at(i), run)) {
            add_to_list(&list, method_at(i)->name);
        }
    }
    return list;
}

static short_string scene_choices(subcommand run) {
    (void)run;
    short_string list = {""};
    for (size_t scene = 0; scene < scene_count(); scene++) {
        add_to_list(&list, scene_name(scene));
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

static bool add_method(options *to, const char *name, message *expected) {
    const method_info *method = method_named(name);
    if (!method || !suits(method, to->run)) {
        return refuse_method(name, to->run, expected);
    }
    for (size_t i = 0; i < to->method_count; i++) {
        if (to->methods[i] == method) {
            return fail(expected, "%s is listed twice", method->name);
        }
    }
    assert(to->method_count < MAX_METHODS);
    to->methods[to->method_count++] = method;
    return true;
}

static bool parse_method(options *to, const char *text, message *expected) {
    to->method_count = 0;
    to->has_method = true;
    if (to->run != COMPARE) {
        return add_method(to, text, expected);
    }
    for (;;) {
        const size_t length = strcspn(text, ",");
        const short_string name = format("%.*s", (int)length, text);
        if (!add_method(to, name.text, expected)) {
            return false;
        }
        if (text[length] == '\0') {
            return true;
        }
        text += length + 1;
    }
}

static bool parse_versus(options *to, const char *text, message *expected) {
    to->versus = method_named(text);
    if (!to->versus) {
        return refuse_method(text, to->run, expected);
    }
    return true;
}

static bool parse_plugin(options *to, const char *text, message *expected) {
    if (text[0] == '\0' || strcmp(text, "-") == 0) {
        return fail(expected, "expected a file name");
    }
    to->plugin = text;
    return true;
}

static short_string task_choices(subcommand run) {
    (void)run;
    return task_names();
}

bool parse_task(options *to, const char *text, message *expected) {
    to->task = task_named(text);
    if (!to->task) {
        return fail(expected, "choose from %s", task_names().text);
    }
    return true;
}

static bool parse_scene(options *to, const char *text, message *expected) {
    to->scene.scene = scene_named(text);
    if (to->scene.scene == scene_count()) {
        return fail(expected, "choose from %s", scene_choices(to->run).text);
    }
    return true;
}

static bool parse_boxes(options *to, const char *text, message *expected) {
    uint32_t boxes;
    if (!read_count(text, MAX_WORLD_BOXES, &boxes, expected)) {
        return false;
    }
    to->scene.boxes = boxes;
    return true;
}

static bool parse_seed(options *to, const char *text, message *expected) {
    return read_number(text, 0, UINT64_MAX, &to->scene.seed, expected);
}

static bool read_between(const char *text, double min, double max, double *value,
                         message *expected) {
    decimal number = {0};
    const bool has_separator = strpbrk(text, ", ") != NULL;
    const bool is_number = read_decimal(text, &number);
    /* The sign is tested too, to refuse -0. */
    const bool is_in_range = !signbit(number.value) && number.value >= min && number.value <= max;
    if (has_separator || !is_number || !is_in_range) {
        return fail(expected, "expected a number from %g to %g", min, max);
    }
    *value = number.value;
    return true;
}

static bool parse_box_size(options *to, const char *text, message *expected) {
    double size;
    if (!read_between(text, 0, MAX_BOX_SIZE, &size, expected)) {
        return false;
    }
    to->scene.box_size = (float)size;
    return true;
}

static bool parse_text_scale(options *to, const char *text, message *expected) {
    return read_between(text, 0.5, 4, &to->text_scale, expected);
}

static bool parse_columns(options *to, const char *text, message *expected) {
    (void)expected;
    /* It is checked last, as it may name the columns of later --group options. */
    to->reading.columns = text;
    return true;
}

static bool parse_group(options *to, const char *text, message *expected) {
    if (to->reading.group_count == MAX_GROUP_COLUMNS) {
        return fail(expected, "at most %d columns can be given", MAX_GROUP_COLUMNS);
    }
    if (text[0] == '\0') {
        return fail(expected, "expected a column's name");
    }
    to->reading.groups[to->reading.group_count++] = text;
    return true;
}

static bool parse_ignore(options *to, const char *text, message *expected) {
    read_options *reading = &to->reading;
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

static bool parse_layer_is(options *to, const char *text, message *expected) {
    if (strcmp(text, "bits") == 0) {
        to->reading.layer_is = LAYER_IS_BITS;
        return true;
    }
    if (strcmp(text, "number") == 0) {
        to->reading.layer_is = LAYER_IS_NUMBER;
        return true;
    }
    return fail(expected, "expected bits or number");
}

static bool parse_encoding(options *to, const char *text, message *expected) {
    if (text[0] == '\0') {
        return fail(expected, "expected a name such as UTF-16 or CP1251");
    }
    to->reading.encoding = text;
    return true;
}

static bool parse_grid(options *to, const char *text, message *expected) {
    uint64_t size[2] = {0, 0};
    if (strcmp(text, "auto") != 0 && !read_size(text, 1, BP_MAX_GRID_SIDE, size)) {
        return fail(expected, "expected auto or COLSxROWS, each from 1 to %u", BP_MAX_GRID_SIDE);
    }
    to->has_grid = true;
    to->library.grid_columns = (uint32_t)size[0];
    to->library.grid_rows = (uint32_t)size[1];
    return true;
}

static bool parse_capacity(options *to, const char *text, message *expected) {
    return read_count(text, MAX_CAPACITY, &to->library.capacity, expected);
}

static bool parse_max_depth(options *to, const char *text, message *expected) {
    return read_count(text, BP_MAX_DEPTH, &to->library.max_depth, expected);
}

static bool parse_axis(options *to, const char *text, message *expected) {
    static const char *const names[] = {
        [BP_AXIS_BEST] = "best", [BP_AXIS_X] = "x", [BP_AXIS_Y] = "y"};
    for (size_t axis = 0; axis < COUNT_OF(names); axis++) {
        if (strcmp(text, names[axis]) == 0) {
            to->has_axis = true;
            to->library.axis = (bp_axis)axis;
            return true;
        }
    }
    return fail(expected, "choose from x, y, best");
}

static bool can_run(bp_kernel kernel) {
    bp_detector *detector;
    const bp_options wanted = {.size = sizeof wanted, .kernel = kernel};
    const bp_status status = bp_create(&wanted, &detector);
    bp_destroy(detector);
    return status != BP_ERROR_UNSUPPORTED;
}

static short_string kernel_choices(subcommand run) {
    (void)run;
    short_string list = format("best");
    for (bp_kernel kernel = BP_KERNEL_SCALAR; bp_kernel_name(kernel); kernel++) {
        if (can_run(kernel)) {
            add_to_list(&list, bp_kernel_name(kernel));
        }
    }
    return list;
}

static bool parse_kernel(options *to, const char *text, message *expected) {
    for (bp_kernel kernel = BP_KERNEL_BEST; bp_kernel_name(kernel); kernel++) {
        const char *name = kernel == BP_KERNEL_BEST ? "best" : bp_kernel_name(kernel);
        if (strcmp(text, name) == 0 && can_run(kernel)) {
            to->library.kernel = kernel;
            return true;
        }
    }
    return fail(expected, "on this processor, choose from %s", kernel_choices(to->run).text);
}

static bool parse_strict(options *to, const char *text, message *expected) {
    (void)text;
    (void)expected;
    to->library.strict = 1;
    return true;
}

static bool parse_threads(options *to, const char *text, message *expected) {
    return read_count(text, BP_MAX_THREADS, &to->threads, expected);
}

static bool parse_window(options *to, const char *text, message *expected) {
    uint64_t size[2];
    if (!read_size(text, SMALLEST_WINDOW, LARGEST_WINDOW, size)) {
        return fail(expected, "expected WxH, each from %d to %d", SMALLEST_WINDOW, LARGEST_WINDOW);
    }
    to->has_window = true;
    to->width = (int)size[0];
    to->height = (int)size[1];
    return true;
}

static bool parse_frames(options *to, const char *text, message *expected) {
    const uint64_t max = to->run == COMPARE ? MAX_COMPARED_FRAMES : MAX_FRAMES;
    return read_number(text, 1, max, &to->frames, expected);
}

static bool parse_input(options *to, const char *text, message *expected) {
    script_free(&to->actions);
    if (text[0] == '@') {
        to->script_file = text + 1;
        return true;
    }
    to->script_file = NULL;
    return script_parse(text, &to->actions, expected);
}

static bool parse_lesson(options *to, const char *text, message *expected) {
    return read_count(text, (uint32_t)page_count(), &to->lesson_page, expected);
}

static bool parse_theme(options *to, const char *text, message *expected) {
    if (strcmp(text, dark_theme.name) == 0) {
        to->theme = &dark_theme;
    } else if (strcmp(text, light_theme.name) == 0) {
        to->theme = &light_theme;
    } else {
        return fail(expected, "choose from dark, light");
    }
    return true;
}

static bool parse_format(options *to, const char *text, message *expected) {
    if (strcmp(text, "table") == 0) {
        to->csv = false;
    } else if (strcmp(text, "csv") == 0) {
        to->csv = true;
    } else {
        return fail(expected, "choose from table, csv");
    }
    return true;
}

static bool parse_budget(options *to, const char *text, message *expected) {
    return read_number(text, 1, UINT64_C(1000000000000000000), &to->budget, expected);
}

/* Each fills a row's `use`, `parse` and `offset`: for a value that a function reads, for a flag
 * that sets a bool, and for the path of an output. */
#define PARSED(function) 0, function, 0
#define STORED(field) 0, NULL, offsetof(options, field)
#define OUTPUT(field, use) use, NULL, offsetof(options, field)

const option_row option_table[] = {
    {"method", "NAME", DEMO, PARSED(parse_method), "the method (grid)", method_choices},
    {"method", "NAME", PAIRS, PARSED(parse_method), "the method (bands)", method_choices},
    {"method", "LIST", COMPARE, PARSED(parse_method), "methods, with commas (all)", method_choices},
    {"plugin", "FILE", DEMO | COMPARE | CHECK, PARSED(parse_plugin),
     "a compiled exercise, to run as the method " PLUGIN_NAME, NULL},
    {"task", "NAME", CHECK, PARSED(parse_task), "pass only if it meets this task's goal too",
     task_choices},
    {"scene", "NAME", TAKES_BOXES | SCENE_ONLY, PARSED(parse_scene), "the scene (uniform)",
     scene_choices},
    {"boxes", "N", TAKES_BOXES | SCENE_ONLY, PARSED(parse_boxes), "1 to 10,000,000 (1000)", NULL},
    {"seed", "N", TAKES_BOXES | SCENE_ONLY, PARSED(parse_seed), "0 to 2^64 - 1 (1)", NULL},
    {"box-size", "PX", TAKES_BOXES | SCENE_ONLY, PARSED(parse_box_size), "0 to 700 (10)", NULL},
    {"columns", "LIST", TAKES_BOXES | FILE_ONLY, PARSED(parse_columns),
     "FILE's columns, _ to skip one: _,x,y,w,h", NULL},
    {"ignore", "COLUMN", TAKES_BOXES | FILE_ONLY, PARSED(parse_ignore),
     "leave out one of FILE's columns; may be repeated", NULL},
    {"group", "COLUMN", TAKES_BOXES | FILE_ONLY, PARSED(parse_group),
     "rows that share its value are one scene; may be repeated", NULL},
    {"no-group", NULL, TAKES_BOXES | FILE_ONLY, STORED(reading.no_group),
     "FILE is one scene, whatever its columns", NULL},
    {"layers", NULL, TAKES_BOXES | FILE_ONLY, STORED(reading.needs_layers),
     "fail unless FILE has layers and mask columns", NULL},
    {"no-layers", NULL, TAKES_BOXES | FILE_ONLY, STORED(reading.no_layers),
     "ignore FILE's layers and mask columns", NULL},
    {"layer-is", "KIND", TAKES_BOXES | FILE_ONLY, PARSED(parse_layer_is),
     "FILE's layer column holds bits, or a number as in Unity", NULL},
    {"encoding", "NAME", TAKES_BOXES | FILE_ONLY, PARSED(parse_encoding),
     "FILE's encoding, as iconv names it (UTF-8)", NULL},
    {"grid", "COLSxROWS", DEMO | CHECK, PARSED(parse_grid), "each 1 to 4096, or auto (4x4)", NULL},
    {"grid", "COLSxROWS", PAIRS | COMPARE, PARSED(parse_grid), "each 1 to 4096, or auto (auto)",
     NULL},
    {"capacity", "N", ANY_COMMAND, PARSED(parse_capacity),
     "a quadtree node splits past 1 to 1,000,000 boxes (4)", NULL},
    {"max-depth", "N", ANY_COMMAND, PARSED(parse_max_depth), "the quadtree's, 1 to 32 (16)", NULL},
    {"axis", "NAME", DEMO | CHECK, PARSED(parse_axis), "the sweep's: x, y or best (x)", NULL},
    {"axis", "NAME", PAIRS | COMPARE, PARSED(parse_axis), "the sweep's: x, y or best (best)", NULL},
    {"kernel", "NAME", TAKES_BOXES, PARSED(parse_kernel), "the instruction set of bands (best)",
     kernel_choices},
    {"strict", NULL, TAKES_BOXES, PARSED(parse_strict), "boxes that only touch do not collide",
     NULL},
    {"threads", "N", TAKES_BOXES, PARSED(parse_threads), "1 to 64 (1)", NULL},
    {"versus", "NAME", DEMO, PARSED(parse_versus), "a second pane, with this method", NULL},
    {"lesson", "PAGE", DEMO, PARSED(parse_lesson), "start in the lesson, at this page", NULL},
    {"window", "WxH", DEMO, PARSED(parse_window),
     "each 64 to 8192 (to suit the screen; headless: 1280x720)", NULL},
    {"theme", "NAME", DEMO | COMPARE, PARSED(parse_theme), "dark or light (dark)", NULL},
    {"text-scale", "X", DEMO, PARSED(parse_text_scale), "0.5 to 4 (1)", NULL},
    {"paused", NULL, DEMO, STORED(paused), "start paused", NULL},
    {"no-overlay", NULL, DEMO, STORED(no_overlay), "hide all text and panels", NULL},
    {"no-timings", NULL, DEMO, STORED(no_timings), "dashes for times, for repeatable screenshots",
     NULL},
    {"headless", NULL, DEMO, STORED(headless), "no window, no frame cap, one step a frame", NULL},
    {"frames", "N", DEMO, PARSED(parse_frames),
     "stop after 1 to 1,000,000,000 frames (headless: 300)", NULL},
    {"frames", "N", COMPARE, PARSED(parse_frames),
     "frames to time, 1 to 100,000 (20, or every group)", NULL},
    {"input", "SCRIPT", DEMO, PARSED(parse_input),
     "timed input, as in '10:3 20:click@640,360', or @FILE", NULL},
    {"screenshot", "FILE", DEMO, OUTPUT(screenshot, WRITES_ATOMIC),
     "save the last frame's picture as a PNG", NULL},
    {"record", "FILE", DEMO, OUTPUT(record, WRITES_ATOMIC), "save the run as a looping GIF", NULL},
    {"save", "FILE", DEMO, OUTPUT(save, WRITES_BOXES), "save the last frame's boxes as CSV", NULL},
    {"stats", "FILE", DEMO, OUTPUT(stats, WRITES_LOG),
     "write a CSV row for each frame; - is stdout", NULL},
    {"total", NULL, PAIRS, STORED(total), "print only the number of pairs, storing none", NULL},
    {"format", "NAME", COMPARE, PARSED(parse_format), "table, with advice, or csv (table)", NULL},
    {"budget", "N", COMPARE, PARSED(parse_budget),
     "checks allowed a frame, 1 to 10^18 (10^10 / frames)", NULL},
    {"plot", "FILE", COMPARE, OUTPUT(plot, WRITES_ATOMIC), "draw the table as a PNG", NULL},
    {"help", NULL, ANY_COMMAND | NEW, STORED(help), "show this help", NULL},
    {"version", NULL, ANY_COMMAND, STORED(version), "show the version", NULL},
    {0},
};
