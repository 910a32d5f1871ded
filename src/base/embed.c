/* A build tool: prints a file's bytes as a list for a C initialiser. */
#include <stdio.h>

int main(int argc, char **argv) {
    if (argc != 2) {
        (void)fputs("usage: embed FILE\n", stderr);
        return 1;
    }
    FILE *input = fopen(argv[1], "rb");
    if (!input) {
        perror(argv[1]);
        return 1;
    }
    for (int byte = fgetc(input); byte != EOF; byte = fgetc(input)) {
        printf("%d,\n", byte);
    }
    const int read_failed = ferror(input);
    (void)fclose(input);
    if (read_failed || fflush(stdout) != 0) {
        return 1;
    }
    return 0;
}
