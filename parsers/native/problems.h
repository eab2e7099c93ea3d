/* Why addresses have no names or lines: one note for each cause, however many binaries share it. */
#pragma once

#include "model/profile/builder.h"

typedef enum {
    PROBLEM_CHANGED,
    PROBLEM_MISSING,
    PROBLEM_STRIPPED,
    PROBLEM_DWARF_UNREADABLE,
    PROBLEM_OTHER_KERNEL,
    PROBLEM_KERNEL_RESTRICTED,
    PROBLEM_KERNEL_MISSING,
    PROBLEM_KERNEL_UNPLACED,
    PROBLEM_MODULE_MISSING,
    PROBLEM_JIT_MAP_MISSING,
    PROBLEM_JIT_MAP_DAMAGED,
    PROBLEM_JIT_DUMP_DAMAGED,
    PROBLEM_COUNT,
} Problem;

/* All zeroes is none. */
typedef struct {
    Buffer names[PROBLEM_COUNT];
    size_t counts[PROBLEM_COUNT];
    double percents[PROBLEM_COUNT];
    Buffer most_stripped; /* the path of the stripped binary with the most samples */
    double most_stripped_percent;
} Problems;

/* `percent` is the binary's share of the samples. */
void problems_add(Problems *problems, Problem problem, Text name, double percent);
/* Adds the notes and frees the rest. A cause that touches many of the samples gets a warning.
 * Returns whether one of those warnings explains missing names. */
bool problems_finish(Problems *problems, Builder *builder);
