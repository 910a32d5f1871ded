/* The subcommands. Each returns false with a message if it fails. */
#ifndef SUBCOMMANDS_H
#define SUBCOMMANDS_H

#include "options.h"
#include "watcher.h"

#define NO_GOAL_JUDGED "No goal was judged, as no task is named. Name one with --task."

bool run_demo(const options *given, const thread_pool *pool, message *error);
bool run_pairs(const options *given, message *error);
bool run_compare(const options *given, message *error);
bool run_check(const options *given, message *error);
bool run_mark(const options *given, message *error);
bool run_new(const options *given, message *error);
bool run_try(options *given, const thread_pool *pool, message *error);

/* Puts into `error` why the case at `index` failed, and returns false. */
bool fail_with_diagnosis(const marks *all, size_t index, const diagnosis *why, message *error);

/* Prints whether each case passed. Returns true if all did; otherwise `error` says why the first
 * failing case failed, or why the file could not be marked. */
bool print_submission(FILE *stream, const submission *marked, const char *path, message *error);

#endif
