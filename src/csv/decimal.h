/* Numbers as people write them, and exact sums of them. No two decimals of at most 15 significant
 * digits round to the same double, so their doubles compare just as the decimals do. */
#ifndef DECIMAL_H
#define DECIMAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_NUMBER_BYTES = 400 };

/* Numbers are kept to 15 digits, except that whole numbers from MIN_16_DIGITS up to MAX_EXACT_WHOLE
 * keep all 16, so that a time in microseconds is exact. The limit is 2^52 because below it a double
 * also holds the halves that come from a centre and a size. */
#define MIN_16_DIGITS 1e15
#define MAX_EXACT_WHOLE 0x1p52

typedef struct decimal {
    double value; /* correctly rounded; infinite if too large */
    int64_t digits;
    int exponent;
    /* True if the number has more significant digits than are kept. If false, the number is exactly
     * digits * 10^exponent. */
    bool is_long;
    char mark;         /* the decimal mark, '.' or ',', or 0 if the text does not show it */
    bool is_ambiguous; /* like 1,234: the mark might instead separate thousands */
} decimal;

/* Reads a number, which may have a sign, a decimal point or comma, and an exponent. It may have
 * thousands marks where they cannot be decimal marks, as in 1,234.5 and 1 234. False for anything
 * else, including NaN, infinity and hexadecimal. */
bool read_decimal(const char *text, decimal *number);

/* Whether the text starts like a number, or is a placeholder for one, such as NaN or #REF!. */
bool looks_like_number(const char *text);

/* Copies a valid number, whose decimal mark is `mark`, in C's notation. Returns the length. */
size_t copy_plain_number(const char *text, char mark, char plain[MAX_NUMBER_BYTES]);

/* Rounds to 15 significant digits, or to a whole number from MIN_16_DIGITS to MAX_EXACT_WHOLE. */
double round_to_15_digits(double value);

/* The double nearest to the exact sum. If either number has `is_long` set, their doubles are added
 * instead, and the sum is rounded to 15 digits. */
double add_decimals(decimal a, decimal b);

/* Converts a double to a decimal. Sets `is_long` if the digits that are kept cannot give it
 * exactly. */
decimal decimal_of(double value);

/* Finds the shortest decimal that rounds to `value` as a float, adds `origin` to it, and returns
 * the sum. */
double float_to_decimal(float value, double origin);

#endif
