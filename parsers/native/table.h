/* Symbols by address, with perf's rules for aliases and for symbols that have no size. */
#pragma once

#include "model/base/memory.h"
#include "model/profile/profile.h"

typedef enum { BINDING_WEAK, BINDING_LOCAL, BINDING_GLOBAL } Binding; /* from least preferred */

typedef struct {
    uint64_t start, end;
    const char *name;   /* borrowed */
    uint32_t order;     /* in which it was added */
    uint32_t enclosing; /* the nearest earlier symbol that ends later, or NO_ID */
    uint32_t namesakes; /* how many symbols at lower addresses have its name */
    uint8_t binding;
    bool is_unsized; /* `end` is only a limit: it stops at the next symbol */
    bool is_plt;     /* the stub that calls `name` */
} Symbol;

typedef ARRAY(Symbol) SymbolTable;

void symbol_table_add(SymbolTable *table, Symbol symbol);
/* Sorts the table and keeps one symbol for each address. Call it once, before any search. */
void symbol_table_finish(SymbolTable *table);
/* The innermost symbol that holds the address, or NULL. */
const Symbol *symbol_table_find(const SymbolTable *table, uint64_t address);
