/* What mark/main.ts calls under Node.js, in place of main. */
#include "mark_sheet.h"

#include <emscripten.h>
#include <stdlib.h>

/* Prints the row of the file's marks, and returns whether the file meets the task. Frees `source`.
 */
EMSCRIPTEN_KEEPALIVE bool web_mark_file(const char *task_name, const char *seed, const char *path,
                                        char *source) {
    plugin checked = {.hides_output = true};
    compiler tools = {0};
    submission marked = {.marks = {.plugin = &checked,
                                   .task = task_named(task_name),
                                   .seed = strtoull(seed, NULL, 10)}};
    marked.source = source;
    mark_submission(&marked, &tools);
    explain_submission(&marked);
    write_mark_row(stdout, path, &marked);
    const bool is_met = meets_task(&marked);
    submission_clear(&marked);
    return is_met;
}
