/* A student's compiled exercise, as the method `mine`. */
#ifndef PLUGIN_H
#define PLUGIN_H

#include "watcher.h"

#define PLUGIN_NAME "mine"
#define PLUGIN_KEY "8"

/* Adds `mine` to the table of methods, so that options can name it. It cannot run until it is
 * loaded. */
const method_info *plugin_register(void);

/* Loads the compiled plug-in at `path` as `mine`. It is run once on a few boxes, to learn which
 * setting it reads and where its source is. A plug-in that finds wrong pairs, or even crashes, is
 * still accepted so long as it loads. */
bool plugin_load(const char *path, const bp_options *options, message *error);

/* Installs a marked file's library as the method `mine`. The method stays out of the race until it
 * is exact. */
void plugin_use(const submission *marked, const char *file_name);

void plugin_unload(void);

#endif
