#include "sections.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    void (*run)(void);
} sections[] = {
    {"demo", bench_demo}, /* first, because it reports the process's peak memory */
    {"peers", bench_peers}, {"methods", bench_methods}, {"threads", bench_threads},
    {"calls", bench_calls}, {"cliffs", bench_cliffs},   {"queries", bench_queries},
    {"casts", bench_casts}, {"layers", bench_layers},   {"level", bench_level},
    {"awake", bench_awake}, {"copies", bench_copies},
};

int main(int argc, char **argv) {
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    short_string names = {""};
    bool ran = false;
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        add_to_list(&names, sections[i].name);
        if (argc == 1 || (argc == 2 && strcmp(argv[1], sections[i].name) == 0)) {
            printf("\n## %s\n\n", sections[i].name);
            sections[i].run();
            ran = true;
        }
    }
    if (!ran) {
        (void)fprintf(stderr, "usage: bench [SECTION], one of: %s\n", names.text);
    }
    return ran ? 0 : 2;
}
