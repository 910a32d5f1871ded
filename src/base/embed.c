/* A build tool: prints a file's bytes as a list for a C initialiser. */
#include <stdio.h>

int main(int argc, char **argv) {
    FILE *input = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!input) {
        perror("embed FILE");
        return 1;
    }
    for (int byte; (byte = fgetc(input)) != EOF;) {
        printf("%d,\n", byte);
    }
    int failed = ferror(input);
    return fclose(input) != 0 || failed || fflush(stdout) != 0;
}
