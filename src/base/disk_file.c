#include "disk_file.h"

#include "rng.h"

#include <string.h>
#include <sys/stat.h>

enum { WORDS_PER_READ = 1024 };

static bool hash_file(const char *path, uint64_t *hash) {
    char resolved[PATH_BYTES];
    if (identify_path(path, resolved).kind != FILE_REGULAR) {
        return false;
    }
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        return false;
    }
    uint64_t words[WORDS_PER_READ];
    size_t bytes = sizeof words;
    *hash = 0;
    while (bytes == sizeof words) {
        memset(words, 0, sizeof words);
        bytes = fread(words, 1, sizeof words, stream);
        /* `bytes` is mixed in so that zeros at the file's end differ from the padding. */
        for (size_t i = 0; i < WORDS_PER_READ; i++) {
            *hash = mix_bits(*hash + words[i] + bytes);
        }
    }
    const bool is_read = !ferror(stream);
    (void)fclose(stream);
    return is_read;
}

void look_at_file(disk_file *self, const char *path) {
    if (absolute_path(path, self->path) && hash_file(path, &self->hash)) {
        self->is_known = true;
    } else {
        self->is_known = false;
        self->path[0] = '\0';
    }
}

bool is_file_at(const disk_file *self, const char *path) {
    char absolute[PATH_BYTES];
    if (!absolute_path(path, absolute)) {
        return false;
    }
    return strcmp(absolute, self->path) == 0;
}

bool is_file_unchanged(const disk_file *self) {
    uint64_t hash;
    if (!self->is_known || !hash_file(self->path, &hash)) {
        return false;
    }
    return hash == self->hash;
}

file_stamp stamp_of_file(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return (file_stamp){0};
    }
    return (file_stamp){.size = status.st_size, .changed_at = status.st_mtime};
}
