#include "parsers/formats/folded/folded_line.h"

bool folded_is_comment(Text line) {
    return text_is(line, "#") || text_starts_with(line, "# ");
}

bool folded_split_line(Text line, FoldedLine *folded) {
    /* Some languages print a whole number as "6.". So does a sentence that ends in one. */
    bool has_point = text_take_suffix(&line, ".");
    if (!is_digit(text_last(line)))
        return false;
    Text count = text_take_last_word(&line);
    *folded = (FoldedLine){.stack = line, .count_length = count.length};
    Text rest = count;
    folded->is_whole = text_take_integer(&rest, &folded->count) && !rest.length;
    folded->amount = (double)folded->count;
    if (has_point)
        return folded->is_whole && line.length && !folded_could_be_prose(folded);
    return folded->is_whole || text_to_decimal(count, &folded->amount);
}

Text folded_root(const FoldedLine *folded) {
    return text_before(folded->stack, text_find_byte(folded->stack, ';'));
}

FoldedEnding folded_ending(const FoldedLine *folded) {
    enum { GROUP = 3 };
    FoldedLine shorter;
    if (!is_digit(text_last(folded->stack)) || !folded_split_line(folded->stack, &shorter))
        return folded->count_length > GROUP && folded->is_whole ? ENDS_IN_LONG_COUNT
                                                                : ENDS_IN_COUNT;
    bool is_grouped = folded->is_whole && folded->count_length == GROUP && shorter.is_whole &&
                      shorter.count_length <= GROUP;
    return is_grouped ? ENDS_IN_GROUPS : ENDS_IN_TWO_NUMBERS;
}

/* Rust's tracing-flame puts a space after each semicolon, as prose does. */
static bool are_all_names(Text stack) {
    while (stack.length) {
        Text frame = text_trim(text_take_until(&stack, ';'));
        if (!frame.length || (text_contains(frame, " ") && !text_contains(frame, "::")))
            return false;
    }
    return true;
}

bool folded_could_be_prose(const FoldedLine *folded) {
    Text stack = folded->stack;
    size_t semicolon = text_find_byte(stack, ';');
    if (semicolon != TEXT_NOT_FOUND)
        return is_blank(text_first(text_from(stack, semicolon + 1))) && !are_all_names(stack);
    return text_last(stack) == ':' ||
           (text_find_byte(stack, ' ') != TEXT_NOT_FOUND && text_last(stack) != ')');
}

bool folded_reads_as_sentence(const FoldedLine *folded) {
    static const char *const SIGNS_OF_CODE[] = {"(", "<", "::", "_["};
    for (size_t i = 0; i < sizeof SIGNS_OF_CODE / sizeof *SIGNS_OF_CODE; i++)
        if (text_contains(folded->stack, SIGNS_OF_CODE[i]))
            return false;
    Text rest = folded->stack;
    text_take_word(&rest);
    text_take_word(&rest);
    return text_last(folded->stack) == ':' || (rest.length && text_last(rest) != ']');
}

Text folded_take_austin_thread(Text *stack, int64_t *pid, int64_t *tid) {
    Text rest = *stack;
    int64_t process = 0;
    if (!text_take_prefix(&rest, "P") || !text_take_digits(&rest, &process) ||
        !text_take_prefix(&rest, ";T"))
        return text_of("");
    Text thread = text_before(rest, text_find_byte(rest, ';'));
    rest = text_from(rest, thread.length);
    /* Newer versions put the interpreter's number before the thread's. */
    if (!text_to_hex(text_before(thread, text_find_byte(thread, ':')), &(uint64_t){0}))
        return text_of("");
    if (text_contains(thread, ":"))
        text_take_until(&thread, ':');
    if (thread.length && !text_to_hex(thread, &(uint64_t){0}))
        return text_of("");
    /* Older ones give a pthread's address. */
    int64_t id = 0;
    *tid = text_to_digits(thread, &id) ? id : *tid;
    *pid = process;
    Text roots = text_before(*stack, stack->length - rest.length);
    *stack = text_from(rest, 1);
    return roots;
}

Text folded_take_python_thread(Text *stack, int64_t *tid) {
    Text rest = *stack;
    Text root = text_take_until(&rest, ';');
    Text id = root;
    if (!rest.length || !text_take_prefix(&id, "tid:") || !text_to_digits(id, tid))
        return text_of("");
    *stack = rest;
    return root;
}
