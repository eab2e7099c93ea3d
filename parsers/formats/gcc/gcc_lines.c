/* One grammar covers all three layouts: a name, a colon, one or three times, and memory. */
#include "parsers/formats/gcc/gcc_report.h"

#define LARGEST_FIGURE 1e18

bool gcc_is_heading(Text line) {
    return text_starts_with_phrase(line, "Execution times (seconds)") ||
           (text_take_phrase(&line, "Time variable") &&
            (text_starts_with(line, "usr") || text_starts_with(line, "wall")));
}

static bool take_percentage(Text *text) {
    int64_t percent = 0;
    *text = text_trim_start(*text);
    if (!text_take_prefix(text, "("))
        return false;
    *text = text_trim_start(*text);
    return text_take_digits(text, &percent) && text_take_prefix(text, "%)");
}

/* A time always has a decimal point, and memory never has. */
static bool take_time(Text *text, int64_t *time) {
    Text rest = text_trim_start(*text);
    Text after_digits = rest;
    int64_t whole = 0;
    double seconds = 0;
    if (!text_take_digits(&after_digits, &whole) || text_first(after_digits) != '.' ||
        !text_take_decimal(&rest, &seconds) || seconds * NANOSECONDS > LARGEST_FIGURE)
        return false;
    *time = llround(seconds * NANOSECONDS);
    *text = rest;
    return true;
}

static bool take_memory(Text *text, int64_t *bytes) {
    *text = text_trim_start(*text);
    if (!text_take_digits(text, bytes))
        return false;
    int shift = text_take_phrase(text, "kB") || text_take_prefix(text, "k") ? 10
                : text_take_prefix(text, "M")                               ? 20
                : text_take_prefix(text, "G")                               ? 30
                                                                            : 0;
    return !__builtin_mul_overflow(*bytes, INT64_C(1) << shift, bytes);
}

static bool read_figures(Text text, GccRow *row) {
    static const char *const LABELS[] = {"usr", "sys", "wall"};
    bool has_percentages = row->kind != GCC_TOTAL;
    int64_t *figures = row->figures;
    size_t times = 0;
    for (; times < COUNT_OF(LABELS) && take_time(&text, &figures[times]); times++) {
        if (has_percentages && !take_percentage(&text))
            return false;
        text_take_phrase(&text, LABELS[times]);
    }
    if (times == 1) {
        figures[GCC_WALL] = figures[0];
        figures[GCC_USR] = figures[GCC_SYS] = ABSENT;
    } else if (times != COUNT_OF(LABELS)) {
        return false;
    }
    return take_memory(&text, &figures[GCC_MEMORY]) && (!has_percentages || take_percentage(&text));
}

/* Timers that overlap the others, though GCC does not mark them as such. */
static bool overlaps_unmarked(Text name) {
    static const char *const NAMES[] = {"callgraph functions expansion", "callgraph ipa passes",
                                        "module import", "module export", "module mapper"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (text_is(name, NAMES[i]))
            return true;
    return false;
}

static GccRowKind take_kind(Text *name) {
    if (text_take_prefix(name, "`-"))
        return GCC_DETAIL;
    if (text_take_prefix(name, "|") || overlaps_unmarked(*name))
        return GCC_OVERLAP;
    if (text_starts_with(*name, "phase "))
        return GCC_PHASE;
    return text_is(*name, "TOTAL") ? GCC_TOTAL : GCC_PASS;
}

bool gcc_read_row(Text line, GccRow *row, Text *name) {
    *name = text_trim(text_take_until(&line, ':'));
    *row = (GccRow){.kind = take_kind(name), .function = NO_ID, .parent = NO_ID};
    *name = text_trim(*name);
    /* Parallel compilers can interleave their output, putting figures or a name inside a name. */
    return name->length && read_figures(line, row) && !text_contains(*name, "%") &&
           !text_contains(*name, "  ") && !text_contains(line, " :");
}

bool gcc_is_broken_row(Text line) {
    return text_contains(line, "%)") || text_starts_with_phrase(line, "TOTAL :");
}
