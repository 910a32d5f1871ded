#include <iconv.h>

#include <stdlib.h>
#include <string.h>
#include <windows.h>

enum { UTF_16 = 1200 }; /* Windows' code page number for UTF-16LE */
enum { MAX_CHARACTER_BYTES = 4 };

iconv_t iconv_open(const char *to, const char *from) {
    (void)to;
    if (_stricmp(from, "UTF-16") == 0 || _stricmp(from, "UTF-16LE") == 0) {
        return UTF_16;
    }
    if (_stricmp(from, "UTF-8") == 0) {
        return CP_UTF8;
    }
    const char *digits = from + strcspn(from, "0123456789");
    const UINT page = (UINT)strtoul(digits, NULL, 10);
    /* The numbers up to CP_THREAD_ACP stand for the system's own settings. */
    return page > CP_THREAD_ACP && IsValidCodePage(page) ? (iconv_t)page : -1;
}

/* Converts `length` bytes if they are whole characters. Returns the bytes written, or 0. */
static size_t convert(UINT page, const char *from, size_t length, char *to, size_t room) {
    wchar_t units[2];
    int count = (int)(length / sizeof *units);
    if (page != UTF_16) {
        count = MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, from, (int)length, units, 2);
    } else {
        memcpy(units, from, length);
    }
    return (size_t)WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, units, count, to, (int)room,
                                       NULL, NULL);
}

size_t iconv(iconv_t page, char **from, size_t *from_left, char **to, size_t *room) {
    if (!from) {
        return 0; /* NULL asks for a flush, but this converter buffers nothing */
    }
    /* A character has one to four bytes, so each length is tried in turn. */
    size_t length = 1;
    while (length <= MAX_CHARACTER_BYTES && length <= *from_left) {
        const size_t written = convert((UINT)page, *from, length, *to, *room);
        if (written == 0) {
            length++;
            continue;
        }
        *from += length;
        *from_left -= length;
        *to += written;
        *room -= written;
        length = 1;
    }
    return *from_left == 0 ? 0 : (size_t)-1;
}

int iconv_close(iconv_t page) {
    (void)page;
    return 0;
}
