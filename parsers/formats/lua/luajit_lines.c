#include "parsers/formats/lua/luajit_lines.h"

bool luajit_is_state(Text label) {
    return text_is(label, "Compiled") || text_is(label, "Interpreted") ||
           text_is(label, "C code") || text_is(label, "Garbage Collector") ||
           text_is(label, "JIT Compiler");
}

Text luajit_take_frame(Text *label) {
    Text whole = *label;
    size_t at = text_find(whole, " < ");
    if (at != TEXT_NOT_FOUND) {
        *label = text_from(whole, at + strlen(" < "));
        return text_before(whole, at);
    }
    at = text_find_last(whole, " > ");
    label->length = at == TEXT_NOT_FOUND ? 0 : at;
    return at == TEXT_NOT_FOUND ? whole : text_from(whole, at + strlen(" > "));
}

static bool take_amount(Text *line, LuajitRow *row) {
    if (!text_take_digits(line, &row->amount))
        return false;
    row->is_percent = text_take_prefix(line, "%");
    return is_blank(text_first(*line)) && (!row->is_percent || row->amount <= 100);
}

static LuajitEvidence evidence_of(Text label, bool spaced) {
    Text frame = luajit_take_frame(&label);
    if (luajit_is_state(frame) || text_starts_with(frame, "TRACE "))
        return LUAJIT_OWN_NAME;
    Text word = text_take_word(&frame);
    if (frame.length)
        return LUAJIT_ANY_TEXT;
    if (text_contains(word, ".lua:") && !text_contains(word, ";"))
        return LUAJIT_OWN_NAME;
    return spaced ? LUAJIT_SPACED : LUAJIT_ONE_WORD;
}

static bool has_letter(Text text) {
    while (text.length && !is_letter(text_first(text)))
        text = text_from(text, 1);
    return text.length > 0;
}

bool luajit_row(Text line, LuajitRow *row) {
    line = text_trim_start(line);
    row->level = text_take_prefix(&line, "<- ")   ? LUAJIT_CALLER
                 : text_take_prefix(&line, "-> ") ? LUAJIT_CALLEE
                 : text_take_prefix(&line, "-- ") ? LUAJIT_PART
                                                  : LUAJIT_TOP;
    line = text_trim_start(line);
    if (!take_amount(&line, row))
        return false;
    row->label = text_trim_start(line);
    row->evidence = evidence_of(row->label, line.length - row->label.length == 2);
    if (!row->is_percent && row->evidence < LUAJIT_OWN_NAME)
        row->evidence = row->evidence == LUAJIT_SPACED ? LUAJIT_ONE_WORD : LUAJIT_ANY_TEXT;
    if (row->evidence == LUAJIT_OWN_NAME || !is_digit(text_first(row->label)))
        return row->label.length > 0;
    /* A zone may be called `2d`, but other tables have a second figure here. */
    row->evidence = LUAJIT_ANY_TEXT;
    return row->is_percent && has_letter(text_before(row->label, text_find_byte(row->label, ' ')));
}

bool luajit_source_title(Text line, Text *file) {
    *file = text_trim_start(line);
    return text_take_prefix(file, "====== ") && text_take_suffix(file, " ======");
}

bool luajit_source_line(Text line, LuajitRow *row) {
    line = text_trim_start(line);
    *row = (LuajitRow){.amount = -1};
    if (text_first(line) != '|' && !take_amount(&line, row))
        return false;
    row->label = text_trim_start(line);
    if (!text_take_prefix(&row->label, "|"))
        return false;
    text_take_prefix(&row->label, " ");
    return true;
}
