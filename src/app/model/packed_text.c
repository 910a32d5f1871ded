#include "packed_text.h"

#include <stdint.h>
#include <zlib.h>

enum { BITS_PER_LETTER = 6, BITS_PER_BYTE = 8, BYTES_PER_READ = 4096 };

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/* Bits on their way between bytes and letters. The oldest are the highest. */
typedef struct bit_queue {
    uint32_t bits;
    int count;
} bit_queue;

static void put_bits(bit_queue *self, uint32_t bits, int count) {
    self->bits = (self->bits << count) | bits;
    self->count += count;
}

static uint32_t take_bits(bit_queue *self, int count) {
    self->count -= count;
    const uint32_t taken = self->bits >> self->count;
    self->bits -= taken << self->count;
    return taken;
}

static bool append_as_letters(const uint8_t *bytes, size_t count, text_buffer *letters) {
    bit_queue queue = {0};
    for (size_t i = 0; i < count; i++) {
        put_bits(&queue, bytes[i], BITS_PER_BYTE);
        const int left_over = queue.count % BITS_PER_LETTER;
        const bool is_last_byte = i + 1 == count;
        if (is_last_byte && left_over > 0) {
            /* Zeros fill the last letter. */
            put_bits(&queue, 0, BITS_PER_LETTER - left_over);
        }
        while (queue.count >= BITS_PER_LETTER) {
            const char letter = alphabet[take_bits(&queue, BITS_PER_LETTER)];
            if (!append_bytes(letters, &letter, 1)) {
                return false;
            }
        }
    }
    return true;
}

bool pack_text(const char *text, size_t length, text_buffer *packed) {
    uLongf count = compressBound((uLong)length);
    uint8_t *bytes = malloc(count);
    if (!bytes) {
        return false;
    }
    bool is_packed = false;
    if (compress(bytes, &count, (const Bytef *)text, (uLong)length) == Z_OK) {
        is_packed = append_as_letters(bytes, count, packed);
    }
    free(bytes);
    return is_packed;
}

/* Decodes letters into bytes, and returns the number of bytes. It stops at any character that is
 * not in the alphabet, such as a full stop after a link. */
static size_t read_letters(const char *letters, uint8_t *bytes) {
    const size_t length = strspn(letters, alphabet);
    bit_queue queue = {0};
    size_t count = 0;
    for (size_t i = 0; i < length; i++) {
        const char *in_alphabet = strchr(alphabet, letters[i]);
        put_bits(&queue, (uint32_t)(in_alphabet - alphabet), BITS_PER_LETTER);
        if (queue.count >= BITS_PER_BYTE) {
            bytes[count] = (uint8_t)take_bits(&queue, BITS_PER_BYTE);
            count++;
        }
    }
    return count;
}

static unpack_result inflate_all(z_stream *stream, size_t max_length, text_buffer *text) {
    int status = Z_OK;
    while (status == Z_OK) {
        char part[BYTES_PER_READ];
        stream->next_out = (Bytef *)part;
        stream->avail_out = sizeof part;
        status = inflate(stream, Z_NO_FLUSH);
        if (stream->total_out > max_length) {
            return UNPACK_TOO_LONG;
        }
        if (!append_bytes(text, part, sizeof part - stream->avail_out)) {
            return UNPACK_OUT_OF_MEMORY;
        }
    }
    switch (status) {
    case Z_STREAM_END:
        return UNPACKED;
    case Z_BUF_ERROR: /* it needs more input, and there is none */
        return UNPACK_CUT_SHORT;
    case Z_MEM_ERROR:
        return UNPACK_OUT_OF_MEMORY;
    default:
        return UNPACK_DAMAGED;
    }
}

unpack_result unpack_text(const char *packed, size_t max_length, text_buffer *text) {
    uint8_t *bytes = malloc(strlen(packed) + 1); /* malloc(0) may return NULL */
    if (!bytes) {
        return UNPACK_OUT_OF_MEMORY;
    }
    z_stream stream = {0};
    if (inflateInit(&stream) != Z_OK) {
        free(bytes);
        return UNPACK_OUT_OF_MEMORY;
    }
    stream.next_in = bytes;
    stream.avail_in = (uInt)read_letters(packed, bytes);
    const unpack_result result = inflate_all(&stream, max_length, text);
    inflateEnd(&stream);
    free(bytes);
    return result;
}
