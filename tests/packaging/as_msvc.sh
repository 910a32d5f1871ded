#!/bin/sh
# as_msvc.sh OBJECT compiles the library with Clang for MSVC's target: with its macros, keywords and
# intrinsics, and none of GCC's. These few lines stand in for its C library, and have no stdatomic.h.
set -eu
source=$(readlink -f -- "$(dirname "$(readlink -f -- "$0")")/../..")
object=$1
# shellcheck source=tests/packaging/fixtures.sh
. "$source/tests/packaging/fixtures.sh"

mkdir libc
echo '#error it is hidden behind a flag' >libc/stdatomic.h
cat >libc/all.h <<'C'
#include <stddef.h>
#define max_align_t is missing
#define INFINITY ((float)(1e300 * 1e300))
#define isfinite(value) __builtin_isfinite(value)
#define isinf(value) __builtin_isinf(value)
typedef char jmp_buf[256];
void *malloc(size_t), free(void *), *_aligned_malloc(size_t, size_t), _aligned_free(void *);
void *memcpy(void *, const void *, size_t), *memmove(void *, const void *, size_t);
void *memset(void *, int, size_t);
int memcmp(const void *, const void *, size_t), snprintf(char *, size_t, const char *, ...);
C
for header in malloc math setjmp stdio stdlib string; do
    echo '#include <all.h>' >libc/$header.h
done

python3 "$source/src/broadphase/packaging/single.py" .
clang --target=x86_64-pc-windows-msvc -std=c11 -O2 -Wall -Werror -nostdlibinc -isystem libc \
    -c broadphase.c -o "$object"
x86_64-w64-mingw32-nm "$object" | grep -q ' bp_sse2_kernel$'
