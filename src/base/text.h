/* Text for people: messages, numbers with separators and units, and input made safe to print. */
#ifndef TEXT_H
#define TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* The build defines PRINTF_STYLE, because to MinGW the style "printf" means Microsoft's old format
 * strings. */
#define PRINTF_LIKE(format_index, first_index)                                                     \
    __attribute__((format(PRINTF_STYLE, format_index, first_index)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Why something failed, or a warning. */
typedef struct message {
    char text[1024];
} message;

PRINTF_LIKE(2, 3) void set_message(message *to, const char *format, ...);

/* Sets the message and evaluates to false, so that a function can `return fail(...)`. */
#define fail(...) (set_message(__VA_ARGS__), false)

/* A string returned by value, to be used within one expression: format_number(n).text. */
typedef struct short_string {
    char text[256];
} short_string;

PRINTF_LIKE(1, 2) short_string format(const char *format, ...);
short_string format_number(uint64_t number);
short_string format_duration(double milliseconds); /* three digits, in ns, µs, ms or s */
short_string format_bytes(uint64_t bytes);
short_string format_percent(double fraction);

/* "1 box", "2,000 boxes" */
short_string format_count(uint64_t number, const char *one, const char *many);

/* Appends a word to a comma-separated list. */
void add_to_list(short_string *list, const char *word);

/* Makes text from a file or an argument safe to print, by writing control characters and invalid
 * UTF-8 as \xNN. The middle of a long text is replaced by "...". */
short_string printable(const char *text);

/* Reads one character and advances past it. A byte that is not UTF-8 is read as '?'. */
uint32_t decode_character(const char **text);

bool ends_with(const char *text, const char *ending);

/* The number of UTF-8 characters. */
int text_length(const char *text);

/* The length in bytes of the control character at `text`, or 0 if there is none. */
size_t control_length(const char *text);

/* Reads decimal digits and advances past them. False if there are none, or they exceed `max`. */
bool read_whole_number(const char **text, uint64_t max, uint64_t *number);

/* Parses text that is exactly one whole number from `min` to `max`. Otherwise it returns false, and
 * `expected` says what was expected. */
bool parse_whole_number(const char *text, uint64_t min, uint64_t max, uint64_t *number,
                        message *expected);

/* Parses text such as "1280x720", in which both numbers are from `min` to `max`. */
bool parse_size(const char *text, uint64_t min, uint64_t max, uint64_t size[2]);

#endif
