#include "parsers/native/table.h"

#include "model/base/hash.h"
#include "model/base/id_index.h"
#include "model/base/sorted.h"
#include "parsers/shared/symbols.h"

void symbol_table_add(SymbolTable *table, Symbol symbol) {
    symbol.order = (uint32_t)table->count;
    ARRAY_PUSH(*table, symbol);
}

static int compare_symbols(const void *left, const void *right) {
    const Symbol *a = left, *b = right;
    return a->start != b->start ? COMPARE(a->start, b->start) : COMPARE(a->order, b->order);
}

/* Of unsized aliases only the last gets a size, which is why perf shows that one. */
static void end_unsized_symbols(SymbolTable *table) {
    for (size_t i = 0; i + 1 < table->count; i++)
        if (table->items[i].is_unsized)
            table->items[i].end = MIN(table->items[i].end, table->items[i + 1].start);
}

typedef struct {
    size_t underscores, length;
} Spelling;

static Spelling spelling_of(const Symbol *symbol) {
    Buffer demangled = {0};
    bool is_mangled = symbol_demangle(text_of(symbol->name), false, &demangled);
    const char *name = is_mangled ? buffer_string(&demangled) : symbol->name;
    Spelling spelling = {strspn(name, "_"), strlen(name)};
    buffer_free(&demangled);
    return spelling;
}

static bool is_better_alias(const Symbol *candidate, const Symbol *best) {
    bool has_size = candidate->end > candidate->start;
    if (has_size != (best->end > best->start))
        return has_size;
    if (candidate->binding != best->binding)
        return candidate->binding > best->binding;
    if (strcmp(candidate->name, best->name) == 0)
        return false;
    Spelling ours = spelling_of(candidate), theirs = spelling_of(best);
    return ours.underscores != theirs.underscores ? ours.underscores < theirs.underscores
                                                  : ours.length > theirs.length;
}

static void drop_aliases(SymbolTable *table) {
    size_t kept = 0;
    ARRAY_EACH (symbol, *table) {
        if (!kept || table->items[kept - 1].start != symbol->start)
            table->items[kept++] = *symbol;
        else if (is_better_alias(symbol, &table->items[kept - 1]))
            table->items[kept - 1] = *symbol;
    }
    table->count = kept;
}

static void link_enclosing_symbols(SymbolTable *table) {
    for (uint32_t i = 0; i < table->count; i++) {
        uint32_t outer = i ? i - 1 : NO_ID;
        while (outer != NO_ID && table->items[outer].end <= table->items[i].end)
            outer = table->items[outer].enclosing;
        table->items[i].enclosing = outer;
    }
}

/* A rank, unlike an address, usually survives a rebuild, so that two runs can be compared. */
static void count_namesakes(SymbolTable *table) {
    IdIndex firsts = {0};
    uint32_t *counts = NEW(uint32_t, table->count); /* by the first symbol of each name */
    for (uint32_t i = 0; i < table->count; i++) {
        Symbol *symbol = &table->items[i];
        if (symbol->is_plt || !symbol->name[0])
            continue;
        IdProbe probe = id_index_probe(&firsts, hash_text(text_of(symbol->name)));
        uint32_t first = id_index_next(&firsts, &probe);
        while (first != NO_ID && strcmp(table->items[first].name, symbol->name) != 0)
            first = id_index_next(&firsts, &probe);
        if (first == NO_ID)
            id_index_insert(&firsts, &probe, i);
        else
            symbol->namesakes = ++counts[first];
    }
    free(counts);
    id_index_free(&firsts);
}

static bool is_sorted(const SymbolTable *table) {
    for (size_t i = 1; i < table->count; i++)
        if (table->items[i - 1].start > table->items[i].start)
            return false;
    return true;
}

void symbol_table_finish(SymbolTable *table) {
    /* The kernel's 100,000 symbols are already in order. */
    if (!is_sorted(table))
        ARRAY_SORT(*table, compare_symbols);
    end_unsized_symbols(table);
    drop_aliases(table);
    link_enclosing_symbols(table);
    count_namesakes(table);
}

const Symbol *symbol_table_find(const SymbolTable *table, uint64_t address) {
    size_t low = ARRAY_COUNT_UP_TO(*table, start, address);
    uint32_t index = low ? (uint32_t)low - 1 : NO_ID;
    while (index != NO_ID && table->items[index].end <= address)
        index = table->items[index].enclosing;
    return index == NO_ID ? NULL : &table->items[index];
}
