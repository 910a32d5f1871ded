#include "text.h"

#include <assert.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void set_message(message *to, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(to->text, sizeof to->text, format, arguments);
    va_end(arguments);
}

short_string format(const char *format, ...) {
    short_string result;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

short_string format_number(uint64_t number) {
    if (number < 1000) {
        return format("%" PRIu64, number);
    }
    return format("%s,%03" PRIu64, format_number(number / 1000).text, number % 1000);
}

/* Formats a value to three significant digits. Each limit, here and in the next two functions, is
 * where rounding would add a fourth digit: 9.995 would print as 10.00. */
static short_string three_digits(double value, const char *unit) {
    int decimals = 0;
    if (value < 9.995) {
        decimals = 2;
    } else if (value < 99.95) {
        decimals = 1;
    }
    return format("%.*f%s", decimals, value, unit);
}

short_string format_duration(double milliseconds) {
    if (milliseconds < 0.0009995) {
        return format("%.0f ns", milliseconds * 1e6);
    }
    if (milliseconds < 0.9995) {
        return three_digits(milliseconds * 1000, " µs");
    }
    if (milliseconds < 999.5) {
        return three_digits(milliseconds, " ms");
    }
    return three_digits(milliseconds / 1000, " s");
}

short_string format_bytes(uint64_t bytes) {
    double size = (double)bytes;
    if (size < 999.5e3) {
        return three_digits(size / 1e3, " kB");
    }
    if (size < 999.5e6) {
        return three_digits(size / 1e6, " MB");
    }
    return three_digits(size / 1e9, " GB");
}

short_string format_percent(double fraction) {
    double percent = fraction * 100;
    if (percent > 0 && percent < 0.0001) {
        return format("<0.0001%%");
    }
    if (percent > 0 && percent < 0.995) {
        return format("%.2g%%", percent);
    }
    if (percent > 0 && percent < 9.95) {
        return format("%.1f%%", percent);
    }
    return format("%.0f%%", percent);
}

short_string format_count(uint64_t number, const char *one, const char *many) {
    return format("%s %s", format_number(number).text, number == 1 ? one : many);
}

void add_to_list(short_string *list, const char *word) {
    *list = format("%s%s%s", list->text, list->text[0] ? ", " : "", word);
}

/* Whether this byte continues a UTF-8 character, and so cannot start one. */
static bool is_continuation(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* The length of the UTF-8 character that starts with this byte, or 0 if none can. */
static size_t utf8_length(unsigned char first) {
    if (first < 0x80) {
        return 1;
    }
    if (first < 0xC0) {
        return 0;
    }
    if (first < 0xE0) {
        return 2;
    }
    return first < 0xF0 ? 3 : 4;
}

/* The length of the UTF-8 character at `text`, or 0 if there is no valid one. */
static size_t read_utf8(const char *text, uint32_t *code) {
    static const uint32_t min_code_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
    *code = (unsigned char)text[0];
    const size_t length = utf8_length((unsigned char)text[0]);
    if (length <= 1) {
        return length;
    }
    *code &= 0xFFU >> length;
    for (size_t i = 1; i < length; i++) {
        if (!is_continuation(text[i])) {
            return 0;
        }
        *code = (*code << 6) | ((unsigned char)text[i] & 0x3FU);
    }
    const bool is_overlong = *code < min_code_of_length[length];
    const bool is_surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    if (is_overlong || is_surrogate || *code > 0x10FFFF) {
        return 0;
    }
    return length;
}

/* Writes a character as it is, or as \xNN, and advances past it. Returns the bytes written. */
static size_t write_printable(char *to, const char **text) {
    enum { ROOM = sizeof "\\xNN" };
    const char *start = *text;
    uint32_t code;
    const bool is_plain = read_utf8(start, &code) > 0 && control_length(start) == 0;
    decode_character(text); /* called only to advance past the character */
    const int bytes = (int)(*text - start);
    if (is_plain) {
        return (size_t)snprintf(to, ROOM, "%.*s", bytes, start);
    }
    /* A control character's last byte equals its code, as in C2 85 for U+0085. */
    return (size_t)snprintf(to, ROOM, "\\x%02X", (unsigned char)start[bytes - 1]);
}

uint32_t decode_character(const char **text) {
    uint32_t code;
    const size_t length = read_utf8(*text, &code);
    if (length == 0) {
        *text += 1;
        return '?';
    }
    *text += length;
    return code;
}

bool ends_with(const char *text, const char *ending) {
    const size_t length = strlen(text);
    return length >= strlen(ending) && strcmp(text + length - strlen(ending), ending) == 0;
}

int text_length(const char *text) {
    int length = 0;
    while (*text) {
        decode_character(&text);
        length++;
    }
    return length;
}

size_t control_length(const char *text) {
    uint32_t code;
    const size_t length = read_utf8(text, &code);
    const bool is_control = code < 0x20 || (code >= 0x7F && code < 0xA0);
    return is_control ? length : 0;
}

short_string printable(const char *text) {
    /* A long text keeps about HEAD bytes of output from its start, and its last TAIL bytes of
     * input. Escaping can make that tail up to 4 times as long. */
    enum { HEAD = 80, TAIL = 40 };
    short_string result;
    size_t length = 0;
    const char *end = text + strlen(text);
    while (text < end && length < HEAD) {
        length += write_printable(result.text + length, &text);
    }
    if (end - text > TAIL) {
        length += (size_t)snprintf(result.text + length, sizeof "...", "...");
        text = end - TAIL;
        while (is_continuation(*text)) {
            text++;
        }
    }
    while (text < end) {
        length += write_printable(result.text + length, &text);
    }
    assert(length < sizeof result.text);
    result.text[length] = '\0';
    return result;
}

bool read_whole_number(const char **text, uint64_t max, uint64_t *number) {
    const char *start = *text;
    *number = 0;
    while (**text >= '0' && **text <= '9') {
        uint64_t digit = (uint64_t)(**text - '0');
        if (digit > max || *number > (max - digit) / 10) {
            return false;
        }
        *number = *number * 10 + digit;
        *text += 1;
    }
    return *text > start;
}

bool parse_whole_number(const char *text, uint64_t min, uint64_t max, uint64_t *number,
                        message *expected) {
    if (!read_whole_number(&text, max, number) || *text != '\0' || *number < min) {
        return fail(expected, "expected a whole number from %s to %s", format_number(min).text,
                    format_number(max).text);
    }
    return true;
}

bool parse_size(const char *text, uint64_t min, uint64_t max, uint64_t size[2]) {
    if (!read_whole_number(&text, max, &size[0]) || *text != 'x') {
        return false;
    }
    text++;
    if (!read_whole_number(&text, max, &size[1]) || *text != '\0') {
        return false;
    }
    return size[0] >= min && size[1] >= min;
}
