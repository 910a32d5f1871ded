/* A class's marks as CSV, with a row for each file. */
#ifndef MARK_SHEET_H
#define MARK_SHEET_H

#include "submission.h"

void write_mark_header(FILE *stream);

/* The submission must have a task. */
void write_mark_row(FILE *stream, const char *path, const submission *marked);

bool meets_task(const submission *marked);

/* For a file that was not marked: "does not compile, on line 12: expected ';'". */
message describe_unmarked(const submission *self);

#endif
