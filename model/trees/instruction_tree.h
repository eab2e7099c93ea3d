/* The instructions of one function, in order, each with the functions that it calls. */
#pragma once

#include "model/costs/analysis.h"
#include "model/trees/tree.h"

#define FIGURE_ADDRESS "address"

typedef struct {
    const Instruction *instruction;
    uint32_t jumps_here;
    /* The innermost line that is the project's own, since a library's would explain little. */
    const char *file;
    uint32_t line;
    const char *inlined; /* the innermost function that it is code of, if that was inlined */
} InstructionRow;

/* NULL for any other kind of row. */
static inline const InstructionRow *instruction_of(const Node *node) {
    return node->kind == ROW_INSTRUCTION ? node->detail : NULL;
}

/* The analysis' profile must have kept its addresses. For a function that was only ever inlined,
 * they are those of the function that holds most of it. */
Tree *instruction_tree_create(Analysis *analysis, FunctionId function, Progress *progress);
