/* The jit-PID.dump file in which a runtime logs the code that it generates, and when. */
#pragma once

#include "model/base/buffer.h"
#include "model/base/memory.h"

typedef struct {
    uint64_t start, end;
    uint64_t reach; /* the highest end of this and all before it */
    int64_t time;
    uint32_t order; /* in the file */
    size_t name_at;
} JitCode;

/* All zeroes is empty. */
typedef struct {
    ARRAY(JitCode) code;  /* by address */
    ARRAY(int64_t) times; /* of each, in order */
    size_t past;          /* how many of those have come */
    Buffer names;
} JitDump;

bool jit_dump_is_named(Text path);
/* Fills a zeroed dump. False if the file is missing or not whole; what it holds is still there. */
bool jit_dump_read(JitDump *dump, const char *path);
void jit_dump_free(JitDump *dump);

/* Moves on to a time of the monotonic clock. Returns whether any code was generated on the way. */
bool jit_dump_advance(JitDump *dump, int64_t time);
/* The newest code at the address so far, or else the first that is generated there later, or
 * NULL. */
const JitCode *jit_dump_find(const JitDump *dump, uint64_t address);
