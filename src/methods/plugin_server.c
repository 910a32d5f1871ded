/* The child process that runs a plug-in. */
#include "plugin_process.h"
#include "plugin_protocol.h"

#include <time.h>
#include <unistd.h>

/* The stack of an endless loop is sampled this many times, to tell the loop's own lines from those
 * of the functions that it calls. */
enum { LOOP_SAMPLES = 6 };
enum { STEPS_BETWEEN_SAMPLES = 10007 }; /* a prime, so that samples fall on different lines */
/* If peak memory grows by more than this during the sampling, the fault is reported as running out
 * of memory instead of time. */
enum { LEAK_BYTES = 256 << 10 };

/* Loading a plug-in runs some of its code, so that has limits too. */
enum { LOAD_SECONDS = 2, LOAD_BYTES = 1 << 30 };

/* The limit on a run's memory. */
enum { BASE_BYTES = 128 << 20, BYTES_PER_BOX = 1024, BYTES_PER_CELL = 128 };

/* This is global because on_fault, which a signal handler calls, needs it. */
static struct {
    int input, output;
    char buffer[PLUGIN_BUFFER_BYTES];
    size_t size;
    double writing_ms; /* spent in flush, and taken off the plug-in's time */
    volatile bool is_sending;
    const char *file; /* the name in the last RECORD_FILE */
    exercise_run *run;
    step_counter *counter; /* NULL if the plug-in has none */
    stack_trace samples[LOOP_SAMPLES];
    size_t sample_count;
    size_t first_sample_bytes;
} server;

static void remove_limits(void) {
    set_limits(/*cpu_seconds=*/0, /*bytes=*/0);
}

static void flush(void) {
    const double start = now_ms();
    for (size_t done = 0; done < server.size;) {
        const ssize_t written =
            write(server.output, server.buffer + done, (unsigned)(server.size - done));
        if (written <= 0) {
            end_plugin_process();
        }
        done += (size_t)written;
    }
    server.size = 0;
    server.writing_ms += now_ms() - start;
}

/* Adds a record to the output buffer: `data`, and then `text` unless that is NULL. Always returns
 * true, so that a callback can end with `return send(...)`. */
static bool send(record_kind kind, const void *data, size_t size, const char *text) {
    const size_t text_size = text ? strnlen(text, sizeof(short_string) - 1) : 0;
    const record_header header = {kind, (uint32_t)(size + text_size)};
    server.is_sending = true;
    if (server.size + sizeof header + header.size > sizeof server.buffer) {
        flush();
    }
    char *to = server.buffer + server.size;
    memcpy(to, &header, sizeof header);
    memcpy(to + sizeof header, data, size);
    if (text) {
        memcpy(to + sizeof header + size, text, text_size);
    }
    server.size += sizeof header + header.size;
    server.is_sending = false;
    return true;
}

static bool send_pairs(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    (void)user;
    (void)worker;
    return send(RECORD_PAIRS, pairs, count * sizeof *pairs, NULL);
}

static bool send_check(void *user, uint32_t a, uint32_t b, bp_outcome outcome) {
    (void)user;
    const traced_check check = {a, b, outcome};
    return send(RECORD_CHECK, &check, sizeof check, NULL);
}

static bool send_event(void *user, const exercise_event *event) {
    (void)user;
    if (event->file && event->file != server.file) {
        server.file = event->file;
        send(RECORD_FILE, "", 0, event->file); /* this record has no data, only text */
    }
    return send(RECORD_EVENT, event, sizeof *event, event->text);
}

static void send_result(plugin_result result) {
    const setting_info *setting_read = server.run ? server.run->setting_read : NULL;
    for (size_t i = 0; i < COUNT_OF(plugin_settings); i++) {
        if (plugin_settings[i] == setting_read) {
            result.setting_read = i;
        }
    }
    if (server.run) {
        result.settings_read = server.run->settings_read;
    }
    if (server.run && server.counter) {
        result.steps = server.counter->steps;
    }
    result.peak_bytes = peak_memory();
    send(RECORD_END, &result, sizeof result, NULL);
    flush();
}

/* Depth 0 is the outermost call. */
static uint64_t address_at_depth(const stack_trace *trace, size_t depth) {
    return trace->addresses[trace->count - 1 - depth];
}

/* How many outer calls two stacks have in common, not counting the innermost call of either. */
static size_t count_shared_calls(const stack_trace *a, const stack_trace *b) {
    size_t depth = 0;
    while (depth + 1 < a->count && depth + 1 < b->count &&
           address_at_depth(a, depth) == address_at_depth(b, depth)) {
        depth++;
    }
    return depth;
}

/* Finds the function that holds an endless loop. The calls that lead to it never return, so they
 * are the same in every sample. The loop is therefore in the outermost function in which the
 * samples differ. Returns each sample's address in that function. */
static stack_trace find_loop(void) {
    const stack_trace *first = &server.samples[0];
    size_t loop_depth = first->count > 0 ? first->count - 1 : 0;
    for (size_t i = 1; i < LOOP_SAMPLES; i++) {
        const stack_trace *sample = &server.samples[i];
        const size_t shared = count_shared_calls(first, sample);
        if (sample->count > 0 && shared < loop_depth) {
            loop_depth = shared;
        }
    }
    stack_trace loop = {0};
    for (size_t i = 0; i < LOOP_SAMPLES; i++) {
        const stack_trace *sample = &server.samples[i];
        if (sample->count > loop_depth) {
            loop.addresses[loop.count++] = address_at_depth(sample, loop_depth);
        }
    }
    return loop;
}

/* Sends the fault to the parent and ends the process. For FAULT_OUT_OF_TIME, the first few calls
 * only record the stack and return, to collect the samples for find_loop. */
static void on_fault(fault kind, const stack_trace *trace) {
    if (kind == FAULT_OUT_OF_TIME) {
        if (server.sample_count == 0) {
            server.first_sample_bytes = peak_memory();
        }
        server.samples[server.sample_count % LOOP_SAMPLES] = *trace;
        server.sample_count++;
        if (server.sample_count < LOOP_SAMPLES || server.is_sending) {
            return;
        }
        /* On a slow machine, time runs out before a leak has filled the memory. */
        if (peak_memory() > server.first_sample_bytes + LEAK_BYTES) {
            kind = FAULT_OUT_OF_MEMORY;
        }
    }
    plugin_result result = {.status = BP_STOPPED, .fault = kind};
    result.trace = kind == FAULT_OUT_OF_TIME ? find_loop() : *trace;
    if (server.run) {
        const bool has_overrun = find_overrun(server.run->memory, &result.overrun);
        result.error = has_overrun ? RUN_OVERRUN : RUN_FAULT;
        result.counts = server.run->counts;
    } else {
        result.error = RUN_NOT_LOADED;
        result.load_error = (short_string){"it does not survive being loaded; compile it again"};
    }
    send_result(result);
    end_plugin_process();
}

static void on_step_limit(void) {
    stack_trace trace;
    trace_stack(&trace);
    server.counter->limit += STEPS_BETWEEN_SAMPLES;
    on_fault(FAULT_OUT_OF_TIME, &trace);
}

static step_counter *find_step_counter(void) {
    typedef step_counter *counter_fn(void);
    counter_fn *counter_of = (counter_fn *)loaded_function("broadphase_step_counter");
    return counter_of ? counter_of() : NULL;
}

static void receive(void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t got = read(server.input, (char *)data + done, (unsigned)(size - done));
        if (got <= 0) {
            end_plugin_process();
        }
        done += (size_t)got;
    }
}

static void serve_request(const plugin_request *request, exercise_fn *find_pairs,
                          const world *boxes, arena *memory) {
    const bp_search search = {.size = sizeof search,
                              .on_pairs = request->wants_pairs ? send_pairs : NULL,
                              .on_check = request->wants_checks ? send_check : NULL,
                              .budget = request->budget};
    exercise_run run = {.find_pairs = find_pairs,
                        .boxes = boxes,
                        .options = &request->options,
                        .search = &search,
                        .memory = memory,
                        .answered = request->answered,
                        .on_event = request->wants_cells ? send_event : NULL,
                        .narrated = request->narrated,
                        .guards_loans = request->guards_loans};
    server.run = &run;
    server.file = NULL;
    server.writing_ms = 0;
    const clock_t cpu_start = clock();
    const double start = now_ms();
    const bp_status status = run_exercise(&run);
    const double ms = now_ms() - start - server.writing_ms;
    const double cpu_ms = (double)(clock() - cpu_start) * 1000 / CLOCKS_PER_SEC;
    remove_limits();
    send_result((plugin_result){.status = status,
                                .counts = run.counts,
                                .error = run.error,
                                .bad_call = run.bad_call,
                                .overrun = run.overrun,
                                .trace = run.trace,
                                .ms = ms,
                                .cpu_ms = cpu_ms});
    server.run = NULL;
}

/* The boxes and their filters are one allocation, so the caller frees just `boxes`. */
static world receive_boxes(const plugin_request *request) {
    size_t bytes = request->count * sizeof(bp_box);
    if (request->has_filters) {
        bytes += request->count * sizeof(bp_filter);
    }
    /* One byte is added, since malloc may return NULL for a size of 0. */
    world boxes = {.bounds = request->bounds, .count = request->count, .boxes = malloc(bytes + 1)};
    if (!boxes.boxes) {
        end_plugin_process();
    }
    if (request->has_filters) {
        boxes.filters = (bp_filter *)(boxes.boxes + request->count);
    }
    receive(boxes.boxes, bytes);
    return boxes;
}

static size_t bytes_allowed(const plugin_request *request) {
    const size_t cells = (size_t)request->options.grid_columns * request->options.grid_rows;
    return BASE_BYTES + BYTES_PER_BOX * request->count + BYTES_PER_CELL * cells;
}

static void start_limits(const plugin_request *request) {
    double seconds = request->max_seconds;
    if (server.counter) {
        *server.counter = (step_counter){.limit = UINT64_MAX, .on_limit = on_step_limit};
        if (request->max_steps > 0) {
            server.counter->limit = request->max_steps;
            seconds *= BACKSTOP_FACTOR;
        }
    }
    set_limits(seconds, bytes_allowed(request));
}

_Noreturn void serve_plugin(const char *path) {
    /* The second name is the symbol for find_pairs when it is compiled as C++. */
    static const char *const names[] = {"find_pairs", "_Z10find_pairsP8exercise", NULL};
    prepare_plugin_process(on_fault, &server.input, &server.output);
    (void)setvbuf(stdout, NULL, _IONBF, 0); /* a crash would lose buffered output */
    exercise_fn *find_pairs = NULL;
    arena memory = {0};
    for (;;) {
        plugin_request request;
        receive(&request, sizeof request);
        const world boxes = receive_boxes(&request);
        show_plugin_output(!request.hides_output);
        server.sample_count = 0;
        message error = {"out of memory"};
        if (!find_pairs || request.reloads) {
            set_limits(LOAD_SECONDS, LOAD_BYTES);
            find_pairs = (exercise_fn *)load_function(path, names, &error);
        }
        if (find_pairs) {
            server.counter = find_step_counter();
            start_limits(&request);
            serve_request(&request, find_pairs, &boxes, &memory);
        } else {
            remove_limits();
            send_result((plugin_result){.status = BP_STOPPED,
                                        .error = RUN_NOT_LOADED,
                                        .load_error = format("%.255s", error.text)});
        }
        free(boxes.boxes);
    }
}
