/* The child process that runs a plug-in. */
#include "plugin_process.h"
#include "plugin_protocol.h"

#include <unistd.h>

/* An endless loop is sampled this often, to tell its own lines from those that it calls. */
enum { LOOP_SAMPLES = 6 };
enum { LEAK_BYTES = 256 << 10 }; /* a loop that takes this much while it is sampled is a leak */

static struct {
    int input, output;
    char buffer[PLUGIN_BUFFER_BYTES];
    size_t size;
    double writing_ms; /* which is no part of the plug-in's time */
    volatile bool is_sending;
    const char *file;
    exercise_run *run;
    stack_trace samples[LOOP_SAMPLES];
    size_t sample_count;
    size_t first_sample_bytes;
} own;

static void flush(void) {
    const double start = now_ms();
    for (size_t done = 0; done < own.size;) {
        const ssize_t written = write(own.output, own.buffer + done, (unsigned)(own.size - done));
        if (written <= 0) {
            _exit(EXIT_FAILURE);
        }
        done += (size_t)written;
    }
    own.size = 0;
    own.writing_ms += now_ms() - start;
}

static bool send(record_kind kind, const void *data, size_t size, const char *text) {
    const size_t text_size = text ? strnlen(text, sizeof(short_string) - 1) : 0;
    const record_header header = {kind, (uint32_t)(size + text_size)};
    own.is_sending = true;
    if (own.size + sizeof header + header.size > sizeof own.buffer) {
        flush();
    }
    char *to = own.buffer + own.size;
    memcpy(to, &header, sizeof header);
    memcpy(to + sizeof header, data, size);
    memcpy(to + sizeof header + size, text ? text : "", text_size);
    own.size += sizeof header + header.size;
    own.is_sending = false;
    return true;
}

static bool send_pairs(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    (void)user;
    (void)worker;
    return send(RECORD_PAIRS, pairs, count * sizeof *pairs, NULL);
}

static bool send_check(void *user, uint32_t a, uint32_t b, bp_outcome outcome) {
    (void)user;
    return send(RECORD_CHECK, &(traced_check){a, b, outcome}, sizeof(traced_check), NULL);
}

static bool send_event(void *user, const exercise_event *event) {
    (void)user;
    if (event->file && event->file != own.file) {
        own.file = event->file;
        send(RECORD_FILE, "", 0, event->file);
    }
    return send(RECORD_EVENT, event, sizeof *event, event->text);
}

static void send_result(plugin_result result) {
    for (size_t i = 0; own.run && i < COUNT_OF(plugin_settings); i++) {
        result.setting_read = plugin_settings[i] == own.run->setting_read ? i : result.setting_read;
    }
    result.peak_bytes = peak_memory();
    send(RECORD_END, &result, sizeof result, NULL);
    flush();
}

/* The samples' outer calls are all the same, as those never return. The loop is in the first
 * function where they differ. */
static stack_trace find_loop(void) {
    const stack_trace *first = &own.samples[0];
    size_t shared = first->count > 0 ? first->count - 1 : 0;
    for (const stack_trace *other = first; other < first + LOOP_SAMPLES; other++) {
        size_t same = 0;
        while (same < shared && same + 1 < other->count &&
               other->addresses[other->count - 1 - same] ==
                   first->addresses[first->count - 1 - same]) {
            same++;
        }
        shared = other->count > 0 ? same : shared;
    }
    stack_trace loop = {0};
    for (const stack_trace *each = first; each < first + LOOP_SAMPLES; each++) {
        if (each->count > shared) {
            loop.addresses[loop.count++] = each->addresses[each->count - 1 - shared];
        }
    }
    return loop;
}

static void on_fault(fault kind, const stack_trace *trace) {
    if (kind == FAULT_OUT_OF_TIME) {
        own.first_sample_bytes = own.sample_count ? own.first_sample_bytes : peak_memory();
        own.samples[own.sample_count++ % LOOP_SAMPLES] = *trace;
        if (own.sample_count < LOOP_SAMPLES || own.is_sending) {
            return;
        }
        /* On a slow machine, time runs out before a leak has filled the memory. */
        kind = peak_memory() > own.first_sample_bytes + LEAK_BYTES ? FAULT_OUT_OF_MEMORY : kind;
    }
    send_result((plugin_result){BP_STOPPED,
                                own.run ? own.run->counts : (bp_counts){0},
                                own.run ? RUN_FAULT : RUN_NOT_LOADED,
                                {"it does not survive being loaded; compile it again"},
                                .fault = kind,
                                .trace = kind == FAULT_OUT_OF_TIME ? find_loop() : *trace});
    _exit(EXIT_SUCCESS);
}

static void receive(void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t got = read(own.input, (char *)data + done, (unsigned)(size - done));
        if (got <= 0) {
            _exit(EXIT_SUCCESS);
        }
        done += (size_t)got;
    }
}

static void answer(const plugin_request *asked, exercise_fn *find_pairs, const world *boxes,
                   arena *memory) {
    const bp_search search = {.size = sizeof search,
                              .on_pairs = asked->wants_pairs ? send_pairs : NULL,
                              .on_check = asked->wants_checks ? send_check : NULL,
                              .budget = asked->budget};
    exercise_run run = {find_pairs,
                        boxes,
                        &asked->options,
                        &search,
                        memory,
                        asked->wants_cells ? send_event : NULL,
                        .narrated = asked->narrated};
    own.run = &run;
    own.file = NULL;
    own.writing_ms = 0;
    const double start = now_ms();
    const bp_status status = run_exercise(&run);
    const double ms = now_ms() - start - own.writing_ms;
    set_limits(0, 0);
    send_result((plugin_result){status, run.counts, run.error, run.error_text, .trace = run.trace,
                                .ms = ms});
    own.run = NULL;
}

_Noreturn void serve_plugin(const char *path) {
    /* The second is its name when it is compiled as C++. */
    static const char *const names[] = {"find_pairs", "_Z10find_pairsP8exercise", NULL};
    prepare_plugin_process(on_fault, &own.input, &own.output);
    (void)setvbuf(stdout, NULL, _IONBF, 0); /* or a crash would lose the last lines */
    exercise_fn *find_pairs = NULL;
    arena memory = {0};
    for (world boxes = {0};; free(boxes.boxes)) {
        plugin_request asked;
        message error = {"out of memory"};
        receive(&asked, sizeof asked);
        const size_t bytes =
            asked.count * (sizeof(bp_box) + (asked.has_filters ? sizeof(bp_filter) : 0));
        boxes = (world){.bounds = asked.bounds, .count = asked.count, .boxes = malloc(bytes + 1)};
        if (!boxes.boxes) {
            _exit(EXIT_FAILURE);
        }
        boxes.filters = asked.has_filters ? (bp_filter *)(boxes.boxes + asked.count) : NULL;
        receive(boxes.boxes, bytes);
        show_plugin_output(!asked.hides_output);
        own.sample_count = 0;
        if (!find_pairs || asked.reloads) {
            set_limits(2, (size_t)1 << 30); /* loading runs the file's own code */
            find_pairs = (exercise_fn *)load_function(path, names, &error);
        }
        set_limits(asked.max_seconds,
                   ((size_t)128 << 20) + 1024 * asked.count +
                       (size_t)128 * asked.options.grid_columns * asked.options.grid_rows);
        if (find_pairs) {
            answer(&asked, find_pairs, &boxes, &memory);
        } else {
            set_limits(0, 0);
            send_result((plugin_result){BP_STOPPED, .error = RUN_NOT_LOADED,
                                        .error_text = format("%.255s", error.text)});
        }
    }
}
