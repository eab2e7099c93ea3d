/* Keeps a compiler from changing any file or starting any program, with its command as it was.
 * What it writes goes nowhere, and its renames and removals only seem to succeed. */
#pragma once

#include <stdbool.h>
#include <sys/stat.h>
#include <sys/types.h>

/* A file to be read in place of another. */
typedef struct {
    struct stat original;
    int copy; /* a descriptor that the compiler has too */
} Substitute;

/* Call it in a traced process, before it runs the one program that it may. From then on it stops at
 * each open, with `tag` as the event's message. It fails on any machine but x86-64. */
bool confine_self(const char *program, unsigned tag);
/* Deals with such a stop. The tracer must be in the thread's directory, and `substitute` may be
 * NULL. Returns whether that was used. */
bool confine_open(pid_t thread, const Substitute *substitute);
