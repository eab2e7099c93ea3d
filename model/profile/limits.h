/* Input past these limits is refused. The manual lists them. */
#pragma once

enum {
    LIMIT_LINE_BYTES = 16 << 20,
    LIMIT_CHUNK_BYTES = 2000 << 20, /* of a Flight Recorder file, which is held whole */
    LIMIT_STACK_DEPTH = 1000000,
    LIMIT_JSON_DEPTH = 2 * LIMIT_STACK_DEPTH + 16, /* a tree of calls nests twice per frame */
    LIMIT_ITEMS = 100000000, /* of each: strings, functions, frames, stacks, samples and arcs */
    LIMIT_PROCESSES = 20000000,
    LIMIT_METRICS = 256,
    LIMIT_NOTES = 50,
    /* Compressed input may expand by more than these ratios only while it stays under this size.
     * perf script of one endless recursion, the most repetitive real case, gives 226 and 724. */
    LIMIT_GZIP_RATIO = 250,
    LIMIT_ZSTD_RATIO = 1000,
    LIMIT_EXPANSION_BYTES = 256 << 20,
};
