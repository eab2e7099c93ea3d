#include "parsers/formats/stack_counts/count_lines.h"

const CountHeading *count_read_heading(Text line) {
    static const CountHeading SAMPLES = {"samples", "samples", 1, true};
    static const CountHeading OFF_CPU = {"off-cpu", UNIT_SECONDS, NANOSECONDS / 1000000, false};
    static const CountHeading CALLS = {"calls", "calls", 1, true};
    if (text_take_phrase(&line, "Sampling at "))
        return text_contains(line, "stack") ? &SAMPLES : NULL;
    if (!text_take_phrase(&line, "Tracing "))
        return NULL;
    if (text_starts_with_phrase(line, "off-CPU time (us)") ||
        text_starts_with_phrase(line, "blocked time (us)"))
        return &OFF_CPU;
    return text_take_digits(&line, &(int64_t){0}) && text_starts_with_phrase(line, "functions for")
               ? &CALLS
               : NULL;
}

static bool take_enclosed_id(Text *line, const char *open, const char *close, int64_t *id) {
    Text rest = *line;
    Text word = text_take_last_word(&rest);
    if (!text_take_prefix(&word, open) || !text_take_suffix(&word, close) ||
        !text_to_digits(word, id))
        return false;
    *line = rest;
    return true;
}

bool count_read_owner(Text line, CountOwner *owner) {
    bool is_owner = false;
    owner->id = ABSENT;
    if (text_first(line) == '-') {
        is_owner = text_take_phrase(&line, "- ") && take_enclosed_id(&line, "(", ")", &owner->id);
    } else if (text_last(line) == ']') {
        is_owner = take_enclosed_id(&line, "[", "]", &owner->id) && line.length;
    } else if (text_starts_with(line, "target: ") || text_starts_with(line, "waker: ")) {
        text_take_word(&line);
        is_owner = true;
        if (text_contains(line, " ") && !take_enclosed_id(&line, "", "", &owner->id))
            owner->id = ABSENT;
    }
    owner->name = line;
    return is_owner;
}

bool count_take_map(Text *line, Text *name) {
    if (text_first(*line) != '@')
        return false;
    size_t end = 1;
    while (end < line->length &&
           (is_letter(line->start[end]) || is_digit(line->start[end]) || line->start[end] == '_'))
        end++;
    Text rest = text_from(*line, end);
    if (!text_take_prefix(&rest, "["))
        return false;
    *name = text_before(*line, end);
    *line = rest;
    return true;
}

bool count_take_map_value(Text *line, Text *value) {
    size_t end = text_find_last(*line, "]:");
    if (end == TEXT_NOT_FOUND)
        return false;
    *value = text_trim(text_from(*line, end + strlen("]:")));
    *line = text_before(*line, end);
    return true;
}

bool count_is_address(Text word) {
    enum { FEWEST_BARE_DIGITS = 6 };
    return (text_starts_with(word, "0x") || word.length >= FEWEST_BARE_DIGITS) &&
           text_to_hex(word, &(uint64_t){0});
}

bool count_is_dtrace_frame(Text line) {
    size_t tick = text_find_byte(line, '`');
    if (tick == TEXT_NOT_FOUND)
        return text_starts_with(line, "0x") && count_is_address(line);
    Text symbol = text_from(line, tick + 1);
    return tick > 0 && symbol.length && !text_contains(symbol, "`") &&
           (!text_contains(text_before(line, tick), " ") || text_contains(symbol, "0x"));
}

bool count_is_other_text(Text line) {
    static const char *const STARTS[] = {
        "% ", "+ ", "```", "CPU ID", "WARNING:", "Attaching ", "Attached ", "ERROR:", "dtrace: "};
    for (size_t i = 0; i < COUNT_OF(STARTS); i++)
        if (text_starts_with_phrase(line, STARTS[i]))
            return true;
    Text rest = line;
    Text first = text_take_word(&rest);
    bool is_probe = text_to_digits(first, &(int64_t){0}) &&
                    text_to_digits(text_take_word(&rest), &(int64_t){0});
    bool is_prompt =
        text_contains(line, "$ ") || text_contains(line, "# ") || text_contains(line, " % ");
    return is_probe || is_prompt || strchr(".:?!", text_last(line));
}

bool count_enters_kernel(Text line) {
    static const char *const ENTRIES[] = {"entry_SYS",
                                          "entry_INT80",
                                          "asm_",
                                          "ret_from_",
                                          "page_fault",
                                          "async_page_fault",
                                          "apic_timer_",
                                          "common_interrupt",
                                          "system_call",
                                          "secondary_startup",
                                          "common_startup",
                                          "el0",
                                          "el1",
                                          "ffff",
                                          "0xffff"};
    for (size_t i = 0; i < COUNT_OF(ENTRIES); i++)
        if (text_starts_with(line, ENTRIES[i]))
            return true;
    return false;
}

/* `+0x1f` or `+31`. */
static Text without_offset(Text symbol) {
    size_t plus = text_find_last_byte(symbol, '+');
    bool has_offset = plus != TEXT_NOT_FOUND && plus > 0 &&
                      is_digit(text_first(text_from(symbol, plus + 1))) &&
                      text_to_hex(text_from(symbol, plus + 1), &(uint64_t){0});
    return has_offset ? text_before(symbol, plus) : symbol;
}

/* ` (/usr/bin/oven)`, ` ([kernel.kallsyms])`, ` (oven+0x1234)` or ` [libc.so.6]`. */
static Text take_module(Text *line) {
    bool is_bracketed = text_last(*line) == ']';
    size_t open = text_find_last(*line, is_bracketed ? " [" : " (");
    if (open == TEXT_NOT_FOUND || (!is_bracketed && text_last(*line) != ')'))
        return text_of("");
    Text module = text_from(text_before(*line, line->length - 1), open + 2);
    if (is_bracketed ? text_contains(module, " ")
                     : !strchr("/[", text_first(module)) && !text_contains(module, "+0x"))
        return text_of("");
    module = without_offset(module);
    *line = text_trim_end(text_before(*line, open));
    return text_is(module, "unknown") || text_is(module, UNKNOWN_SYMBOL) ? text_of("") : module;
}

FrameId count_frame(Parse *parse, Text line) {
    Builder *builder = parse->builder;
    Text rest = line;
    if (text_first(line) == '#' && is_digit(text_first(text_from(text_take_word(&rest), 1))))
        line = rest;
    rest = line;
    if (count_is_address(text_take_word(&rest)) && rest.length)
        line = rest;
    Text module = count_is_dtrace_frame(line) && text_contains(line, "`")
                      ? text_take_until(&line, '`')
                      : take_module(&line);
    bool is_kernel = text_take_suffix(&line, "_[k]");
    line = without_offset(line);
    StringId module_id = builder_string(builder, module);
    bool is_unnamed = !line.length || text_is(line, UNKNOWN_SYMBOL) ||
                      (is_digit(text_first(line)) && count_is_address(line)) ||
                      (text_starts_with(line, "ffff") && count_is_address(line));
    FunctionId function = is_unnamed ? symbols_unknown(parse->symbols, module_id)
                                     : symbols_function(parse->symbols, line, module_id);
    if (is_kernel)
        builder_profile(builder)->functions.items[function].flags |= FUNCTION_KERNEL;
    return builder_entry(builder, function);
}
