#include "model/compare/likeness.h"

#include "model/base/hash.h"
#include "model/query/names.h"

enum { RUST_HASH_DIGITS = 16 };

static size_t hex_length(Text text) {
    size_t length = 0;
    while (length < text.length && is_hex_digit(text.start[length]))
        length++;
    return length;
}

/* Takes a number that a compiler or a loader chose, judging by what stands before it. */
static bool take_generated_number(Text *rest, Text before) {
    static const char *const BEFORE_DECIMAL[] = {"#", "$_", "$", "/", ":", ".func", "'lambda", "."};
    if (!is_hex_digit(text_first(*rest)))
        return false;
    size_t length = hex_length(*rest);
    /* Keep the address in a name that is only an address: nothing else identifies it. */
    bool is_hash = (text_ends_with(before, "0x") && before.length > 2) ||
                   text_ends_with(before, "<lambda_") ||
                   (text_ends_with(before, "::h") && length >= RUST_HASH_DIGITS);
    bool is_serial = false;
    for (size_t i = 0; is_digit(text_first(*rest)) && i < COUNT_OF(BEFORE_DECIMAL); i++)
        is_serial |= text_ends_with(before, BEFORE_DECIMAL[i]);
    if (is_hash)
        *rest = text_from(*rest, length);
    while (is_serial && !text_starts_with(*rest, "0x") && is_digit(text_first(*rest)))
        *rest = text_from(*rest, 1);
    return is_hash || (is_serial && !text_starts_with(*rest, "0x"));
}

static void add_name(Text name, Buffer *out) {
    if (name_is_only_an_address(name)) {
        buffer_add(out, name);
        return;
    }
    for (Text rest = name; rest.length;) {
        Text before = text_before(name, name.length - rest.length);
        if (text_last(before) == ' ' && text_ends_with(before, "(lambda at ")) {
            Text place = text_before(rest, text_find_byte(rest, ')'));
            rest = text_from(rest, place.length - text_base_name(place).length);
        }
        if (!rest.length || take_generated_number(&rest, before))
            continue;
        buffer_add_byte(out, text_first(rest));
        rest = text_from(rest, 1);
    }
}

static void add_without_digits(Text text, Buffer *out) {
    for (size_t i = 0; i < text.length; i++)
        if (!is_digit(text.start[i]))
            buffer_add_byte(out, text.start[i]);
}

static Text last_components(Text path, size_t count) {
    Text directory = path;
    for (size_t i = 0; i < count; i++)
        directory = text_directory(directory);
    return text_from(path, directory.length + (directory.length > 1));
}

static bool names_a_path(const Label *label) {
    if (label->group == GROUP_FUNCTION && label->detail_at)
        return label->name[label->detail_at] == '/' || label->file;
    return group_is_by_location(label->group) || label->group == GROUP_UNIT ||
           label->group == GROUP_HEADER || text_is(text_of(label->file), label->name);
}

uint64_t likeness_of(const Label *label, size_t level, Buffer *scratch) {
    Text name = text_of(label->full_name ? label->full_name : label->name);
    buffer_clear(scratch);
    if (label->task && !level) {
        buffer_add(scratch, text_before(name, label->task->name_length));
    } else if (label->task || label->group == GROUP_MODULE || label->group == GROUP_THREAD ||
               label->group == GROUP_PROGRAM || label->is_placeholder) {
        add_without_digits(name, scratch);
    } else if (label->include) {
        buffer_add(scratch, last_components(text_of(label->file), LIKENESS_LEVELS - level));
        buffer_add_string(scratch, label->include->spelled);
    } else if (names_a_path(label)) {
        buffer_add(scratch, text_before(name, label->detail_at));
        buffer_add(scratch,
                   last_components(text_from(name, label->detail_at), LIKENESS_LEVELS - level));
    } else {
        add_name(level ? name_without_clone_suffix(name) : name, scratch);
        if (level + 1 < LIKENESS_LEVELS) {
            buffer_printf(scratch, "\n%s\n", text_base_name(text_of(label->file)).start);
            add_without_digits(text_base_name(text_of(label->module)), scratch);
        }
    }
    return hash_text(buffer_text(scratch));
}

uint64_t likeness_of_bare_name(const Label *label, Buffer *scratch) {
    buffer_clear(scratch);
    add_name(name_bare(name_without_clone_suffix(text_of(label->name))), scratch);
    return hash_text(buffer_text(scratch));
}
