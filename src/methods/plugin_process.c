/* The program's side of a plug-in's process. The plug-in may have overwritten anything in that
 * process, so nothing that comes back is trusted. */
#include "plugin_process.h"

#include "plugin_protocol.h"

#include <assert.h>
#include <math.h>

enum { POLL_MS = 20, START_MS = 5000 };

/* A process that has used more memory than this is taken to leak, and is replaced. */
enum { LEAK_BASE_BYTES = 512 << 20, LEAK_BYTES_PER_BOX = 1024 };

/* The child enforces its own limit on processor time. In case it is blocked and cannot, the parent
 * also gives up once the elapsed time passes this multiple of the limit. */
enum { CLOCK_FACTOR = 5 };

void stop_plugin(plugin *self) {
    if (self->process) {
        const bool kills = true;
        child_finish(self->process, kills);
    }
    free(self->buffer);
    self->process = NULL;
    self->buffer = NULL;
    self->start = 0;
    self->end = 0;
}

/* Copies the next `size` bytes of the child's reply to `data`. False if the process has ended, the
 * deadline has passed, or the run was cancelled. */
static bool receive(plugin *self, void *data, size_t size, double deadline) {
    assert(size <= PLUGIN_BUFFER_BYTES && self->start <= self->end);
    while (self->end - self->start < size) {
        memmove(self->buffer, self->buffer + self->start, self->end - self->start);
        self->end -= self->start;
        self->start = 0;
        const long bytes_read = child_read(self->process, self->buffer + self->end,
                                           PLUGIN_BUFFER_BYTES - self->end, POLL_MS);
        const bool has_ended = bytes_read == 0;
        if (has_ended || self->is_cancelled || now_ms() > deadline) {
            return false;
        }
        if (bytes_read > 0) {
            self->end += (size_t)bytes_read;
        }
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
    char bytes[MAX_RECORD_BYTES + 1]; /* with room for a terminating zero */
} record;

static bool is_valid_event(const exercise_event *event, size_t count) {
    const bp_box *cell = &event->cell.box;
    switch (event->kind) {
    case EVENT_CELL:
        return isfinite(cell->min_x) && isfinite(cell->min_y) && isfinite(cell->max_x) &&
               isfinite(cell->max_y);
    case EVENT_SWEEP:
        return isfinite(event->at);
    case EVENT_NARRATION:
        return event->a < count || event->a == BP_NONE;
    case EVENT_CHECK:
    case EVENT_REPORT:
        return event->a < count && event->b < count;
    default:
        return false;
    }
}

static bool are_valid_pairs(const bp_pair *pairs, size_t pair_count, size_t box_count) {
    for (size_t i = 0; i < pair_count; i++) {
        if (pairs[i].a >= pairs[i].b || pairs[i].b >= box_count) {
            return false;
        }
    }
    return true;
}

static bool is_valid_result(const plugin_result *result) {
    const bool is_known_setting = result->setting_read < COUNT_OF(plugin_settings);
    const bool is_known_fault = result->fault <= FAULT_OUT_OF_TIME;
    return is_known_setting && is_known_fault && result->trace.count <= MAX_STACK_FRAMES;
}

/* Whether the run asked for this kind of record, and every index in it is in range. */
static bool is_valid_record(const record *received, record_header header, const exercise_run *run) {
    const size_t count = run->boxes->count;
    switch (header.kind) {
    case RECORD_PAIRS:
        return run->search->on_pairs &&
               are_valid_pairs(received->pairs, header.size / sizeof(bp_pair), count);
    case RECORD_CHECK:
        if (!run->search->on_check || header.size != sizeof received->check) {
            return false;
        }
        return received->check.a < count && received->check.b < count;
    case RECORD_EVENT:
        if (!run->on_event || header.size < sizeof received->event) {
            return false;
        }
        return is_valid_event(&received->event, count);
    case RECORD_END:
        return header.size == sizeof received->result && is_valid_result(&received->result);
    default:
        return header.kind == RECORD_FILE;
    }
}

/* Passes a record on to the run's callbacks, and returns false if they stop the run. */
static bool deliver(record *received, record_header header, exercise_run *run, short_string *file) {
    const bp_search *search = run->search;
    if (header.kind == RECORD_PAIRS) {
        const size_t count = header.size / sizeof(bp_pair);
        run->counts.pairs += count;
        return search->on_pairs(search->user, received->pairs, count, /*worker=*/0);
    }
    if (header.kind == RECORD_CHECK) {
        return search->on_check(search->user, received->check.a, received->check.b,
                                (bp_outcome)received->check.outcome);
    }
    if (header.kind == RECORD_FILE) {
        *file = format("%.255s", received->bytes);
        return true;
    }
    /* The event's pointers are addresses in the child, so they are replaced. */
    if (received->event.file) {
        received->event.file = file->text;
    }
    received->event.text = received->bytes + sizeof received->event;
    return run->on_event(run->user, &received->event);
}

static bp_status take_result(plugin *self, plugin_result *result, exercise_run *run) {
    /* After a reload the process is kept even if it leaks, as the next run may test whether the
     * plug-in's static variables carry over. */
    const size_t leak_bytes = LEAK_BASE_BYTES + LEAK_BYTES_PER_BOX * run->boxes->count;
    const bool has_leaked = !run->reloads && result->peak_bytes > leak_bytes;
    result->load_error.text[sizeof result->load_error.text - 1] = '\0';
    run->counts = result->counts;
    run->error = result->error;
    run->bad_call = result->bad_call;
    run->overrun = result->overrun;
    run->load_error = result->load_error;
    run->fault = result->fault;
    run->trace = result->trace;
    run->steps = result->steps;
    run->settings_read = result->settings_read;
    run->ms = result->ms;
    run->cpu_ms = result->cpu_ms;
    run->setting_read = plugin_settings[result->setting_read];
    if (is_fatal(run->error) || has_leaked) {
        stop_plugin(self);
    }
    if (result->status == BP_OK || result->status == BP_OVER_BUDGET) {
        return result->status;
    }
    return BP_STOPPED;
}

static bool send_request(plugin *self, const exercise_run *run, double seconds) {
    const world *boxes = run->boxes;
    plugin_request request;
    memset(&request, 0, sizeof request); /* its padding is sent too */
    request.options = *run->options;
    request.bounds = boxes->bounds;
    request.count = boxes->count;
    request.budget = run->search->budget;
    request.max_seconds = seconds;
    request.max_steps = run->max_steps;
    request.has_filters = boxes->filters != NULL;
    request.wants_pairs = run->search->on_pairs != NULL;
    request.wants_checks = run->search->on_check != NULL;
    request.wants_cells = run->on_event != NULL;
    request.narrated = run->narrated;
    request.guards_loans = run->guards_loans;
    request.answered = self->answered;
    request.reloads = run->reloads;
    request.hides_output = run->hides_output || self->hides_output;
    if (!child_write(self->process, &request, sizeof request)) {
        return false;
    }
    if (!child_write(self->process, boxes->boxes, boxes->count * sizeof(bp_box))) {
        return false;
    }
    if (!boxes->filters) {
        return true;
    }
    return child_write(self->process, boxes->filters, boxes->count * sizeof(bp_filter));
}

/* The processor time that a run may take. If neither the run nor the plug-in sets a limit, it is
 * enough for a correct but slow method to use up its budget, or to check every pair many times. A
 * fine grid gets extra time, as its cells cost time even when empty. */
static double seconds_allowed(const plugin *self, const exercise_run *run) {
    const double base_seconds = 0.2;
    const double seconds_per_item = 1e-6; /* a box or a cell */
    const double seconds_per_check = 1.5e-8;
    const double cells = (double)run->options->grid_columns * run->options->grid_rows;
    const double grid_seconds = cells * seconds_per_item;
    if (run->max_seconds > 0) {
        return run->max_seconds + grid_seconds;
    }
    if (self->max_seconds > 0) {
        return self->max_seconds + grid_seconds;
    }
    const double boxes = (double)run->boxes->count;
    const double budget = run->search->budget ? (double)run->search->budget : FRAME_BUDGET;
    const double every_pair_many_times = 10 * boxes * boxes;
    const double checks = fmin(budget, every_pair_many_times);
    return base_seconds + boxes * seconds_per_item + checks * seconds_per_check + grid_seconds;
}

static bool start_process(plugin *self) {
    self->buffer = malloc(PLUGIN_BUFFER_BYTES);
    if (!self->buffer) {
        return false;
    }
    self->is_answer_loaded = self->answered != 0;
    const char *path = self->is_answer_loaded ? self->path_with_answer : self->path;
    const char *this_program = "";
    const char *argv[] = {this_program, SERVE_PLUGIN_ARGUMENT, path, NULL};
    const bool captures_errors = false;
    self->process = child_start(argv, captures_errors);
    return self->process != NULL;
}

/* False if the process has ended, is stuck, or has sent nonsense. */
static bool receive_record(plugin *self, const exercise_run *run, record_header *header,
                           record *received, double deadline) {
    if (!receive(self, header, sizeof *header, deadline)) {
        return false;
    }
    if (header->size > MAX_RECORD_BYTES) {
        return false;
    }
    if (!receive(self, received, header->size, deadline)) {
        return false;
    }
    received->bytes[header->size] = '\0';
    return is_valid_record(received, *header, run);
}

/* Ends a run whose process did not say what went wrong. */
static bp_status abandon_run(plugin *self, exercise_run *run, double deadline) {
    run->error = RUN_FAULT;
    run->fault = now_ms() > deadline ? FAULT_OUT_OF_TIME : FAULT_UNKNOWN;
    stop_plugin(self);
    return BP_STOPPED;
}

bp_status run_plugin(plugin *self, exercise_run *run) {
    const double seconds = seconds_allowed(self, run);
    const double most_seconds = run->max_steps ? BACKSTOP_FACTOR * seconds : seconds;
    const double deadline = now_ms() + START_MS + CLOCK_FACTOR * most_seconds * 1000;
    run->counts = (bp_counts){0};
    run->error = RUN_OK;
    run->trace.count = 0;
    run->steps = 0;
    const bool needs_answer = self->answered != 0;
    if (self->is_answer_loaded != needs_answer) {
        stop_plugin(self);
    }
    if (!self->process && !start_process(self)) {
        run->error = RUN_NOT_LOADED;
        run->load_error = format("cannot start a process for it: %s", errno_text());
        stop_plugin(self);
        return BP_STOPPED;
    }
    if (!send_request(self, run, seconds)) {
        return abandon_run(self, run, deadline);
    }
    short_string file = {""};
    record_header header;
    record received;
    while (receive_record(self, run, &header, &received, deadline)) {
        if (header.kind == RECORD_END) {
            return take_result(self, &received.result, run);
        }
        if (!deliver(&received, header, run, &file)) {
            stop_plugin(self);
            return BP_STOPPED;
        }
    }
    return abandon_run(self, run, deadline);
}
