/* Chains print symbols without their shared objects, so the rows say which function is meant. */
#include "parsers/formats/perf/report_chains.h"

enum { SEVERAL = NO_ID - 1 };

typedef struct {
    Parse *parse;
    IdMap in_thread, anywhere; /* symbol to function, or to SEVERAL */
    bool has_call_sites;
} Names;

static void record(IdMap *map, uint64_t key, FunctionId function) {
    uint32_t known = id_map_get(map, key);
    id_map_set(map, key, known == NO_ID || known == function ? function : SEVERAL);
}

/* "work mill.c:12" and "work +24" both stand for "work". */
static StringId without_call_site(Names *names, StringId name) {
    Builder *builder = names->parse->builder;
    if (id_map_get(&names->anywhere, name) != NO_ID)
        return name;
    Text text = profile_text(builder_profile(builder), name);
    bool inlined = text_take_suffix(&text, " (inlined)");
    Text site = text_take_last_word(&text);
    if (!text.length || !(is_digit(text_last(site)) || text_last(site) == ']'))
        return name;
    Buffer bare = {0};
    buffer_printf(&bare, "%.*s%s", TEXT_ARGS(text), inlined ? " (inlined)" : "");
    StringId key = builder_string(builder, buffer_text(&bare));
    buffer_free(&bare);
    names->has_call_sites = names->has_call_sites || id_map_get(&names->anywhere, key) != NO_ID;
    return names->has_call_sites ? key : name;
}

static FunctionId resolve(Names *names, const TableRow *row, StringId name) {
    if (name == row->symbol)
        return row->function;
    uint32_t function = id_map_get(&names->in_thread, id_pair(row->thread, name));
    if (function == NO_ID)
        function = id_map_get(&names->anywhere, name);
    if (function == NO_ID) {
        Text symbol = profile_text(builder_profile(names->parse->builder), name);
        function = perf_function(names->parse, symbol, 0, 0);
        id_map_set(&names->anywhere, name, function);
    }
    if (function != SEVERAL)
        return function;
    builder_note(names->parse->builder, "Call chains do not name shared objects, so calls of a "
                                        "symbol that several objects define may be left out.");
    return NO_ID;
}

bool chains_resolve_names(ReportTable *table, Parse *parse) {
    Names names = {.parse = parse};
    ARRAY_EACH (row, table->rows) {
        record(&names.in_thread, id_pair(row->thread, row->symbol), row->function);
        record(&names.anywhere, row->symbol, row->function);
    }
    /* A first pass, since one name with a call site shows that all the names have them. */
    ARRAY_EACH (node, table->nodes)
        without_call_site(&names, node->name);
    ARRAY_EACH (node, table->nodes)
        node->name = without_call_site(&names, node->name);
    ARRAY_EACH (row, table->rows) {
        for (uint32_t id = row->first_node; id < row->end_node; id++) {
            ChainNode *node = &table->nodes.items[id];
            node->function = node->name ? resolve(&names, row, node->name) : NO_ID;
        }
    }
    id_map_free(&names.in_thread);
    id_map_free(&names.anywhere);
    return names.has_call_sites;
}
