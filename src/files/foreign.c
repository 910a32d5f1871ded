#include "foreign.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

static const char *skip_space(const char *at) {
    return at + strspn(at, " \t\r\n");
}

static bool is_one_of(char c, const char *set) {
    return c && strchr(set, c);
}

/* A tag that a separator follows is a cell, such as <unnamed>. */
static bool is_xml(const char *at) {
    const char *end = strchr(at, '>');
    return at[0] == '<' && (is_one_of(at[1], "?!") || isalpha((unsigned char)at[1])) &&
           !(end && is_one_of(end[1], ",;|"));
}

static bool is_json(const char *at) {
    if (!is_one_of(at[0], "{[")) {
        return false;
    }
    const char *inside = skip_space(at + 1);
    if (at[0] == '{') {
        return is_one_of(*inside, "\"}");
    }
    size_t number = strspn(inside, "+-.eE0123456789");
    return number > 0 ? *skip_space(inside + number) == ',' : is_one_of(*inside, "{[]\"");
}

const char *foreign_format(const char *opening) {
    const char *at = skip_space(opening);
    return is_xml(at) ? "XML" : is_json(at) ? "JSON" : NULL;
}
