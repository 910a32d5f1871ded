#include "decimal.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* These and whole numbers below 2^53 are exact doubles, so one product or quotient of the two is
 * correctly rounded, as strtod's result would be. */
static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                       1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
enum { EXACT_POWERS = 22, EXACT_DIGITS = 15, MOST_DIGITS = 400 };

typedef struct digits {
    char text[MOST_DIGITS + 16];
    size_t count;
    uint64_t value; /* meaningful up to EXACT_DIGITS */
} digits;

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static size_t take_digits(const char **at, digits *taken) {
    size_t before = taken->count;
    for (; is_digit(**at) && taken->count < MOST_DIGITS; ++*at) {
        taken->text[taken->count++] = **at;
        taken->value = taken->value * 10 + (uint64_t)(**at - '0');
    }
    return taken->count - before;
}

/* The length of the space at `at`, plain, no-break or narrow; or 0. */
static size_t space_length(const char *at) {
    if (*at == ' ' || *at == '\xA0') {
        return 1;
    }
    if (at[0] == '\xC2' && at[1] == '\xA0') {
        return 2;
    }
    return at[0] == '\xE2' && at[1] == '\x80' && at[2] == '\xAF' ? 3 : 0;
}

static const char *skip_spaces(const char *at) {
    for (size_t length; (length = space_length(at)) > 0;) {
        at += length;
    }
    return at;
}

static bool take_sign(const char **at) {
    if (**at == '\xE2' && strncmp(*at, "\xE2\x88\x92", 3) == 0) { /* the typeset minus */
        *at += 3;
        return true;
    }
    bool negative = **at == '-';
    *at += negative || **at == '+';
    return negative;
}

static bool is_group(const char *at) {
    return is_digit(at[0]) && is_digit(at[1]) && is_digit(at[2]) && !is_digit(at[3]);
}

/* Takes the groups of thousands after a short first group. A lone point or comma is left as the
 * decimal mark, and called doubtful. */
static void take_thousands(const char **at, digits *taken, decimal *number) {
    const char *mark = *at;
    bool punctuation = *mark == '.' || *mark == ',';
    size_t length = punctuation || *mark == '\'' ? 1 : space_length(mark);
    if (length == 0 || !is_group(mark + length)) {
        return;
    }
    if (punctuation && mark[4] != '.' && mark[4] != ',') {
        number->doubtful = mark[4] != 'e' && mark[4] != 'E';
        return;
    }
    while (strncmp(*at, mark, length) == 0 && is_group(*at + length)) {
        *at += length;
        take_digits(at, taken);
    }
    if (punctuation) {
        number->mark = *mark == '.' ? ',' : '.';
    }
}

static bool take_exponent(const char **at, long *exponent) {
    if (**at != 'e' && **at != 'E') {
        return true;
    }
    ++*at;
    bool negative = take_sign(at);
    const char *start = *at;
    long power = 0;
    for (; is_digit(**at); ++*at) {
        power = power < 100000 ? power * 10 + (**at - '0') : power;
    }
    *exponent += negative ? -power : power;
    return *at > start;
}

bool read_decimal(const char *text, decimal *number) {
    *number = (decimal){0};
    const char *at = skip_spaces(text);
    bool negative = take_sign(&at);
    digits taken;
    taken.count = 0;
    taken.value = 0;
    size_t whole = take_digits(&at, &taken);
    if (whole >= 1 && whole <= 3 && taken.text[0] != '0') {
        take_thousands(&at, &taken, number);
    }
    long exponent = 0;
    if ((*at == '.' || *at == ',') && (!number->mark || *at == number->mark)) {
        number->mark = *at++;
        exponent = -(long)take_digits(&at, &taken);
    }
    if (taken.count == 0 || !take_exponent(&at, &exponent) || *skip_spaces(at) != '\0') {
        return false;
    }
    if (taken.count <= EXACT_DIGITS && labs(exponent) <= EXACT_POWERS) {
        double power = powers_of_ten[labs(exponent)];
        number->value = exponent < 0 ? (double)taken.value / power : (double)taken.value * power;
    } else {
        (void)snprintf(taken.text + taken.count, 16, "e%d", (int)exponent);
        number->value = strtod(taken.text, NULL);
    }
    number->value = negative ? -number->value : number->value;
    return true;
}

bool starts_like_number(const char *text) {
    return text[0] && strchr("+-.0123456789", text[0]);
}

static bool rounds_to(double sum, float target) {
    float rounded = (float)sum;
    return rounded == target && !signbit(rounded) == !signbit(target);
}

static size_t write_fixed(bool negative, uint64_t scaled, size_t places, char *text) {
    char reversed[LONGEST_DECIMAL];
    size_t length = 0;
    for (size_t place = 0; scaled > 0 || place <= places; place++, scaled /= 10) {
        if (place == places && places > 0) {
            reversed[length++] = '.';
        }
        reversed[length++] = (char)('0' + scaled % 10);
    }
    if (negative) {
        reversed[length++] = '-';
    }
    for (size_t i = 0; i < length; i++) {
        text[i] = reversed[length - 1 - i];
    }
    text[length] = '\0';
    return length;
}

size_t write_decimal(double value, double offset, float target, char text[LONGEST_DECIMAL],
                     double *written) {
    for (size_t places = 0; places <= 12; places++) {
        double scaled = rint(fabs(value) * powers_of_ten[places]);
        *written = copysign(scaled / powers_of_ten[places], value);
        if (scaled < 1e15 && rounds_to(offset + *written, target)) {
            return write_fixed(signbit(value), (uint64_t)scaled, places, text);
        }
    }
    for (int precision = 1; precision <= 17; precision += 8) {
        int length = snprintf(text, LONGEST_DECIMAL, "%.*g", precision, value);
        *written = strtod(text, NULL);
        if (rounds_to(offset + *written, target)) {
            return (size_t)length;
        }
    }
    return 0;
}
