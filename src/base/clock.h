/* The clock that times searches. It has an object file to itself, so that a test can replace it. */
#ifndef CLOCK_H
#define CLOCK_H

/* The time in milliseconds, measured from an arbitrary start. */
double now_ms(void);

/* The resolution of now_ms, or 0 if that is far finer than the time that any search takes. */
double clock_tick_ms(void);

#endif
