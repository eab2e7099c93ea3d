/* The syntax of the lines that `perf script` prints. Which fields they hold depends on -F. */
#pragma once

#include "model/base/hash.h"
#include "model/base/id_index.h"

/* `ADDRESS symbol+0x1f (module)`. What is not printed, or not resolved, is empty. */
typedef struct {
    Text symbol, module;
    bool inlined;
} ScriptFrame;

/* `comm pid/tid [cpu] time: period event: ...` */
typedef struct {
    Text comm, event;
    Text frame; /* the sampled address and what follows it, when there is no call chain */
    int64_t period;
    int64_t time; /* in nanoseconds */
    Text ids;     /* "PID/TID", or one number */
    bool has_pid, has_time, has_period;
    bool is_certain;      /* it has a time or a recognisable event, which no other line has */
    bool is_side_band;    /* a PERF_RECORD_ line, which is no sample */
    bool may_hide_period; /* a number was taken for the pid, as its padding was no guide */
} ScriptHeader;

/* `file:line`, under a frame. The file is empty where perf found none. */
typedef struct {
    Text file;
    uint32_t line;
    bool inlined;
} ScriptSource;

bool script_split_frame(Text line, ScriptFrame *frame);
/* Sets `key` to a frame's line without its address and offset, which are all that varies within a
 * function. Returns the address, or the empty text if the line is no frame. */
Text script_frame_key(Text line, Fingerprint *key);
/* The offset in a frame's `symbol+0x1f`, or NO_ID. */
uint32_t script_frame_offset(Text line);
bool script_split_source(Text line, ScriptSource *source);
/* Any line splits: at the least, it is a command's name. */
ScriptHeader script_split_header(Text line);
/* Whether the line holds what follows a sample's frames: registers, branches or its code. */
bool script_is_sample_detail(Text line);
/* Whether the line has the indentation of a call chain: a tab, or the spaces that one becomes. */
bool script_is_chain_line(Text line);
/* Whether it is a frame just as perf lays one out: an address padded with blanks and not zeros, one
 * space, and a name whose offset, if any, is hexadecimal. Other tools' stacks differ in those. */
bool script_is_padded_frame(Text text);
