/* Finds the #include lines of a C or C++ file, without preprocessing it. */
#pragma once

#include "model/base/buffer.h"
#include "model/base/id_map.h"
#include "model/base/memory.h"
#include "parsers/includes/standards.h"

/* How conditional an #include line is, from least to most. */
typedef enum {
    CONDITION_NONE, /* an include guard at most */
    CONDITION_SOME,
    CONDITION_OPT_IN, /* the first branch of an #ifdef, which is seldom taken */
    CONDITION_NEVER,  /* #if 0 */
} Condition;

typedef struct {
    Text whole;   /* from the # to the end of the header's name */
    Text spelled; /* that name, with its quotes or brackets */
    uint32_t line;
    Condition condition;
    uint64_t needs; /* the hash of the macro that the nearest #ifdef around it asks for, or 0 */
    Standards standards; /* under which it can be reached */
    bool is_next;        /* #include_next */
    bool is_wanted;      /* an IWYU pragma says to keep it */
} Directive;

typedef ARRAY(Directive) Directives;

/* Leaves out the lines whose header a macro names. Unless they are NULL, `code` gets the file's
 * other words and brackets, each followed by a space, with # before a macro that is defined.
 * `macros` gets the hashes of those. The
 * texts point into `content`. Free `items`. */
Directives directives_find(Text content, Buffer *code, IdMap *macros);

static inline Text directive_header(const Directive *directive) {
    return (Text){directive->spelled.start + 1, directive->spelled.length - 2};
}
