/* Answers questions about one module's machine code: which source it came from, and what its
 * instructions are. That is slow, so it is done only when a question needs it. A locator holds on
 * to the module's code, and never reads the profile's file. */
#pragma once

#include "model/base/arena.h"
#include "model/base/error.h"
#include "model/base/memory.h"
#include "model/base/progress.h"

/* A place in a module's machine code. */
typedef struct {
    /* An offset in the module's file. If `into_function` is set, only the offset within a memory
     * page is reliable, and the function's name determines the rest. */
    uint64_t place;
    uint32_t module;        /* NO_ID for a frame that has no address */
    uint32_t into_function; /* bytes from the function's start, or NO_ID */
    bool is_return;         /* a call returns to it, so it stands for the instruction before */
    bool is_linked;         /* `place` is a link-time address, not a file offset */
    bool is_inlined;        /* known to be code of another function */
    uint32_t scope;         /* once it is located: its innermost one in the profile, or 0 */
} Address;

/* Identifies a source line across builds, even if comments are added or removed around it. */
typedef struct {
    uint32_t rank;    /* how many lines of its function have code and come before it */
    uint32_t columns; /* a hash of the columns in which it has code */
} LineMark;

/* A function that an address is in, and the line that it has reached there. Texts may be empty. */
typedef struct {
    Text symbol, name, full_name;
    Text home; /* where the function is defined */
    uint32_t first_line;
    Text file;
    uint32_t line;
    LineMark mark;
} Scope;

/* The function that has the machine code, and then each that was inlined into the one before. */
typedef struct {
    const Scope *items;
    size_t count;
    const char *missing_file; /* that would name the functions, if only a line was found; or NULL */
} Scopes;

typedef enum { FLOW_ON, FLOW_JUMP, FLOW_CALL, FLOW_RETURN } ControlFlow;

typedef struct {
    uint64_t address; /* as linked */
    uint64_t target;  /* of a direct jump or call, or 0 */
    const char *text;
    const char *callee; /* the symbol of the other function that it leads to, or NULL */
    ControlFlow flow;
} Instruction;

/* The instructions of one function. There is at least one. */
typedef struct {
    uint64_t start, end;
    ARRAY(Instruction) instructions;
    Arena texts;
} MachineCode;

/* `function` is the name that the profile has for the address. */
typedef struct {
    /* Call it before any lookup. False if the recorded code is no longer available. */
    bool (*open)(void *state);
    /* Gives a linked address that lies within the instruction. */
    bool (*link)(void *state, const Address *address, Text function, uint64_t *linked);
    /* Much faster than find_scopes, since it reads no line tables. */
    bool (*is_inlined)(void *state, uint64_t linked);
    /* The result lasts until the next call. Without `with_marks`, each `mark` is zero. */
    Scopes (*find_scopes)(void *state, uint64_t linked, bool with_marks);
    /* The function that holds the address, which lasts as long as the locator; or NULL. */
    const MachineCode *(*disassemble)(void *state, uint64_t linked, Progress *progress,
                                      Error *error);
    void (*release)(void *state);
} LocatorKind;

typedef struct {
    const LocatorKind *kind;
    void *state;
    size_t owners;
} Locator;

/* Takes over the state. */
Locator *locator_create(const LocatorKind *kind, void *state);
/* Returns another reference, to be freed like the first. Both functions accept NULL. */
Locator *locator_share(Locator *locator);
void locator_free(Locator *locator);
