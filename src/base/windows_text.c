#include "platform.h"

#include <windows.h>

static size_t narrow(const wchar_t *units, size_t count, char *to) {
    return (size_t)WideCharToMultiByte(CP_UTF8, 0, units, (int)count, to, 3 * (int)count, NULL,
                                       NULL);
}

size_t convert_to_utf8(foreign_code from, char *bytes, size_t length, char *to) {
    if (from == WINDOWS_1252) {
        size_t written = 0;
        for (size_t i = 0; i < length; i++) {
            wchar_t unit;
            written += narrow(&unit, (size_t)MultiByteToWideChar(1252, 0, bytes + i, 1, &unit, 1),
                              to + written);
        }
        return written;
    }
    if (from == UTF_16BE) {
        _swab(bytes, bytes, (int)length);
    }
    return narrow((const void *)bytes, length / sizeof(wchar_t), to);
}
