/* The program on a bare pseudo-terminal, for tests of the very bytes that it sends. */
#pragma once

#include "tests/support/process.h"

#include <sys/types.h>

typedef struct {
    pid_t process;
    int master;
    Buffer received;
} RawTerminal;

/* 120x40. The environment is exactly WORDS("NAME=value", ...). */
RawTerminal raw_start(const char *const *arguments, const char *const *environment);
/* Sends the keys and reads until the program has answered and sleeps. Returns how many bytes came.
 */
size_t raw_send(RawTerminal *terminal, const char *keys);
/* Reads until everything received so far holds the text. */
void raw_wait_for(RawTerminal *terminal, const char *text);
/* How often the program has gone to sleep, and so how often it has woken. */
long raw_sleeps(const RawTerminal *terminal);
/* Closes the terminal, unless that is -1 already, after the program ends. Returns its status. */
int raw_finish(RawTerminal *terminal);
