/* The syntax of one line of folded stacks. */
#pragma once

#include "model/base/text.h"

typedef struct {
    Text stack; /* frames between semicolons, outermost first; it may be empty */
    bool is_whole;
    int64_t count; /* when it is whole */
    double amount;
} FoldedLine;

bool folded_is_comment(Text line);
bool folded_split_line(Text line, FoldedLine *folded);
/* Whether the stack's last word is a number too, as in a differential file. */
bool folded_has_second_count(const FoldedLine *folded);
/* One frame of several words, which a sentence that ends in a number would also give. */
bool folded_could_be_prose(const FoldedLine *folded);
/* Of such a line: whether it has three words or a final colon, and nothing that code has. */
bool folded_reads_as_sentence(const FoldedLine *folded);
/* Takes Austin's `P12;T34` from the start of a stack. Empty if it is not there. */
Text folded_take_austin_thread(Text *stack, int64_t *pid, int64_t *tid);
