/* Turns the addresses of one module into source lines. That is slow, so it is done only when a
 * question needs them. It holds on to the module's code, and never reads the profile's file. */
#pragma once

#include "model/base/buffer.h"

/* A place in a module's machine code. */
typedef struct {
    /* An offset in the module's file. With `into_function`, only its place within a page of memory
     * is certain, and the function's name says the rest. */
    uint64_t place;
    uint32_t module;        /* NO_ID for a frame that has no address */
    uint32_t into_function; /* bytes from the function's start, or NO_ID */
    bool is_return;         /* a call returns to it, so it stands for the instruction before */
} Address;

typedef struct {
    /* Comes before any search. False if the code is no longer to be had as it was recorded. */
    bool (*open)(void *state);
    /* Replaces `file` and returns the line, or returns 0. */
    uint32_t (*find_line)(void *state, const Address *address, Text function, Buffer *file);
    void (*release)(void *state);
} LocatorKind;

typedef struct Locator Locator;

/* Takes over the state. */
Locator *locator_create(const LocatorKind *kind, void *state);
/* Another owner's handle, to be freed like the first. These two accept NULL. */
Locator *locator_share(Locator *locator);
void locator_free(Locator *locator);

bool locator_open(Locator *locator);
uint32_t locator_find_line(Locator *locator, const Address *address, Text function, Buffer *file);
