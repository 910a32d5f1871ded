/* What the libFuzzer targets share. */
#ifndef FUZZ_H
#define FUZZ_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define insist(condition)                                                                          \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            (void)fprintf(stderr, "failed: %s\n", #condition);                                     \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

/* A message says something, and can do no harm to a terminal. */
static inline void insist_on_clean(const char *text) {
    insist(text[0]);
    for (; *text; text++) {
        insist((unsigned char)*text >= ' ');
    }
}

#endif
