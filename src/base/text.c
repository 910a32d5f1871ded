#include "text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool set_message(message *to, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(to->text, sizeof to->text, format, arguments);
    va_end(arguments);
    return false;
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

static short_string three_digits(double value, const char *unit) {
    int decimals = (value < 99.95) + (value < 9.995);
    return format("%.*f%s", decimals, value, unit);
}

short_string format_duration(double milliseconds) {
    if (milliseconds < 0.0009995) {
        return format("%.0f ns", milliseconds * 1e6);
    }
    if (milliseconds < 0.9995) {
        return three_digits(milliseconds * 1000, " µs");
    }
    return milliseconds < 999.5 ? three_digits(milliseconds, " ms")
                                : three_digits(milliseconds / 1000, " s");
}

short_string format_bytes(uint64_t bytes) {
    double size = (double)bytes;
    if (size < 999.5e3) {
        return three_digits(size / 1e3, " kB");
    }
    return size < 999.5e6 ? three_digits(size / 1e6, " MB") : three_digits(size / 1e9, " GB");
}

short_string format_percent(double fraction) {
    double percent = fraction * 100;
    if (percent > 0 && percent < 0.0001) {
        return format("<0.0001%%");
    }
    if (percent > 0 && percent < 0.995) {
        return format("%.2g%%", percent);
    }
    return format("%.*f%%", percent > 0 && percent < 9.95, percent);
}

short_string format_count(uint64_t number, const char *one, const char *many) {
    return format("%s %s", format_number(number).text, number == 1 ? one : many);
}

void add_to_list(short_string *list, const char *word) {
    *list = format("%s%s%s", list->text, list->text[0] ? ", " : "", word);
}

/* The length of the UTF-8 character at `text`, or 0 if there is no valid one. */
static size_t read_utf8(const char *text, uint32_t *code) {
    static const uint32_t min_code[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    const size_t length = 1U + (bytes[0] >= 0xC0) + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    *code = bytes[0] & (length == 1 ? 0xFFU : 0xFFU >> length);
    size_t read = 1;
    for (; read < length && (bytes[read] & 0xC0) == 0x80; read++) {
        *code = *code << 6 | (bytes[read] & 0x3FU);
    }
    const bool is_valid = length == 1 ? *code < 0x80
                                      : read == length && *code >= min_code[length] &&
                                            *code <= 0x10FFFF && (*code < 0xD800 || *code > 0xDFFF);
    return is_valid ? length : 0;
}

uint32_t decode_character(const char **text) {
    uint32_t code;
    const size_t length = read_utf8(*text, &code);
    *text += length > 0 ? length : 1;
    return length > 0 ? code : '?';
}

int text_length(const char *text) {
    int length = 0;
    for (; *text; length++) {
        decode_character(&text);
    }
    return length;
}

size_t control_length(const char *text) {
    uint32_t code;
    const size_t length = read_utf8(text, &code);
    return code < 0x20 || (code >= 0x7F && code < 0xA0) ? length : 0;
}

short_string printable(const char *text) {
    enum { HEAD = 80, TAIL = 40 }; /* bytes; escaping makes the tail up to 4 times as long */
    short_string result;
    size_t length = 0;
    const char *end = text + strlen(text);
    while (text < end) {
        if (length >= HEAD && end - text > TAIL) {
            length += (size_t)snprintf(result.text + length, 4, "...");
            text = end - TAIL;
            while ((*text & 0xC0) == 0x80) {
                text++;
            }
            continue;
        }
        uint32_t code;
        const char *start = text;
        const bool is_plain = read_utf8(start, &code) > 0 && control_length(start) == 0;
        decode_character(&text);
        char *to = result.text + length;
        length += (size_t)(is_plain ? snprintf(to, 5, "%.*s", (int)(text - start), start)
                                    : snprintf(to, 5, "\\x%02X", (unsigned char)text[-1]));
    }
    result.text[length] = '\0';
    return result;
}

bool read_whole_number(const char **text, uint64_t max, uint64_t *number) {
    const char *start = *text;
    *number = 0;
    for (; **text >= '0' && **text <= '9'; ++*text) {
        uint64_t digit = (uint64_t)(**text - '0');
        if (digit > max || *number > (max - digit) / 10) {
            return false;
        }
        *number = *number * 10 + digit;
    }
    return *text > start;
}
