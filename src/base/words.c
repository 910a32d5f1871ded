#include "words.h"

#include "platform.h"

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

phrase say(const char *format, ...) {
    phrase result;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

phrase with_commas(uint64_t number) {
    if (number < 1000) {
        return say("%" PRIu64, number);
    }
    return say("%s,%03" PRIu64, with_commas(number / 1000).text, number % 1000);
}

static phrase three_digits(double value, const char *unit) {
    int decimals = (value < 99.95) + (value < 9.995);
    return say("%.*f%s", decimals, value, unit);
}

phrase as_duration(double milliseconds) {
    if (milliseconds < 0.0009995) {
        return say("%.0f ns", milliseconds * 1e6);
    }
    if (milliseconds < 0.9995) {
        return three_digits(milliseconds * 1000, " µs");
    }
    return milliseconds < 999.5 ? three_digits(milliseconds, " ms")
                                : three_digits(milliseconds / 1000, " s");
}

phrase as_bytes(uint64_t bytes) {
    double size = (double)bytes;
    if (size < 999.5e3) {
        return three_digits(size / 1e3, " kB");
    }
    return size < 999.5e6 ? three_digits(size / 1e6, " MB") : three_digits(size / 1e9, " GB");
}

phrase as_percent(double fraction) {
    double percent = fraction * 100;
    if (percent > 0 && percent < 0.0001) {
        return say("<0.0001%%");
    }
    if (percent > 0 && percent < 0.995) {
        return say("%.2g%%", percent);
    }
    return say("%.*f%%", percent > 0 && percent < 9.95, percent);
}

phrase counted(uint64_t number, const char *one, const char *many) {
    return say("%s %s", with_commas(number).text, number == 1 ? one : many);
}

void add_to_list(phrase *list, const char *word) {
    *list = say("%s%s%s", list->text, list->text[0] ? ", " : "", word);
}

typedef struct character {
    uint32_t code;
    const char *utf8;
    size_t length; /* of `utf8`; 0 for a byte that stands for no character */
} character;

static character read_utf8(const char *text) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) {
        return (character){.code = bytes[0], .utf8 = text, .length = 1};
    }
    size_t length = 1U + (bytes[0] >= 0xC0) + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t code = bytes[0] & (0xFFU >> length);
    size_t read = 1;
    for (; read < length && (bytes[read] & 0xC0) == 0x80; read++) {
        code = code << 6 | (bytes[read] & 0x3FU);
    }
    bool valid = length > 1 && read == length && code >= least[length] && code <= 0x10FFFF &&
                 (code < 0xD800 || code > 0xDFFF);
    return valid ? (character){.code = code, .utf8 = text, .length = length}
                 : (character){.code = bytes[0], .utf8 = text, .length = 0};
}

/* Each byte as UTF-8, or "" if it has no meaning. The system is asked once by each thread, because
 * it is too slow to ask for each character. */
static _Thread_local struct {
    bool is_known, available;
    char utf8[256][4];
} windows_1252;

bool can_convert_windows_1252(void) {
    for (size_t i = 0; !windows_1252.is_known && i < COUNT_OF(windows_1252.utf8); i++) {
        windows_1252.available =
            convert_to_utf8(WINDOWS_1252, &(char){(char)i}, 1, windows_1252.utf8[i]) != SIZE_MAX;
    }
    windows_1252.is_known = true;
    return windows_1252.available;
}

static character next_character(const char **text) {
    character next = read_utf8(*text);
    if (next.length > 0) {
        *text += next.length;
        return next;
    }
    *text += 1;
    const char *converted = can_convert_windows_1252() ? windows_1252.utf8[next.code] : "";
    return converted[0] ? read_utf8(converted) : next;
}

bool is_utf8(const char *text) {
    size_t length = 1;
    for (; *text && length > 0; text += length) {
        length = read_utf8(text).length;
    }
    return length > 0;
}

uint32_t decode_character(const char **text) {
    return next_character(text).code;
}

int text_length(const char *text) {
    int length = 0;
    for (; *text; length++) {
        decode_character(&text);
    }
    return length;
}

size_t escape_character(const char **text, char out[5]) {
    character next = next_character(text);
    bool is_control = next.code < 0x20 || (next.code >= 0x7F && next.code < 0xA0);
    if (is_control || next.length == 0) {
        return (size_t)snprintf(out, 5, "\\x%02X", (unsigned)next.code);
    }
    memcpy(out, next.utf8, next.length);
    return next.length;
}

phrase echo(const char *text) {
    enum { HEAD = 80, TAIL = 40 }; /* bytes; escaping makes the tail up to 4 times as long */
    phrase result;
    size_t length = 0;
    const char *end = text + strlen(text);
    while (text < end) {
        if (length >= HEAD && end - text > TAIL) {
            length += (size_t)snprintf(result.text + length, 4, "...");
            text = end - TAIL;
            while ((*text & 0xC0) == 0x80) {
                text++;
            }
        } else {
            length += escape_character(&text, result.text + length);
        }
    }
    result.text[length] = '\0';
    return result;
}

bool read_whole_number(const char **text, uint64_t most, uint64_t *number) {
    const char *start = *text;
    *number = 0;
    for (; **text >= '0' && **text <= '9'; ++*text) {
        uint64_t digit = (uint64_t)(**text - '0');
        if (digit > most || *number > (most - digit) / 10) {
            return false;
        }
        *number = *number * 10 + digit;
    }
    return *text > start;
}
