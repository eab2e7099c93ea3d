#include "parsers/native/debug_functions.h"

#include "model/base/id_index.h"

#include <dwarf.h>

enum { DEEPEST_ENTRY = 1000 };

/* In preorder, as are its ranges. */
typedef struct {
    Dwarf_Die entry;
    uint32_t parent; /* NO_ID for one in the function itself */
} InlinedCall;

struct DebugFunction {
    Dwarf_Die entry;
    bool is_read;
    ARRAY(InlinedCall) calls;
    DebugRanges ranges; /* sorted and disjoint, each with its innermost call */
};

/* Returns whether to go below the entry. It may change `mark`, which the entries there inherit. */
typedef bool Visitor(void *context, Dwarf_Die *entry, uint32_t *mark);

static void walk(Dwarf_Die *top, Visitor *visit, void *context) {
    typedef struct {
        Dwarf_Die entry;
        uint32_t mark;
    } Step;
    ARRAY(Step) way = {0};
    Step next = {.mark = NO_ID};
    for (bool has_next = dwarf_child(top, &next.entry) == 0; has_next || way.count;) {
        if (has_next) {
            ARRAY_PUSH(way, next);
            Dwarf_Die *entry = &ARRAY_LAST(way).entry;
            if (visit(context, entry, &next.mark) && way.count < DEEPEST_ENTRY &&
                dwarf_child(entry, &next.entry) == 0)
                continue;
        }
        next = way.items[--way.count];
        has_next = dwarf_siblingof(&next.entry, &next.entry) == 0;
    }
    ARRAY_FREE(way);
}

/* Lambdas and local classes lie inside other functions. */
static bool list_function(void *context, Dwarf_Die *entry, uint32_t *mark) {
    DebugFunctions *functions = context;
    int tag = dwarf_tag(entry);
    *mark = (uint32_t)functions->functions.count;
    if (tag == DW_TAG_subprogram && debug_ranges_add(&functions->ranges, entry, *mark))
        ARRAY_PUSH(functions->functions, (struct DebugFunction){.entry = *entry});
    return tag == DW_TAG_subprogram ? !dwarf_hasattr(entry, DW_AT_declaration)
                                    : tag != DW_TAG_inlined_subroutine;
}

static bool list_call(void *context, Dwarf_Die *entry, uint32_t *parent) {
    struct DebugFunction *function = context;
    int tag = dwarf_tag(entry);
    if (tag != DW_TAG_inlined_subroutine)
        return tag == DW_TAG_lexical_block || tag == DW_TAG_try_block || tag == DW_TAG_catch_block;
    ARRAY_PUSH(function->calls, (InlinedCall){*entry, *parent});
    *parent = (uint32_t)function->calls.count - 1;
    debug_ranges_add(&function->ranges, entry, *parent);
    return true;
}

static int compare_outer_first(const void *left, const void *right) {
    const DebugRange *a = left, *b = right;
    if (a->start != b->start)
        return COMPARE(a->start, b->start);
    return a->end != b->end ? COMPARE(b->end, a->end) : COMPARE(a->item, b->item);
}

/* Cuts nested ranges into pieces that each belong to the innermost. */
static DebugRanges flatten(DebugRanges *nested) {
    ARRAY_SORT(*nested, compare_outer_first);
    ARRAY_PUSH(*nested, (DebugRange){UINT64_MAX, UINT64_MAX, NO_ID});
    DebugRanges pieces = {0};
    DebugRanges open = {0};
    uint64_t done = 0;
    ARRAY_EACH (next, *nested) {
        while (open.count && done < next->start) {
            DebugRange inner = ARRAY_LAST(open);
            uint64_t end = MIN(inner.end, next->start);
            if (done < end)
                ARRAY_PUSH(pieces, (DebugRange){done, end, inner.item});
            done = MAX(done, end);
            open.count -= inner.end <= next->start;
        }
        done = next->start;
        ARRAY_PUSH(open, *next);
    }
    ARRAY_FREE(open);
    ARRAY_FREE(*nested);
    return pieces;
}

void debug_functions_find(DebugFunctions *functions, Dwarf_Die *unit, uint64_t address,
                          DebugEntries *found) {
    if (!functions->is_listed) {
        Dwarf_Die contents = debug_unit_contents(unit);
        walk(&contents, list_function, functions);
        debug_ranges_sort(&functions->ranges);
        functions->is_listed = true;
    }
    found->count = 0;
    uint32_t id = debug_ranges_find(&functions->ranges, address);
    if (id == NO_ID)
        return;
    struct DebugFunction *function = &functions->functions.items[id];
    if (!function->is_read) {
        walk(&function->entry, list_call, function);
        function->ranges = flatten(&function->ranges);
        function->is_read = true;
    }
    uint32_t innermost = debug_ranges_find(&function->ranges, address);
    size_t depth = 0;
    for (uint32_t call = innermost; call != NO_ID; call = function->calls.items[call].parent)
        depth++;
    ARRAY_FILL_TO(*found, depth + 1, function->entry);
    for (uint32_t call = innermost; call != NO_ID; call = function->calls.items[call].parent)
        found->items[depth--] = function->calls.items[call].entry;
}

void debug_functions_free(DebugFunctions *functions) {
    ARRAY_EACH (function, functions->functions) {
        ARRAY_FREE(function->calls);
        ARRAY_FREE(function->ranges);
    }
    ARRAY_FREE(functions->functions);
    ARRAY_FREE(functions->ranges);
}
