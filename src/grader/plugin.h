/* A student's compiled exercise, as the method `mine`. */
#ifndef PLUGIN_H
#define PLUGIN_H

#include "method.h"

#define PLUGIN_NAME "mine"
#define PLUGIN_KEY "8"

/* Adds its row to the table, so that options can name it. It cannot run until it is loaded. */
const method_info *plugin_register(void);

bool plugin_load(const char *path, message *error);

/* Runs it apart on a few boxes, to learn which setting it reads. A wrong answer passes, but not
 * one that would take the program down. */
bool plugin_probe(const bp_options *options, message *error);

#endif
