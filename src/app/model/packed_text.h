/* Text that is compressed by zlib and written in base64url, so that it can be a part of a link. */
#ifndef PACKED_TEXT_H
#define PACKED_TEXT_H

#include "array.h"

/* Appends the packed text. False when memory runs out. */
bool pack_text(const char *text, size_t length, text_buffer *packed);

typedef enum unpack_result {
    UNPACKED,
    UNPACK_CUT_SHORT,
    UNPACK_DAMAGED,
    UNPACK_TOO_LONG,
    UNPACK_OUT_OF_MEMORY
} unpack_result;

/* Appends the text, unless it has more than `max_length` bytes. Free `text` in any case. */
unpack_result unpack_text(const char *packed, size_t max_length, text_buffer *text);

#endif
