/* Formats that people take for box files. */
#ifndef FOREIGN_H
#define FOREIGN_H

/* "XML", "JSON" or NULL, from the start of a file. A table's title may look like either, so ask
 * only about a file that has no header and could not be read. */
const char *foreign_format(const char *opening);

#endif
