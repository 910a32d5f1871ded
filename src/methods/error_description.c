#include "error_description.h"

#include "array.h"
#include "plugin_process.h"

#include <assert.h>

enum { MAX_LINES_NAMED = 4, ADDR2LINE_TIMEOUT_MS = 1000 };

/* A line that is on the stack this many times is taken to be part of an endless recursion. */
enum { RECURSION_REPEATS = MAX_STACK_FRAMES / 8 };

/* Line numbers in the student's file. */
typedef struct line_list {
    int lines[MAX_STACK_FRAMES];
    size_t count;
    bool lacks_addr2line;
} line_list;

/* ---- From addresses to lines ---- */

static void send_address(child_process *addr2line, unsigned long long address) {
    const short_string request = format("%llx\n", address);
    child_write(addr2line, request.text, strlen(request.text));
}

/* addr2line prints "??:0" and a line ending for an address that is in no file. */
static bool ends_with_unknown_address(const text_buffer *answer) {
    const size_t tail = strlen("??:0\r\n");
    return answer->size >= tail && strstr(answer->text + answer->size - tail, "??:0");
}

/* Returns lines such as "mine.c:12", which the caller frees; or NULL. */
static char *run_addr2line(const char *library, const stack_trace *trace) {
    const char *argv[] = {"addr2line", "-i", "-s", "-e", library, NULL};
    const bool captures_errors = true;
    child_process *addr2line = child_start(argv, captures_errors);
    if (!addr2line) {
        return NULL;
    }
    for (size_t i = 0; i < trace->count; i++) {
        send_address(addr2line, trace->addresses[i]);
    }
    /* This address is in no file, so its answer marks the end. */
    send_address(addr2line, INT64_MAX);

    text_buffer answer = {0};
    while (!ends_with_unknown_address(&answer)) {
        char chunk[4096];
        const long got = child_read(addr2line, chunk, sizeof chunk, ADDR2LINE_TIMEOUT_MS);
        if (got <= 0) {
            break;
        }
        append_bytes(&answer, chunk, (size_t)got);
    }
    const bool kills = true;
    child_finish(addr2line, kills);
    return answer.text;
}

/* The number in "mine.c:12". It is 0 if there is none, or if the file is exercise.h. */
static int parse_student_line(const char *location) {
    const char *separator = location + strcspn(location, ":\n");
    if (*separator != ':' || strncmp(location, "exercise.h:", strlen("exercise.h:")) == 0) {
        return 0;
    }
    return (int)strtol(separator + 1, NULL, 10);
}

/* The lines of the run's stack trace, innermost first. */
static line_list find_lines(const exercise_run *run) {
    line_list found = {0};
    if (!run->plugin || run->trace.count == 0) {
        return found;
    }
    char *answer = run_addr2line(run->plugin->path, &run->trace);
    found.lacks_addr2line = answer == NULL;
    const char *location = answer;
    while (location && found.count < MAX_STACK_FRAMES) {
        const int line = parse_student_line(location);
        if (line > 0) {
            found.lines[found.count++] = line;
        }
        const char *newline = strchr(location, '\n');
        location = newline ? newline + 1 : NULL;
    }
    free(answer);
    return found;
}

static int compare_ints(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

/* The first few lines that occur at least `times` times, in ascending order and once each. */
static line_list repeated_lines(line_list all, size_t times) {
    line_list repeated = {0};
    qsort(all.lines, all.count, sizeof *all.lines, compare_ints);
    for (size_t i = 0; i + times <= all.count && repeated.count < MAX_LINES_NAMED; i++) {
        const bool is_first_occurrence = i == 0 || all.lines[i] != all.lines[i - 1];
        const bool occurs_enough = all.lines[i] == all.lines[i + times - 1];
        if (is_first_occurrence && occurs_enough) {
            repeated.lines[repeated.count++] = all.lines[i];
        }
    }
    return repeated;
}

/* ---- Sentences ---- */

/* "line 7", or "lines 7, 9 and 12". */
static short_string format_lines(const line_list *list) {
    assert(list->count > 0);
    if (list->count == 1) {
        return format("line %d", list->lines[0]);
    }
    const size_t last = list->count - 1;
    short_string others = {""};
    for (size_t i = 0; i < last; i++) {
        add_to_list(&others, format("%d", list->lines[i]).text);
    }
    return format("lines %s and %d", others.text, list->lines[last]);
}

static short_string why_index_is_bad(const bad_call *call) {
    /* The value of an int that is read from the guard bytes beside memory from lend. */
    int guard_value;
    memset(&guard_value, GUARD_BYTE, sizeof guard_value);
    if (call->a == guard_value || call->b == guard_value) {
        return format("that number was read from outside the memory that lend gave");
    }
    const bool is_a_valid = call->a >= 0 && call->a < call->box_count;
    if (is_a_valid && call->a == call->b) {
        return format("a box does not collide with itself");
    }
    if (call->box_count <= 0) {
        return format("there are no boxes");
    }
    return format("there are only boxes 0 to %d", call->box_count - 1);
}

static error_description describe_bad_call(const bad_call *call) {
    const char *function = call->kind == EVENT_CHECK ? "check" : "report";
    short_string where = {""};
    if (call->line != 0) {
        where = format(" on line %d", call->line);
    }
    const short_string text = format("%s(ex, %d, %d)%s has a bad index: %s", function, call->a,
                                     call->b, where.text, why_index_is_bad(call).text);
    return (error_description){.text = text, .line = call->line};
}

static error_description describe_overrun(const overrun *loan) {
    if (!loan->is_just_past) {
        return (error_description){
            .text = format("an index into memory from lend is negative, or too large")};
    }
    short_string where = {""};
    if (loan->line != 0) {
        where = format(" on line %d", loan->line);
    }
    const short_string text =
        format("the call of lend%s asked for %s, and the place just past the end was written to",
               where.text, format_count(loan->count, "item", "items").text);
    return (error_description){.text = text, .line = loan->line};
}

/* FAULT_NONE stands for RUN_TOO_MUCH_MEMORY here: see describe_crash. */
static const char *describe_fault(fault kind) {
    static const char *const descriptions[] = {
        [FAULT_NONE] = "it asks for far more memory than the boxes could need",
        [FAULT_BAD_ADDRESS] =
            "it used a null or stray pointer, or an index past the end of an array",
        [FAULT_BAD_DIVISION] = "it divided an integer by zero",
        [FAULT_TRAP] = "it used an index outside an array",
        [FAULT_ABORT] = "it was aborted, as by a failed assert or a bad free",
        [FAULT_EXIT] = "it called exit, and find_pairs must return",
        [FAULT_UNKNOWN] = "its process ended abruptly, as after it overwrote other memory",
        [FAULT_OUT_OF_STACK] = "the stack overflowed",
        [FAULT_OUT_OF_MEMORY] = "it takes ever more memory",
        [FAULT_OUT_OF_TIME] = "it never returns, or is far too slow"};
    return descriptions[kind];
}

/* `kind` is FAULT_NONE for a run that was ended because it asked `lend` for too much. */
static error_description describe_crash(const exercise_run *run, fault kind) {
    const char *cause = describe_fault(kind);
    const line_list stack = find_lines(run);
    if (stack.count == 0) {
        const char *advice = "";
        if (stack.lacks_addr2line) {
            advice = " (install addr2line, from binutils, to learn the line)";
        } else if (run->trace.count > 0) {
            advice = " (compile it with -g to learn the line)";
        }
        return (error_description){.text = format("%s%s", cause, advice)};
    }
    if (kind == FAULT_OUT_OF_TIME) {
        const size_t at_least_once = 1;
        const line_list loop = repeated_lines(stack, at_least_once);
        const short_string text =
            format("%s: it keeps running %s", cause, format_lines(&loop).text);
        return (error_description){.text = text, .line = loop.lines[0]};
    }
    const bool is_out_of_room =
        kind == FAULT_NONE || kind == FAULT_OUT_OF_STACK || kind == FAULT_OUT_OF_MEMORY;
    const line_list recursion = repeated_lines(stack, RECURSION_REPEATS);
    if (is_out_of_room && recursion.count > 0) {
        const short_string text =
            format("%s: the calls on %s go on for ever", cause, format_lines(&recursion).text);
        return (error_description){.text = text, .line = recursion.lines[0], .is_recursion = true};
    }
    short_string caller = {""};
    if (stack.count > 1) {
        caller = format("; that was called from line %d", stack.lines[1]);
    }
    const int line = stack.lines[0];
    return (error_description){.text = format("on line %d, %s%s", line, cause, caller.text),
                               .line = line};
}

error_description describe_error(const exercise_run *run) {
    if (run->error != RUN_OK && run->error_text.text[0]) {
        return (error_description){.text = run->error_text, .line = run->error_line};
    }
    switch (run->error) {
    case RUN_OK:
        return (error_description){0};
    case RUN_BAD_INDEX:
        return describe_bad_call(&run->bad_call);
    case RUN_OVERRUN:
        return describe_overrun(&run->overrun);
    case RUN_TOO_MUCH_MEMORY:
        return describe_crash(run, FAULT_NONE);
    case RUN_FAULT:
        return describe_crash(run, run->fault);
    default:
        return (error_description){.text = run->load_error};
    }
}
