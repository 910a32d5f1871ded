#include "node_marker.h"

#include <inttypes.h>
#include <stdlib.h>

/* The limit on steps ends nearly every endless run. These limits are for code that takes no steps,
 * such as a regular expression that backtracks for ever. */
enum { TIME_LIMIT_SECONDS = 30, POLL_MS = 50, MAX_OUTPUT = 1 << 16 };
#define MEMORY_LIMIT "--max-old-space-size=512"

static bool read_output(child_process *node, const plugin *owner, text_buffer *output,
                        message *error) {
    const double deadline = now_ms() + TIME_LIMIT_SECONDS * 1000;
    for (;;) {
        char chunk[4096];
        const long got = child_read(node, chunk, sizeof chunk, POLL_MS);
        if (got == 0) {
            return true;
        }
        if (got > 0 && output->size < MAX_OUTPUT) {
            if (!append_bytes(output, chunk, (size_t)got)) {
                return fail(error, "out of memory");
            }
        }
        if (owner->is_cancelled || now_ms() > deadline) {
            return fail(error, "it was still running after %d seconds", TIME_LIMIT_SECONDS);
        }
    }
}

/* Node.js prints a digit, which is 1 if the task is met, and then the row of the mark sheet. */
static bool take_row(const text_buffer *output, bool has_succeeded, mark_row *row, message *error) {
    const char *text = output->text ? output->text : "";
    if (strstr(text, "JavaScript heap out of memory") && !has_succeeded) {
        return fail(error, "it ran out of memory");
    }
    const bool has_digit = text[0] == '0' || text[0] == '1';
    if (!has_succeeded || !has_digit) {
        return fail(error, "Node.js ended before it had marked it");
    }
    row->is_met = text[0] == '1';
    if (!append_text(&row->text, text + 1)) {
        return fail(error, "out of memory");
    }
    return true;
}

bool mark_under_node(const char *path, const marks *inputs, mark_row *row, message *error) {
    const char *script = getenv(MARKER_VARIABLE);
    if (!script) {
        return fail(error, "%s is JavaScript; use ./run mark for it", printable(path).text);
    }
    const short_string seed = format("%" PRIu64, inputs->seed);
    const char *argv[] = {
        "node", "--no-warnings", MEMORY_LIMIT, script, inputs->task->name, seed.text, path, NULL};
    const bool captures_errors = true;
    child_process *node = child_start(argv, captures_errors);
    if (!node) {
        return fail(error, "cannot start Node.js: %s", errno_text());
    }
    text_buffer output = {0};
    const bool has_ended = read_output(node, inputs->plugin, &output, error);
    const bool has_succeeded = child_finish(node, /*kills=*/!has_ended);
    bool ok = false;
    if (has_ended) {
        ok = take_row(&output, has_succeeded, row, error);
    }
    free(output.text);
    return ok;
}
