/* Windows has no iconv. This is the part of it that the program uses: to UTF-8, from UTF-16 or from
 * a code page named like CP1251 or windows-1251. */
#ifndef ICONV_H
#define ICONV_H

#include <stddef.h>
#include <stdint.h>

typedef intptr_t iconv_t; /* the code page */

iconv_t iconv_open(const char *to, const char *from);
size_t iconv(iconv_t page, char **from, size_t *from_left, char **to, size_t *room);
int iconv_close(iconv_t page);

#endif
