/* A student's compiled exercise, as the method `mine`. */
#ifndef PLUGIN_H
#define PLUGIN_H

#include "watcher.h"

#define PLUGIN_NAME "mine"
#define PLUGIN_KEY "8"

/* Adds its row to the table, so that options can name it. It cannot run until it is loaded. */
const method_info *plugin_register(void);

/* Runs it on a few boxes, to learn which setting it reads and where its source is. It may be wrong,
 * or even crash, so long as it loads. */
bool plugin_load(const char *path, const bp_options *options, message *error);

/* Takes a marked file's library instead. It stays out of the race until it is exact. */
void plugin_use(const submission *marked, const char *file_name);

void plugin_unload(void);

#endif
