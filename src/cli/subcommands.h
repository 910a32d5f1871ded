/* The commands. Each returns false with a message if it fails. */
#ifndef SUBCOMMANDS_H
#define SUBCOMMANDS_H

#include "options.h"

bool run_demo(const options *given, const host *on, message *error);
bool run_pairs(const options *given, const host *on, message *error);
bool run_compare(const options *given, const host *on, message *error);
bool run_check(const options *given, const host *on, message *error);

#endif
