/* Reads and writes another process's memory. It may be running, so reads may be inconsistent. */
#pragma once

#include "model/base/buffer.h"

#include <sys/types.h>

/* Most reads are of a few bytes, so these pages are smaller than the machine's. */
enum { REMOTE_PAGE = 1024, REMOTE_PAGES = 64 };

/* A reader of one process's memory, which caches the pages that it has read. */
typedef struct {
    pid_t pid;
    bool has_failed; /* some read was of an address that the process does not have */
    uint64_t starts[REMOTE_PAGES];
    char pages[REMOTE_PAGES][REMOTE_PAGE];
} Remote;

/* Starts reading `pid`, with an empty cache. */
void remote_look(Remote *remote, pid_t pid);
/* An aligned number of up to 8 bytes, or 0 on failure. */
uint64_t remote_number(Remote *remote, uint64_t address, size_t size);
/* Replaces `out`. Fails unless the string ends within `longest` bytes. */
bool remote_string(Remote *remote, uint64_t address, size_t longest, Buffer *out);

static inline uint64_t remote_pointer(Remote *remote, uint64_t address) {
    return remote_number(remote, address, sizeof(uint64_t));
}

typedef struct {
    uint64_t address; /* 0 for one that the program lacks, whose value is then 0 */
    size_t size;
    uint64_t value;
} RemoteVariable;

enum { MOST_REMOTE_VARIABLES = 8 };

/* Reads them all in one call, and so at nearly one moment. */
bool remote_gather(pid_t pid, RemoteVariable *variables, size_t count);
bool remote_write(pid_t pid, uint64_t address, Text bytes);
