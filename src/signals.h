/* Turns signals, and news from other threads, into something that the main loop can poll. */
#pragma once

#include <stdbool.h>

/* Returns the descriptor to poll. A signal that the parent ignores stays ignored. */
int signals_watch(void);
void signals_unwatch(void);
void wake_main_loop(void);

typedef struct {
    int fatal; /* a signal that asks the process to end, or 0 */
    bool stop, resumed;
} Signals;

/* What arrived since the last call. A change of size only wakes the loop. */
Signals signals_take(void);
/* Takes the signal's default action. Returns if the process survives it. */
void signals_deliver(int number);
