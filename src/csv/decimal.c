#include "decimal.h"

#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* These and whole numbers below 2^53 are exact doubles, so one product or quotient of the two is
 * correctly rounded, as strtod's result would be. */
static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                       1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
enum { MAX_POWER = 22, MAX_DIGITS = 15 };

static double scale(double value, int exponent) {
    return exponent < 0 ? value / powers_of_ten[-exponent] : value * powers_of_ten[exponent];
}

static double nearest_double(int64_t digits, int exponent) {
    return llabs(digits) < INT64_C(1) << 53 && abs(exponent) <= MAX_POWER
               ? scale((double)digits, exponent)
               : strtod(format("%llde%d", (long long)digits, exponent).text, NULL);
}

double round_to_15_digits(double value) {
    const int places = value == 0 ? 0 : MAX_DIGITS - 1 - (int)floor(log10(fabs(value)));
    return abs(places) <= MAX_POWER ? scale(rint(scale(value, places)), -places)
                                    : strtod(format("%.15g", value).text, NULL);
}

double add_decimals(decimal a, decimal b) {
    if (a.is_long || b.is_long) {
        return round_to_15_digits(a.value + b.value);
    }
    decimal *coarser = a.exponent > b.exponent ? &a : &b;
    decimal *finer = a.exponent > b.exponent ? &b : &a;
    while (a.exponent != b.exponent) {
        if (coarser->digits != 0 && llabs(coarser->digits) < INT64_MAX / 20) {
            coarser->digits *= 10;
            coarser->exponent--;
        } else if (finer->digits != 0 && finer->digits % 10 == 0) {
            finer->digits /= 10;
            finer->exponent++;
        } else {
            return a.value + b.value; /* exact, or else of more digits than a double holds */
        }
    }
    return nearest_double(a.digits + b.digits, a.exponent);
}

typedef struct parser {
    const char *at;
    int64_t digits;
    int dropped;  /* digits after the first 15 */
    bool is_long; /* one of those is not 0 */
} parser;

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static int take_digits(parser *self) {
    const char *start = self->at;
    for (; is_digit(*self->at); self->at++) {
        if (self->digits < INT64_C(100000000000000)) {
            self->digits = self->digits * 10 + *self->at - '0';
        } else {
            self->dropped++;
            self->is_long |= *self->at != '0';
        }
    }
    return (int)(self->at - start);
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

static bool take_minus(parser *self) {
    const bool is_typeset = *self->at == '\xE2' && strncmp(self->at, "\xE2\x88\x92", 3) == 0;
    const bool is_minus = is_typeset || *self->at == '-';
    self->at += is_typeset ? 3 : is_minus || *self->at == '+';
    return is_minus;
}

static bool is_three_digits(const char *at) {
    return is_digit(at[0]) && is_digit(at[1]) && is_digit(at[2]) && !is_digit(at[3]);
}

/* A lone point or comma is left to be the decimal mark, and the number is called ambiguous. */
static void take_thousands(parser *self, decimal *number) {
    const char *mark = self->at;
    const bool may_be_decimal = *mark == '.' || *mark == ',';
    const size_t length = may_be_decimal || *mark == '\'' ? 1 : space_length(mark);
    if (length == 0 || !is_three_digits(mark + length)) {
        return;
    }
    if (may_be_decimal && mark[4] != '.' && mark[4] != ',') {
        number->is_ambiguous = mark[4] != 'e' && mark[4] != 'E';
        return;
    }
    while (strncmp(self->at, mark, length) == 0 && is_three_digits(self->at + length)) {
        self->at += length;
        take_digits(self);
    }
    if (may_be_decimal) {
        number->mark = *mark == '.' ? ',' : '.';
    }
}

static bool take_exponent(parser *self, int *exponent) {
    if (*self->at != 'e' && *self->at != 'E') {
        return true;
    }
    self->at++;
    const int sign = take_minus(self) ? -1 : 1;
    uint64_t power;
    const bool ok = read_whole_number(&self->at, 9999, &power);
    *exponent += sign * (int)power;
    return ok;
}

/* The usual number, such as -12.5, is read apart for speed. */
static bool read_plain_decimal(const char *text, decimal *number) {
    const bool is_negative = *text == '-';
    const char *start = text + is_negative;
    const char *at = start;
    uint64_t digits = 0;
    for (; is_digit(*at); at++) {
        digits = digits * 10 + (uint64_t)(*at - '0');
    }
    const ptrdiff_t whole = at - start;
    const bool has_point = *at == '.';
    for (at += has_point; is_digit(*at); at++) {
        digits = digits * 10 + (uint64_t)(*at - '0');
    }
    const ptrdiff_t places = at - start - whole - has_point;
    if (*at || whole == 0 || whole + places > MAX_DIGITS) {
        return false;
    }
    const int64_t sign = 1 - 2 * is_negative;
    *number = (decimal){.value = (double)(int64_t)digits / powers_of_ten[places] * (double)sign,
                        .digits = sign * (int64_t)digits,
                        .exponent = (int)-places,
                        .mark = (char)(has_point * '.'),
                        .is_ambiguous = (places == 3) & (whole <= 3) & (*start != '0')};
    return true;
}

bool read_decimal(const char *text, decimal *number) {
    if (read_plain_decimal(text, number)) {
        return true;
    }
    *number = (decimal){0};
    parser in = {.at = skip_spaces(text)};
    const int sign = 1 - 2 * take_minus(&in);
    const int whole = take_digits(&in);
    if (whole >= 1 && whole <= 3 && in.at[-whole] != '0') {
        take_thousands(&in, number);
    }
    int places = 0;
    if ((*in.at == '.' || *in.at == ',') && (!number->mark || *in.at == number->mark)) {
        number->mark = *in.at++;
        places = take_digits(&in);
    }
    number->exponent = in.dropped - places;
    if (whole + places == 0 || !take_exponent(&in, &number->exponent) || *skip_spaces(in.at) ||
        in.at - text >= MAX_NUMBER_BYTES) {
        return false;
    }
    number->is_long = in.is_long;
    number->digits = sign * in.digits;
    char plain[MAX_NUMBER_BYTES];
    number->value = number->is_long && copy_plain_number(text, number, plain)
                        ? strtod(plain, NULL)
                        : copysign(nearest_double(in.digits, number->exponent), sign);
    return true;
}

size_t copy_plain_number(const char *text, const decimal *number, char plain[MAX_NUMBER_BYTES]) {
    size_t length = 0;
    for (; *text; text++) {
        if (is_digit(*text) || *text == '-' || *text == '+' || *text == 'e' || *text == 'E') {
            plain[length++] = *text;
        } else if (*text == number->mark || *text == '\x92') { /* the end of a typeset minus */
            plain[length++] = *text == number->mark ? '.' : '-';
        }
    }
    plain[length] = '\0';
    return length;
}

bool looks_like_number(const char *text) {
    static const char *const missing[] = {"nan", "inf", "na", "n/a", "null", "none"};
    for (size_t i = 0; i < COUNT_OF(missing); i++) {
        if (strcasecmp(text, missing[i]) == 0) {
            return true;
        }
    }
    const char first = text[strspn(text, "+-.\xE2\x88\x92")];
    return is_digit(first) || (first == '#' && strpbrk(text, "!?/"));
}
