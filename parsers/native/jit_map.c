#include "parsers/native/jit_map.h"

/* The entries' starts and ends cut memory into pieces, each of which gets one name. */
typedef struct {
    uint64_t start;
    size_t next_unnamed; /* itself until it has a name; then some later piece */
} Piece;

typedef ARRAY(Piece) Pieces;

static bool read_entry(Buffer *text, Text line, SymbolTable *entries) {
    uint64_t start, size;
    if (!text_to_hex(text_take_word(&line), &start) || !text_to_hex(text_take_word(&line), &size) ||
        !line.length || start + size < start)
        return false;
    text->bytes[(size_t)(line.start - text->bytes) + line.length] = 0;
    symbol_table_add(entries,
                     (Symbol){.start = start, .end = start + MAX(size, 1), .name = line.start});
    return true;
}

static int compare_pieces(const void *a, const void *b) {
    return COMPARE(((const Piece *)a)->start, ((const Piece *)b)->start);
}

static Pieces cut_into_pieces(const SymbolTable *entries) {
    Pieces pieces = {0};
    ARRAY_EACH (entry, *entries) {
        ARRAY_PUSH(pieces, (Piece){.start = entry->start});
        ARRAY_PUSH(pieces, (Piece){.start = entry->end});
    }
    ARRAY_SORT(pieces, compare_pieces);
    size_t kept = 0;
    ARRAY_EACH (piece, pieces) {
        if (kept && pieces.items[kept - 1].start == piece->start)
            continue;
        pieces.items[kept] = (Piece){piece->start, kept};
        kept++;
    }
    pieces.count = kept;
    return pieces;
}

/* Shortens the path as it goes, so that reused memory is not walked again and again. */
static size_t first_unnamed(Piece *pieces, size_t at) {
    while (pieces[at].next_unnamed != at) {
        pieces[at].next_unnamed = pieces[pieces[at].next_unnamed].next_unnamed;
        at = pieces[at].next_unnamed;
    }
    return at;
}

static void name_pieces(Pieces *pieces, const Symbol *entry, SymbolTable *table) {
    Piece *items = pieces->items, key = {.start = entry->start};
    const Piece *first = bsearch(&key, items, pieces->count, sizeof key, compare_pieces);
    for (size_t at = first_unnamed(items, (size_t)(first - items)); items[at].start < entry->end;
         at = first_unnamed(items, at)) {
        symbol_table_add(
            table,
            (Symbol){.start = items[at].start, .end = items[at + 1].start, .name = entry->name});
        items[at].next_unnamed = at + 1;
    }
}

size_t jit_map_parse(Buffer *text, SymbolTable *table) {
    SymbolTable entries = {0};
    size_t unread = 0;
    for (Text rest = buffer_text(text); rest.length;) {
        Text line = text_take_until(&rest, '\n');
        text_take_suffix(&line, "\r");
        line = text_trim(line);
        unread += line.length && !read_entry(text, line, &entries);
    }
    Pieces pieces = cut_into_pieces(&entries);
    for (size_t i = entries.count; pieces.items && i-- > 0;)
        name_pieces(&pieces, &entries.items[i], table);
    symbol_table_finish(table);
    ARRAY_FREE(pieces);
    ARRAY_FREE(entries);
    return unread;
}
