/* The benchmark's sections. Each prints Markdown, as docs/performance.md quotes it. */
#ifndef SECTIONS_H
#define SECTIONS_H

#include "contest.h"

void bench_demo(void);
void bench_peers(void);
void bench_methods(void);
void bench_threads(void);
void bench_calls(void);
void bench_cliffs(void);
void bench_queries(void);
void bench_worst_queries(void); /* the rest of that section */
void bench_casts(void);
void bench_layers(void);
void bench_level(void);
void bench_awake(void);
void bench_copies(void);

#endif
