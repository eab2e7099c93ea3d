/* Python's marshal format, as data: numbers, strings and the starts of containers. Code objects are
 * stepped over. */
#pragma once

#include "parsers/shared/format.h"

typedef enum {
    MARSHAL_BAD, /* the input has ended, or is not marshal's */
    MARSHAL_END, /* of a dictionary */
    MARSHAL_NUMBER,
    MARSHAL_STRING,
    MARSHAL_TUPLE, /* its items follow */
    MARSHAL_DICT,  /* its keys and values follow, up to an end */
    MARSHAL_CODE,  /* private: callers get OTHER */
    MARSHAL_OTHER,
    /* A later reference to a container gives what marshal_remember was told of it. */
    MARSHAL_KNOWN,
} MarshalKind;

typedef struct {
    MarshalKind kind;
    uint32_t slot; /* under which the file may refer to a container again, or NO_ID */
    union {
        double number;
        StringId string;
        uint32_t count;   /* of a tuple */
        uint64_t meaning; /* of a known container */
    };
} MarshalValue;

/* Start with only `parse` set. */
typedef struct {
    Parse *parse;
    Text window;     /* the unread part of what was last peeked at */
    size_t peeked;   /* its whole length */
    uint64_t offset; /* of the start of that */
    bool has_ended;  /* before a value did */
    ARRAY(MarshalValue) slots;
    ARRAY(StringId) interned; /* Python 2 refers to strings by this list */
} Marshal;

MarshalValue marshal_next(Marshal *marshal);
/* `meaning` is the caller's to choose. A container that is not remembered comes back as OTHER. */
void marshal_remember(Marshal *marshal, MarshalValue container, uint64_t meaning);
uint64_t marshal_offset(const Marshal *marshal);
bool marshal_has_more(Marshal *marshal);
void marshal_free(Marshal *marshal);
