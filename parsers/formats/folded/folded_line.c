#include "parsers/formats/folded/folded_line.h"

bool folded_is_comment(Text line) {
    return text_is(line, "#") || text_starts_with(line, "# ");
}

bool folded_split_line(Text line, FoldedLine *folded) {
    if (!is_digit(text_last(line)))
        return false;
    Text count = text_take_last_word(&line);
    *folded = (FoldedLine){.stack = line};
    Text rest = count;
    folded->is_whole = text_take_integer(&rest, &folded->count) && !rest.length;
    folded->amount = (double)folded->count;
    return folded->is_whole || text_to_decimal(count, &folded->amount);
}

bool folded_has_second_count(const FoldedLine *folded) {
    FoldedLine shorter;
    return folded_split_line(folded->stack, &shorter);
}

bool folded_could_be_prose(const FoldedLine *folded) {
    Text stack = folded->stack;
    size_t semicolon = text_find_byte(stack, ';');
    if (semicolon != TEXT_NOT_FOUND)
        return is_blank(text_first(text_from(stack, semicolon + 1)));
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
