/* Runs two copies of a compile at once on one core, so that both see the same load. One of the two
 * is given an edited copy of a file. */
#pragma once

#include "model/base/error.h"

typedef enum { WHOLE, EDITED, SIDE_COUNT } Side;

typedef struct {
    const char *program, *directory;
    const char **arguments; /* they end in NULL */
    const char *edited_path;
    Text edited_content;
    size_t core;
} PairOrders;

typedef struct {
    struct {
        double cpu;  /* in seconds */
        Error error; /* the compiler's first, if it failed */
    } sides[SIDE_COUNT];
    Error new_warning; /* the first that only the edited side gave */
    bool was_edited;   /* the compiler did open that file */
    bool has_ended;
    Error failure; /* to run them at all */
} PairResult;

/* Call it in a new process. The compilers die if that does. */
void pair_run(const PairOrders *orders, PairResult *result);
