#include "parsers/native/line_marks.h"

#include "model/base/hash.h"
#include "model/base/id_map.h"

struct CodeLine {
    uint64_t place; /* a hash of its file, and then its number */
    uint32_t columns;
};

static uint64_t place_of(const char *file, uint32_t line) {
    return id_pair((uint32_t)hash_text(text_of(file)), line);
}

static int compare_lines(const void *left, const void *right) {
    const struct CodeLine *a = left, *b = right;
    return a->place != b->place ? COMPARE(a->place, b->place) : COMPARE(a->columns, b->columns);
}

static void read_lines(CodeLines *lines, Dwarf_Die *unit) {
    Dwarf_Lines *rows = NULL;
    size_t count = 0;
    dwarf_getsrclines(unit, &rows, &count);
    for (size_t i = 0; i < count; i++) {
        Dwarf_Line *row = dwarf_onesrcline(rows, i);
        int line = 0, column = 0;
        if (dwarf_lineno(row, &line) == 0 && dwarf_linecol(row, &column) == 0)
            ARRAY_PUSH(*lines,
                       (struct CodeLine){place_of(dwarf_linesrc(row, NULL, NULL), (uint32_t)line),
                                         (uint32_t)column});
    }
    ARRAY_PUSH(*lines, (struct CodeLine){UINT64_MAX, 0});
    ARRAY_SORT(*lines, compare_lines);
    size_t kept = 0;
    struct CodeLine last = {0};
    ARRAY_EACH (each, *lines) {
        struct CodeLine row = *each;
        if (!kept || row.place != last.place)
            lines->items[kept++] = (struct CodeLine){row.place, row.columns + 1};
        else if (row.columns != last.columns)
            lines->items[kept - 1].columns =
                (uint32_t)hash_pair(lines->items[kept - 1].columns, row.columns);
        last = row;
    }
    lines->count = kept;
}

static size_t count_before(const CodeLines *lines, uint64_t place) {
    size_t low = 0;
    for (size_t high = lines->count - 1; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (lines->items[middle].place < place)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

LineMark line_mark(CodeLines *lines, Dwarf_Die *unit, const char *file, uint32_t first_line,
                   uint32_t line) {
    if (!lines->count)
        read_lines(lines, unit);
    uint64_t place = place_of(file, line);
    size_t at = count_before(lines, place);
    return (LineMark){(uint32_t)(at - count_before(lines, place_of(file, first_line))),
                      lines->items[at].place == place ? lines->items[at].columns : 0};
}

void code_lines_free(CodeLines *lines) {
    ARRAY_FREE(*lines);
}
