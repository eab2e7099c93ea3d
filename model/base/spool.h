/* Bytes that are written once and read back in order, in bounded memory: all but the newest wait in
 * a temporary file that has no name. All zeroes is an empty spool. */
#pragma once

#include "model/base/buffer.h"
#include "model/base/memory.h"

#include <stdio.h>

typedef struct {
    Buffer newest;
    FILE *file;
    ARRAY(size_t) block_sizes; /* of the blocks in the file */
    int failure;               /* the errno that made it lose bytes, or 0 */
} Spool;

/* A record is never divided between blocks. */
void spool_add(Spool *spool, Text record);
void spool_free(Spool *spool);

/* Start with only `spool` set, and free `bytes` afterwards. */
typedef struct {
    const Spool *spool;
    size_t index, offset;
    char *bytes;
    int failure; /* the errno that ended the reading early, or 0 */
} SpoolReader;

/* The next block, which lasts until the next call. False after the last one. */
bool spool_read(SpoolReader *reader, Text *block);
