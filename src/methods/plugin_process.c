/* The program's side of a plug-in's process. The plug-in may have overwritten anything there, so
 * nothing that comes back is trusted. */
#include "plugin_process.h"

#include "plugin_protocol.h"

#include <math.h>

enum { POLL_MS = 20, START_MS = 5000, MAX_LINES = 4 };

void stop_plugin(plugin *self) {
    if (self->process) {
        child_finish(self->process, true);
    }
    free(self->buffer);
    self->process = NULL;
    self->buffer = NULL;
    self->start = self->end = 0;
}

/* Copies the next bytes of the answer. False if the process has ended or is stuck. */
static bool receive(plugin *self, void *data, size_t size, double deadline) {
    while (self->end - self->start < size) {
        memmove(self->buffer, self->buffer + self->start, self->end - self->start);
        self->end -= self->start;
        self->start = 0;
        const long got = child_read(self->process, self->buffer + self->end,
                                    PLUGIN_BUFFER_BYTES - self->end, POLL_MS);
        if (got == 0 || self->is_cancelled || now_ms() > deadline) {
            return false;
        }
        self->end += got > 0 ? (size_t)got : 0;
    }
    memcpy(data, self->buffer + self->start, size);
    self->start += size;
    return true;
}

typedef union record {
    bp_pair pairs[MAX_RECORD_BYTES / sizeof(bp_pair)];
    traced_check check;
    exercise_event event;
    plugin_result result;
    char bytes[MAX_RECORD_BYTES + 1];
} record;

static bool is_sound_event(const exercise_event *event, size_t count) {
    const bp_box *cell = &event->cell.box;
    switch (event->kind) {
    case EVENT_CELL:
        return isfinite((double)cell->min_x + cell->min_y + cell->max_x + cell->max_y);
    case EVENT_SWEEP:
        return isfinite(event->at);
    case EVENT_NARRATION:
        return event->a < count || event->a == BP_NONE;
    default:
        return event->kind <= EVENT_REPORT && event->a < count && event->b < count;
    }
}

static bool is_sound(const record *got, record_header header, const exercise_run *run) {
    const size_t count = run->boxes->count;
    for (size_t i = 0; header.kind == RECORD_PAIRS && i < header.size / sizeof(bp_pair); i++) {
        if (got->pairs[i].a >= got->pairs[i].b || got->pairs[i].b >= count) {
            return false;
        }
    }
    switch (header.kind) {
    case RECORD_PAIRS:
        return run->search->on_pairs;
    case RECORD_CHECK:
        return run->search->on_check && header.size == sizeof got->check && got->check.a < count &&
               got->check.b < count;
    case RECORD_EVENT:
        return run->on_event && header.size >= sizeof got->event &&
               is_sound_event(&got->event, count);
    case RECORD_END:
        return header.size == sizeof got->result &&
               got->result.setting_read < COUNT_OF(plugin_settings) &&
               got->result.fault <= FAULT_OUT_OF_TIME &&
               got->result.trace.count <= MAX_STACK_FRAMES;
    default:
        return header.kind == RECORD_FILE;
    }
}

/* Passes a record on to the run's callbacks, and returns what they do. */
static bool deliver(record *got, record_header header, exercise_run *run, short_string *file) {
    const bp_search *search = run->search;
    if (header.kind == RECORD_PAIRS) {
        run->counts.pairs += header.size / sizeof(bp_pair);
        return search->on_pairs(search->user, got->pairs, header.size / sizeof(bp_pair), 0);
    }
    if (header.kind == RECORD_CHECK) {
        return search->on_check(search->user, got->check.a, got->check.b,
                                (bp_outcome)got->check.outcome);
    }
    if (header.kind == RECORD_FILE) {
        *file = format("%.255s", got->bytes);
        return true;
    }
    got->event.file = got->event.file ? file->text : NULL;
    got->event.text = got->bytes + sizeof got->event;
    return run->on_event(run->user, &got->event);
}

static bp_status take_result(plugin *self, plugin_result *result, exercise_run *run) {
    const bool has_leaked = result->peak_bytes > ((size_t)512 << 20) + 1024 * run->boxes->count;
    result->error_text.text[sizeof result->error_text - 1] = '\0';
    run->counts = result->counts;
    run->error = result->error;
    run->error_text = result->error_text;
    run->fault = result->fault;
    run->trace = result->trace;
    run->ms = result->ms;
    run->setting_read = plugin_settings[result->setting_read];
    if (run->error > RUN_BAD_INDEX || has_leaked) {
        stop_plugin(self);
    }
    return result->status == BP_OK || result->status == BP_OVER_BUDGET ? result->status
                                                                       : BP_STOPPED;
}

static bool send_request(plugin *self, const exercise_run *run, double seconds) {
    const world *boxes = run->boxes;
    plugin_request asked;
    memset(&asked, 0, sizeof asked);
    asked = (plugin_request){
        *run->options, boxes->bounds,  boxes->count,          run->search->budget,
        seconds,       boxes->filters, run->search->on_pairs, run->search->on_check,
        run->on_event, run->narrated,  run->reloads,          run->hides_output};
    return child_write(self->process, &asked, sizeof asked) &&
           child_write(self->process, boxes->boxes, boxes->count * sizeof(bp_box)) &&
           child_write(self->process, boxes->filters,
                       boxes->filters ? boxes->count * sizeof(bp_filter) : 0);
}

/* Enough for a method that is sound, but slow, to use up its budget or meet every pair many times.
 * The finest grids cost time whatever the boxes. */
static double seconds_allowed(const plugin *self, const exercise_run *run) {
    const double budget = fmin(run->search->budget ? (double)run->search->budget : FRAME_BUDGET,
                               10 * pow((double)run->boxes->count, 2));
    const double given = run->max_seconds > 0 ? run->max_seconds : self->max_seconds;
    return (given > 0 ? given : 0.2 + (double)run->boxes->count * 1e-6 + budget * 1.5e-8) +
           (double)run->options->grid_columns * run->options->grid_rows * 1e-6;
}

bp_status run_plugin(plugin *self, exercise_run *run) {
    const double seconds = seconds_allowed(self, run);
    const double deadline = now_ms() + START_MS + 5000 * seconds;
    run->counts = (bp_counts){0};
    run->error = RUN_OK;
    run->trace.count = 0;
    if (!self->process &&
        !((self->buffer = malloc(PLUGIN_BUFFER_BYTES)) &&
          (self->process = child_start(
               (const char *[]){"", SERVE_PLUGIN_ARGUMENT, self->path, NULL}, false)))) {
        run->error = RUN_NOT_LOADED;
        run->error_text = format("cannot start a process for it: %s", errno_text());
        stop_plugin(self);
        return BP_STOPPED;
    }
    short_string file = {""};
    record_header header;
    record got;
    bool ok = send_request(self, run, seconds);
    while ((ok = ok && receive(self, &header, sizeof header, deadline) &&
                 header.size <= MAX_RECORD_BYTES && receive(self, &got, header.size, deadline) &&
                 is_sound(&got, header, run))) {
        got.bytes[header.size] = '\0';
        if (header.kind == RECORD_END) {
            return take_result(self, &got.result, run);
        }
        if (!deliver(&got, header, run, &file)) {
            break;
        }
    }
    run->error = ok ? RUN_OK : RUN_FAULT;
    run->fault = now_ms() > deadline ? FAULT_OUT_OF_TIME : FAULT_BAD_ADDRESS;
    stop_plugin(self);
    return BP_STOPPED;
}

/* ---- Errors ---- */

/* Asks addr2line, which comes with the compiler. Lines of exercise.h are left out. */
static size_t find_lines(const plugin *self, const stack_trace *trace,
                         int lines[MAX_STACK_FRAMES]) {
    child_process *lookup =
        trace->count > 0
            ? child_start((const char *[]){"addr2line", "-i", "-s", "-e", self->path, NULL}, true)
            : NULL;
    text_buffer answer = {0};
    size_t count = 0;
    for (size_t i = 0; lookup && i <= trace->count; i++) {
        const short_string address = format(
            "%llx\n", i < trace->count ? (unsigned long long)trace->addresses[i] : ~0ULL >> 1);
        child_write(lookup, address.text, strlen(address.text));
    }
    /* The last address is in no file, so its answer marks the end. */
    char chunk[4096];
    for (long got; lookup && !(answer.size > 5 && strstr(answer.text + answer.size - 6, "??:0")) &&
                   (got = child_read(lookup, chunk, sizeof chunk, 1000)) > 0;) {
        append_bytes(&answer, chunk, (size_t)got);
    }
    for (char *line = answer.text; line && *line && count < MAX_STACK_FRAMES;
         line += strcspn(line, "\n"), line += *line == '\n') {
        lines[count] = (int)strtol(
            line + strcspn(line, ":\n") + (line[strcspn(line, ":\n")] == ':'), NULL, 10);
        count += lines[count] > 0 && strncmp(line, "exercise.h:", strlen("exercise.h:")) != 0;
    }
    if (lookup) {
        child_finish(lookup, true);
    }
    free(answer.text);
    return count;
}

static int compare_ints(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

/* "line 7", or "lines 7, 9 and 12", of those that occur at least `times`. */
static short_string list_lines(const int *all, size_t count, size_t times, int *first) {
    int lines[MAX_STACK_FRAMES];
    size_t kept = 0;
    memcpy(lines, all, count * sizeof *lines);
    qsort(lines, count, sizeof *lines, compare_ints);
    for (size_t i = 0; i + times <= count && kept < MAX_LINES; i++) {
        if (lines[i] == lines[i + times - 1] && (kept == 0 || lines[i] != lines[kept - 1])) {
            lines[kept++] = lines[i];
        }
    }
    short_string list = format("%s", kept > 1 ? "lines" : kept ? "line" : "");
    for (size_t i = 0; i < kept; i++) {
        list = format("%s%s%d", list.text, i == 0 ? " " : i + 1 < kept ? ", " : " and ", lines[i]);
    }
    *first = kept > 0 ? lines[0] : *first;
    return list;
}

short_string describe_error(const exercise_run *run, int *line) {
    static const char *const faults[] = {
        [FAULT_NONE] = "it asks for far more memory than the boxes could need",
        [FAULT_BAD_ADDRESS] =
            "it used a null or stray pointer, or an index past the end of an array",
        [FAULT_BAD_DIVISION] = "it divided an integer by zero",
        [FAULT_TRAP] = "it used an index outside an array",
        [FAULT_ABORT] = "it was aborted, as by a failed assert or a bad free",
        [FAULT_EXIT] = "it called exit, and find_pairs must return",
        [FAULT_OUT_OF_STACK] = "the stack overflowed",
        [FAULT_OUT_OF_MEMORY] = "it takes ever more memory",
        [FAULT_OUT_OF_TIME] = "it never returns, or is far too slow"};
    int unused;
    line = line ? line : &unused;
    *line = 0;
    if (run->error != RUN_FAULT && run->error != RUN_TOO_MUCH_MEMORY) {
        const char *named =
            run->error == RUN_BAD_INDEX ? strstr(run->error_text.text, " on line ") : NULL;
        *line = named ? (int)strtol(named + strlen(" on line "), NULL, 10) : 0;
        return format("%s", run->error == RUN_OK ? "" : run->error_text.text);
    }
    const fault kind = run->error == RUN_FAULT ? run->fault : FAULT_NONE;
    int lines[MAX_STACK_FRAMES];
    const size_t count = run->plugin ? find_lines(run->plugin, &run->trace, lines) : 0;
    if (count == 0) {
        return format("%s%s", faults[kind],
                      run->trace.count > 0 ? " (compile it with -g to learn the line)" : "");
    }
    *line = lines[0];
    if (kind == FAULT_OUT_OF_TIME) {
        return format("%s: it keeps running %s", faults[kind],
                      list_lines(lines, count, 1, line).text);
    }
    const short_string cycle = list_lines(lines, count, MAX_STACK_FRAMES / 8, &unused);
    if (cycle.text[0] &&
        (kind == FAULT_NONE || kind == FAULT_OUT_OF_STACK || kind == FAULT_OUT_OF_MEMORY)) {
        *line = unused;
        return format("%s: the calls on %s go on for ever", faults[kind], cycle.text);
    }
    return format("on line %d, %s%s", lines[0], faults[kind],
                  count > 1 ? format("; that was called from line %d", lines[1]).text : "");
}
