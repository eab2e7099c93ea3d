/* One chunk of a recording, held in memory. It has its own types, constants and clock, and its
 * events refer to constants that follow them. */
#pragma once

#include "parsers/formats/jfr/types.h"

/* A damaged file can use one constant in several of these ways. */
typedef enum { AS_STACK, AS_METHOD, AS_THREAD, AS_CLASS, JFR_USES } JfrUse;

typedef struct {
    const uint8_t *start;
    uint32_t meanings[JFR_USES]; /* its id in the profile for each use, or NO_ID */
} JfrConstant;

typedef struct {
    IdMap index_of_key;
    ARRAY(JfrConstant) constants;
    size_t events; /* of that type */
} JfrPool;

typedef struct {
    JfrCursor body;     /* its whole events */
    int64_t start_time; /* in nanoseconds since 1970 */
    int64_t start_ticks;
    double tick; /* in nanoseconds */
    JfrTypes types;
    JfrPool *pools;  /* by type */
    bool is_damaged; /* some events or constants could not be read */
} JfrChunk;

/* Finds the types and constants in `body`, which it shortens to its whole events. False if there
 * are no types. Close it either way. */
bool jfr_chunk_open(JfrChunk *chunk);
void jfr_chunk_close(JfrChunk *chunk);

/* Takes the next event from `rest`. Its type is an index, or NO_ID for types and constants. */
bool jfr_next_event(const JfrChunk *chunk, JfrCursor *rest, uint32_t *type, JfrCursor *event);

/* NULL if the record has no such field, or the field is no key, or its constant is missing. */
JfrConstant *jfr_constant(const JfrChunk *chunk, const JfrRecord *record, uint32_t field);
/* Reads that constant. If there is none, every field of the result is missing. */
bool jfr_follow(const JfrChunk *chunk, const JfrRecord *record, uint32_t field, JfrRecord *to);
/* The field with this name, in the record's type. */
uint32_t jfr_field(const JfrChunk *chunk, const JfrRecord *record, const char *name);
/* Replaces `out` with a string, or with the one that a symbol or the like holds. */
Text jfr_text(const JfrChunk *chunk, const JfrRecord *record, const char *field, Buffer *out);
/* The items of an array of records. False if the field is none. */
bool jfr_open_array(const JfrChunk *chunk, const JfrRecord *record, uint32_t field,
                    JfrCursor *items, size_t *count, uint32_t *type);
