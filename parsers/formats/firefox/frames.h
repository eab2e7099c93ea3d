/* Turns the rows of a thread's stack, frame and function tables into the profile's stacks. */
#pragma once

#include "parsers/formats/firefox/firefox.h"
#include "parsers/native/binaries.h"

/* A row of the frame table, once it has been looked at. */
typedef struct {
    Mapping mapping; /* of a bare address, which is its start; otherwise it has no binary */
    FrameId frame;   /* of any other; NO_ID for the root */
    bool is_known;
} FrameRow;

/* A row of the stack table. Either is NO_ID until it is needed. */
typedef struct {
    StackId as_caller, as_sampled;
} StackRow;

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
    StackRow *stacks;
    size_t frame_count, stack_count;
    ARRAY(uint32_t) path;
} FirefoxNamer;

/* False if the file ends before what names the thread's stacks. */
bool firefox_enter_thread(FirefoxNamer *namer, const Holder *thread);
/* For each sample, by its row of the stack table, which may be NO_ID. */
StackId firefox_sampled_stack(FirefoxNamer *namer, uint32_t row);
void firefox_namer_free(FirefoxNamer *namer);
