/* The commands. Each returns false with a message if it fails. */
#ifndef SUBCOMMANDS_H
#define SUBCOMMANDS_H

#include "options.h"

bool run_demo(const options *given, const thread_pool *pool, message *error);
bool run_pairs(const options *given, message *error);
bool run_compare(const options *given, message *error);
bool run_check(const options *given, message *error);

#endif
