/* cmocka, with the headers that it needs before it. */
#ifndef TESTING_H
#define TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "text.h"
#undef fail /* cmocka has its own */

#include <cmocka.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TEST(name) static void name(__attribute__((unused)) void **unused)

/* Unlike cmocka's own assertions, this one is known to end the test. */
#define require(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg(__VA_ARGS__);                                                                 \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

#define assert_contains(text, part)                                                                \
    require(strstr(text, part), "\"%s\" is not in \"%s\"", part, text)

static inline void *allocate(size_t count, size_t size) {
    void *block = calloc(count + 1, size);
    require(block, "out of memory");
    return block;
}

static inline FILE *stream_of(const char *bytes, size_t length) {
    FILE *stream = tmpfile();
    require(stream && fwrite(bytes, 1, length, stream) == length, "no temporary file");
    rewind(stream);
    return stream;
}

/* What was written to such a stream, malloc'd. Closes it. */
static inline char *text_of(FILE *stream) {
    const size_t length = (size_t)ftell(stream);
    char *text = allocate(length, 1);
    rewind(stream);
    require(fread(text, 1, length, stream) == length && fclose(stream) == 0, "cannot read it back");
    return text;
}

#endif
