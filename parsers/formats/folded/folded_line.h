/* The syntax of one line of folded stacks. */
#pragma once

#include "model/base/text.h"

typedef struct {
    Text stack; /* frames between semicolons, outermost first; it may be empty */
    bool is_whole;
    int64_t count; /* when it is whole */
    double amount;
    size_t count_length; /* in bytes */
} FoldedLine;

typedef enum {
    ENDS_IN_COUNT,
    ENDS_IN_LONG_COUNT,  /* of over three digits, so the file does not group thousands */
    ENDS_IN_GROUPS,      /* as in "1 234", which may be one count or two numbers */
    ENDS_IN_TWO_NUMBERS, /* the first is a count in a differential file, or else ends a name */
    FOLDED_ENDINGS,
} FoldedEnding;

bool folded_is_comment(Text line);
bool folded_split_line(Text line, FoldedLine *folded);
Text folded_root(const FoldedLine *folded);
FoldedEnding folded_ending(const FoldedLine *folded);
/* One frame of several words, which a sentence that ends in a number would also give. */
bool folded_could_be_prose(const FoldedLine *folded);
/* Of such a line: whether it has three words or a final colon, and nothing that code has. */
bool folded_reads_as_sentence(const FoldedLine *folded);
/* Takes Austin's `P12;T34` from the start of a stack. Empty if it is not there. */
Text folded_take_austin_thread(Text *stack, int64_t *pid, int64_t *tid);
/* The same for the `tid:34` of Python's own sampler. */
Text folded_take_python_thread(Text *stack, int64_t *tid);
