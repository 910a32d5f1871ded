/* The parts of a message that name an option. In the window, where no option can be given, they are
 * empty, so the rest of the message must say what to change in the file. */
#ifndef REMEDIES_H
#define REMEDIES_H

#include "box_file.h"

/* `text` on the command line, and "" in the window. */
const char *on_command_line(const read_options *options, const char *text);

/* ", or add --ignore TITLE" on the command line, and "" in the window. */
short_string or_ignore(const read_options *options, const char *title);

/* Returns `title` with the quotes that a shell needs to take it as one argument. Pass the title
 * through printable() first. */
short_string as_argument(const char *title);

#endif
