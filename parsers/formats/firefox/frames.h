/* Turns the rows of a thread's stack, frame and function tables into the profile's stacks. */
#pragma once

#include "parsers/formats/firefox/firefox.h"
#include "parsers/native/binaries.h"

/* A row of the frame table, once it has been looked at. */
typedef struct {
    Mapping mapping; /* for a bare address, held in `start`; otherwise it has no binary */
    FrameId frame;   /* for any other frame; NO_ID for the root */
    bool is_known;
} FrameRow;

/* Start with `parse`, `file` and `binaries` set. */
typedef struct {
    Parse *parse;
    const FirefoxFile *file;
    Binaries *binaries;
    size_t bad_indexes;

    /* What the current thread uses. */
    const Table *tables[TABLE_COUNT];
    const Holder *with_tables, *with_strings, *with_libraries;
    FrameRow *frames;
    StackId *callers; /* by row of the stack table, as a caller; NO_ID until it is needed */
    size_t frame_count, stack_count;
    ARRAY(uint32_t) path;
} FirefoxNamer;

/* False if the file ends before the tables that the thread's stacks need. */
bool firefox_enter_thread(FirefoxNamer *namer, const Holder *thread);
/* The stack for a row of the stack table that has `samples` samples. A `row` of `stack_count` means
 * no row. */
StackId firefox_sampled_stack(FirefoxNamer *namer, uint32_t row, size_t samples);
void firefox_namer_free(FirefoxNamer *namer);
