/* Turns addresses in a recording's programs, libraries, JIT code and kernel into frames. */
#pragma once

#include "parsers/native/machine_state.h"
#include "parsers/shared/format.h"

#define KERNEL_PATH "[kernel.kallsyms]"

typedef struct Binaries Binaries;
typedef struct Binary Binary;

/* Follows `parse->options`. */
Binaries *binaries_create(Parse *parse);
/* Gives the modules their locators, and adds the notes about binaries that were sampled but
 * missing, changed or without symbols. Returns whether one of those notes is a warning. */
bool binaries_finish(Binaries *binaries);
void binaries_free(Binaries *binaries);

/* A mapping, as a record describes it. */
typedef struct {
    Text path;     /* also "[kernel.kallsyms]_text", a module, "[vdso]", "//anon" and the like */
    Text build_id; /* raw bytes; empty when the record has none */
    uint32_t pid;  /* whose perf-PID.map names the code in anonymous memory */
    bool is_kernel;
    uint64_t start, offset; /* for the kernel, `offset` is where its reference symbol was */
} MappedFile;

/* What the recording's header says of a path. Call it before the path's first frame is asked for.
 */
void binaries_expect(Binaries *binaries, Text path, Text build_id);
/* Cheap: nothing is opened until a frame is asked for. The result lasts as long as `binaries`. */
Binary *binaries_open(Binaries *binaries, const MappedFile *file);

/* The mapped file is a process's JIT dump, which then names its generated code. */
void binaries_add_dump(Binaries *binaries, const MappedFile *file);
/* Tells the process's dump the time. Returns whether an address may have changed its meaning. */
bool binaries_pass_time(Binaries *binaries, uint32_t pid, int64_t time);

typedef struct {
    uint64_t start, end, offset;
    Binary *binary; /* NULL where there is no code */
} Mapping;

/* How an address came to be in a stack. */
typedef enum {
    REACH_SAMPLED,
    REACH_RETURN, /* a call returns to it */
    REACH_CALL,   /* it lies within a call */
} Reach;

/* The frame keeps the address if a file has a function there, and is otherwise in the module's
 * unknown function. Repeated addresses cost one lookup. */
FrameId binaries_frame(Binaries *binaries, const Mapping *mapping, uint64_t address, Reach reach);
/* For an address that counts from the binary's first segment: the mapping that binaries_frame takes
 * with it. */
Mapping binaries_map_from_base(Binaries *binaries, Binary *binary, uint64_t address);
/* Counts samples for which binaries_frame was not called, so that the notes give true shares. The
 * binary is NULL for those that are in none. */
void binaries_count_samples(Binaries *binaries, Binary *binary, size_t count);
/* Moves the state, which is at that address, on to the caller. */
Unwound binaries_unwind(Binaries *binaries, const Mapping *mapping, uint64_t address,
                        MachineState *state);
