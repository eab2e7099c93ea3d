/* Turns addresses in a recording's programs, libraries, JIT code and kernel into frames. */
#pragma once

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

/* `address` lies in a mapping of the binary that starts at `start` with that file `offset`.
 * The frame keeps the address if a file has a symbol there. With a NULL binary, or no symbol, it is
 * in the module's unknown function. Repeated addresses cost one lookup.
 */
FrameId binaries_frame(Binaries *binaries, Binary *binary, uint64_t start, uint64_t offset,
                       uint64_t address, bool is_return_address);
