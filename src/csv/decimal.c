#include "decimal.h"

#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* These powers of ten, and whole numbers below 2^53, are exact as doubles. So the product or
 * quotient of one of each is correctly rounded, as strtod's result would be. */
static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                       1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
enum { MAX_POWER = 22, MAX_DIGITS = 15 };

static double times_power_of_ten(double value, int exponent) {
    return exponent < 0 ? value / powers_of_ten[-exponent] : value * powers_of_ten[exponent];
}

static double nearest_double(int64_t digits, int exponent) {
    if (llabs(digits) < INT64_C(1) << 53 && abs(exponent) <= MAX_POWER) {
        return times_power_of_ten((double)digits, exponent);
    }
    return strtod(format("%llde%d", (long long)digits, exponent).text, NULL);
}

static bool keeps_16_digits(double value) {
    return fabs(value) >= MIN_16_DIGITS && fabs(value) < MAX_EXACT_WHOLE;
}

/* If `number` is a whole number from MIN_16_DIGITS up to MAX_EXACT_WHOLE, stores all 16 of its
 * digits and clears `is_long`. */
static void keep_16th_digit(decimal *number) {
    if (number->is_long && keeps_16_digits(number->value) && number->value == rint(number->value)) {
        number->digits = (int64_t)number->value;
        number->exponent = 0;
        number->is_long = false;
    }
}

double round_to_15_digits(double value) {
    if (keeps_16_digits(value)) {
        return rint(value);
    }
    if (value == 0) {
        return value;
    }
    const int places = MAX_DIGITS - 1 - (int)floor(log10(fabs(value)));
    if (abs(places) > MAX_POWER) {
        return strtod(format("%.15g", value).text, NULL);
    }
    return times_power_of_ten(rint(times_power_of_ten(value, places)), -places);
}

double add_decimals(decimal a, decimal b) {
    if (a.is_long || b.is_long) {
        return round_to_15_digits(a.value + b.value);
    }
    /* Bring the two to the same exponent. The limit on the digits leaves room to multiply by 10 and
     * then add. */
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
            return a.value + b.value; /* one is 0, or the sum has more digits than a double holds */
        }
    }
    return nearest_double(a.digits + b.digits, a.exponent);
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* The length in bytes of the space at `at`, or 0 if there is none. Besides ' ', it may be a
 * no-break space (A0 in a code page, C2 A0 in UTF-8) or a narrow one (E2 80 AF). */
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
    while (space_length(at) > 0) {
        at += space_length(at);
    }
    return at;
}

/* Returns 1 or -1, and advances past any sign. E2 88 92 is the Unicode minus sign. */
static int take_sign(const char **at) {
    const char *sign = *at;
    if (*sign == '-') {
        *at = sign + 1;
        return -1;
    }
    if (*sign == '\xE2' && strncmp(sign, "\xE2\x88\x92", 3) == 0) {
        *at = sign + 3;
        return -1;
    }
    if (*sign == '+') {
        *at = sign + 1;
    }
    return 1;
}

/* take_digits, take_fraction and take_thousands each add what they read to `number`, and return
 * where they stopped. Digits after the 15th significant one are not stored. Each such digit raises
 * the exponent by one and, unless the digit is 0, sets `is_long`. */
static const char *take_digits(const char *at, decimal *number) {
    for (; is_digit(*at) && number->digits < INT64_C(100000000000000); at++) {
        number->digits = number->digits * 10 + (*at - '0');
    }
    for (; is_digit(*at); at++) {
        number->exponent++;
        if (*at != '0') {
            number->is_long = true;
        }
    }
    return at;
}

static const char *take_fraction(const char *at, decimal *number) {
    if ((*at != '.' && *at != ',') || (number->mark && *at != number->mark)) {
        return at;
    }
    const char *end = take_digits(at + 1, number);
    number->mark = *at;
    number->exponent -= (int)(end - at - 1);
    return end;
}

/* Reads the remaining groups of three digits. `mark` points to the first thousands mark. If that is
 * a point or a comma, take_fraction has already read the three digits after it as a fraction, so
 * that is undone first. */
static const char *take_thousands(const char *mark, const char *at, decimal *number) {
    if (number->mark) {
        number->mark = *mark == '.' ? ',' : '.';
        number->exponent += 3;
        number->is_ambiguous = false;
    }
    const size_t length = strchr(".,'", *mark) ? 1 : space_length(mark);
    while (length > 0 && strncmp(at, mark, length) == 0 && strspn(at + length, "0123456789") == 3) {
        at = take_digits(at + length, number);
    }
    return at;
}

/* A fast path for the usual number, such as -12.5. */
static bool read_plain_decimal(const char *text, decimal *number) {
    const bool is_negative = *text == '-';
    const char *start = is_negative ? text + 1 : text;
    const char *at = start;
    uint64_t digits = 0;
    for (; is_digit(*at); at++) {
        digits = digits * 10 + (uint64_t)(*at - '0');
    }
    const ptrdiff_t whole = at - start;
    char mark = 0;
    if (*at == '.') {
        mark = '.';
        at++;
    }
    const char *fraction = at;
    for (; is_digit(*at); at++) {
        digits = digits * 10 + (uint64_t)(*at - '0');
    }
    const ptrdiff_t places = at - fraction;
    if (*at || whole == 0 || whole + places > MAX_DIGITS) {
        return false;
    }
    const int64_t sign = is_negative ? -1 : 1;
    *number = (decimal){.value = (double)(int64_t)digits / powers_of_ten[places] * (double)sign,
                        .digits = sign * (int64_t)digits,
                        .exponent = (int)-places,
                        .mark = mark,
                        .is_ambiguous = places == 3 && whole <= 3 && *start != '0'};
    return true;
}

/* Reads the part before any exponent. Returns its end, or NULL if it has no digit. */
static const char *take_mantissa(const char *start, decimal *number) {
    const char *mark = take_digits(start, number);
    const char *end = take_fraction(mark, number);
    const ptrdiff_t mark_length = number->mark ? 1 : 0;
    if (end - start == mark_length) {
        return NULL;
    }
    const bool may_have_thousands = mark > start && mark - start <= 3 && *start != '0';
    if (!may_have_thousands) {
        return end;
    }
    number->is_ambiguous = end - mark == 4;                         /* a mark and three digits */
    const bool stopped_at_other_mark = end == mark && *end != '\0'; /* as in 1 234 */
    const bool has_second_mark = number->is_ambiguous && (*end == '.' || *end == ','); /* 1,234.5 */
    if (stopped_at_other_mark || has_second_mark) {
        end = take_thousands(mark, end, number);
        end = take_fraction(end, number);
    }
    return end;
}

/* Reads any exponent, such as e-5. Returns its end, or NULL if it is not valid. */
static const char *take_exponent(const char *at, decimal *number) {
    if (*at != 'e' && *at != 'E') {
        return at;
    }
    at++;
    const int sign = take_sign(&at);
    uint64_t power;
    if (!read_whole_number(&at, 9999, &power)) {
        return NULL;
    }
    number->exponent += sign * (int)power;
    number->is_ambiguous = false;
    return at;
}

bool read_decimal(const char *text, decimal *number) {
    if (read_plain_decimal(text, number)) {
        return true;
    }
    decimal read = {0};
    const char *start = skip_spaces(text);
    const int sign = take_sign(&start);
    const char *end = take_mantissa(start, &read);
    if (!end) {
        return false;
    }
    end = take_exponent(end, &read);
    if (!end || *skip_spaces(end) || end - text >= MAX_NUMBER_BYTES) {
        return false;
    }
    if (read.is_long) {
        char plain[MAX_NUMBER_BYTES];
        copy_plain_number(text, read.mark, plain);
        read.value = strtod(plain, NULL);
    } else {
        read.value = sign * nearest_double(read.digits, read.exponent);
    }
    read.digits *= sign;
    keep_16th_digit(&read);
    *number = read;
    return true;
}

size_t copy_plain_number(const char *text, char mark, char plain[MAX_NUMBER_BYTES]) {
    size_t length = 0;
    for (; *text; text++) {
        if (is_digit(*text) || *text == '-' || *text == '+' || *text == 'e' || *text == 'E') {
            plain[length] = *text;
        } else if (*text == mark) {
            plain[length] = '.';
        } else if (*text == '\x92') { /* the last byte of a typeset minus */
            plain[length] = '-';
        } else {
            continue;
        }
        length++;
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

/* The decimal with the fewest places that rounds to `value`, as a double or as a float. False if
 * it needs an exponent, or more than 15 digits. */
static bool find_places(double value, bool as_float, decimal *found) {
    double power = 1;
    for (int places = 0; places <= MAX_POWER && fabs(value) * power < 1e15; places++) {
        const double digits = rint(value * power);
        *found = (decimal){.value = digits / power, .digits = (int64_t)digits, .exponent = -places};
        if (found->value == value || (as_float && (float)found->value == (float)value)) {
            return true;
        }
        power *= 10;
    }
    return false;
}

decimal decimal_of(double value) {
    decimal found = {0};
    if (!find_places(value, /*as_float=*/false, &found)) {
        read_decimal(format("%.14e", value).text, &found);
        found.is_long = found.value != value;
        found.value = value;
        keep_16th_digit(&found);
    }
    return found;
}

static decimal shortest_decimal(float value) {
    decimal found = {0};
    if (find_places(value, /*as_float=*/true, &found)) {
        return found;
    }
    for (int places = 0;; places++) {
        const short_string text = format("%.*e", places, value);
        if (read_decimal(text.text, &found) && (float)found.value == value) {
            return found;
        }
    }
}

double float_to_decimal(float value, double origin) {
    const decimal shortest = shortest_decimal(value);
    if (origin == 0) {
        return shortest.value;
    }
    return round_to_15_digits(add_decimals(shortest, decimal_of(origin)));
}
