/* Which options and files may go together. These rules apply once every argument has been read. */
#ifndef OPTION_RULES_H
#define OPTION_RULES_H

#include "option_table.h"

/* Whether the name is that of a C or JavaScript file. */
bool is_source_name(const char *path);

/* Returns false with a message if the options conflict, or one that is needed is missing. Of the
 * options that the user gave, `scene_option` is one that cannot go with a FILE, and `file_option`
 * is one that needs a FILE. Each is NULL if the user gave no such option. */
bool check_option_rules(const options *parsed, const option_row *scene_option,
                        const option_row *file_option, message *error);

#endif
