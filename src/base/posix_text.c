#include "platform.h"

#include <iconv.h>
#include <string.h>

size_t convert_to_utf8(foreign_code from, char *bytes, size_t length, char *to) {
    static const char *const names[] = {
        [WINDOWS_1252] = "CP1252", [UTF_16LE] = "UTF-16LE", [UTF_16BE] = "UTF-16BE"};
    static const char replacement[] = {'\xEF', '\xBF', '\xBD'};
    iconv_t converter = iconv_open("UTF-8", names[from]);
    if ((intptr_t)converter == -1) {
        return SIZE_MAX;
    }
    const size_t unit = from == WINDOWS_1252 ? 1 : 2;
    char *next = to;
    size_t room = length / unit * sizeof replacement;
    while (iconv(converter, &bytes, &length, &next, &room) == (size_t)-1 && length >= unit) {
        /* Five bytes have no meaning in Windows-1252, and are left out. */
        const size_t added = from == WINDOWS_1252 ? 0 : sizeof replacement;
        memcpy(next, replacement, added);
        next += added;
        room -= added;
        bytes += unit;
        length -= unit;
    }
    iconv_close(converter);
    return (size_t)(next - to);
}
