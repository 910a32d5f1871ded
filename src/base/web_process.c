/* A web page has no signals, and cannot start a process or load a plug-in. Its files are those of
 * posix_files.c, which emscripten keeps in memory. */
#include "os.h"

#include <errno.h>
#include <stdlib.h>

const bool is_web_page = true;
const char default_compiler[] = "";
const char plugin_link_flags[] = "";

void prepare_process(void) {
}

void catch_stop_signals(bool on) {
    (void)on;
}

uint32_t core_count(void) {
    return 1;
}

bool stop_requested(void) {
    return false;
}

child_process *child_start(const char *const *argv, bool captures_errors) {
    (void)argv;
    (void)captures_errors;
    errno = ENOSYS;
    return NULL;
}

/* child_start always fails here, so the functions below that abort are never called. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
// clang-format off
// NOLINTBEGIN(misc-unused-parameters)
bool child_write(child_process *self, const void *data, size_t size) { abort(); }
long child_read(child_process *self, void *data, size_t size, int timeout_ms) { abort(); }
bool child_finish(child_process *self, bool kills) { abort(); }
any_function *load_function(const char *path, const char *const *names, message *error) { abort(); }
void prepare_plugin_process(fault_fn *on_fault, int *input, int *output) { abort(); }
any_function *loaded_function(const char *name) { abort(); }
void end_plugin_process(void) { abort(); }
void show_plugin_output(bool is_shown) { abort(); }
void set_limits(double cpu_seconds, size_t bytes) { abort(); }
size_t peak_memory(void) { abort(); }
// NOLINTEND(misc-unused-parameters)
// clang-format on

void trace_stack(stack_trace *trace) {
    trace->count = 0;
}
