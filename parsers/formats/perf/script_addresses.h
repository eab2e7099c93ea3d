/* Keeps the addresses when we run perf script on a recording ourselves. Addresses in saved text are
 * dropped, since the text does not say which build of a binary they refer to. */
#pragma once

#include "model/base/id_map.h"
#include "parsers/shared/format.h"

/* Set the first three, and leave the rest zero. */
typedef struct {
    Parse *parse;
    Text build_ids;    /* what perf buildid-list prints */
    bool are_of_calls; /* a caller's address is in its call, and not just after it */
    IdMap modules;     /* by path */
    IdMap frames;      /* by function and offset */
} ScriptAddresses;

/* The frame for an address that is `offset` bytes into the function whose entry is given. `callee`
 * is the next frame inwards. Either of those may be NO_ID. */
FrameId script_addresses_frame(ScriptAddresses *addresses, FrameId entry, uint64_t address,
                               uint32_t offset, FrameId callee);
void script_addresses_free(ScriptAddresses *addresses);
