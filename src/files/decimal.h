/* Numbers as people write them, and as they are written to be read back exactly. */
#ifndef DECIMAL_H
#define DECIMAL_H

#include <stdbool.h>
#include <stddef.h>

typedef struct decimal {
    double value;  /* correctly rounded; infinite if too large for a double */
    char mark;     /* the decimal mark, '.' or ',', or 0 if there is no sign of one */
    bool doubtful; /* like 1,234: the mark might instead separate thousands */
} decimal;

/* Takes a sign, either decimal mark, an exponent, and thousands marks that can be nothing else,
 * as in 1,234.5 and 1 234. False for anything else, including NaN, infinity and hexadecimal. */
bool read_decimal(const char *text, decimal *number);

bool starts_like_number(const char *text);

enum { LONGEST_DECIMAL = 32 };

/* Writes a short decimal near `value`, such that `offset` plus the decimal, added as doubles,
 * rounds to exactly `target`. Returns the length and sets *written to the decimal's value, or
 * returns 0 if there is no such decimal. */
size_t write_decimal(double value, double offset, float target, char text[LONGEST_DECIMAL],
                     double *written);

#endif
