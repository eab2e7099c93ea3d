/* Streaming gzip and zstd, including several members or frames in a row. */
#pragma once

#include "model/base/error.h"

typedef struct Decompressor Decompressor;

/* NULL unless the bytes start with a gzip or zstd signature. */
Decompressor *decompressor_for(Text start);
void decompressor_free(Decompressor *decompressor);

/* Takes what it can from `packed` and returns how many bytes it wrote. Damage, and
 * expansion past the limit, are errors. */
size_t decompressor_run(Decompressor *decompressor, Text *packed, char *out, size_t room,
                        Error *error);
/* Whether the data so far ended at the end of a member or frame. */
bool decompressor_is_complete(const Decompressor *decompressor);
