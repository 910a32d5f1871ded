/* The benchmark's sections. Each prints Markdown, as docs/performance.md quotes it. */
#ifndef SECTIONS_H
#define SECTIONS_H

#include "contest.h"

void bench_demo(const host *on);
void bench_peers(const host *on);
void bench_methods(const host *on);
void bench_threads(const host *on);
void bench_calls(const host *on);
void bench_cliffs(const host *on);
void bench_queries(const host *on);
void bench_worst_queries(const host *on); /* the rest of that section */
void bench_casts(const host *on);
void bench_layers(const host *on);
void bench_level(const host *on);
void bench_awake(const host *on);

#endif
