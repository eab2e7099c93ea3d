/* Where GCC keeps its position, on an x86-64 host. These structures are private to it. Each
 * version states them in its plugin headers: line-map.h, tree-core.h and cp/cp-tree.h. */
#pragma once

#include <stdint.h>

/* Each field is an offset in bytes, unless it is called a size. */
typedef struct {
    int oldest, newest;                           /* major versions */
    uint64_t first_macro_location, last_location; /* ad-hoc ones lie above that */
    uint8_t location_size;                        /* also that of the table's counts */
    struct {
        uint8_t map_count, macros, macro_count, highest, adhoc_count, adhocs, adhoc_size;
    } table; /* line_maps */
    struct {
        uint8_t size, reason, is_system, column_bits, file, line, included_from;
    } map; /* line_map_ordinary */
    struct {
        uint8_t size, expansion;
    } macro; /* line_map_macro */
    struct {
        uint8_t locus, references;
    } level; /* tinst_level */
    struct {
        uint8_t name, context;
    } declaration; /* tree_decl_minimal */
} GccLayout;

/* What all those versions agree on. A map, a level's successor and a tree's code are at 0. */
enum {
    GCC_LEVEL_SUBJECT = 8,
    GCC_PASS_NAME = 16,
    GCC_LIST_PURPOSE = 24,
    GCC_IDENTIFIER_TEXT = 24,
    GCC_TYPE_NAME = 120,
};
enum { GCC_ENTER, GCC_LEAVE, GCC_RENAME, GCC_RENAME_VERBATIM }; /* lc_reason */
enum { GCC_IDENTIFIER_CODE = 1, GCC_LIST_CODE = 2, GCC_CODE_LIMIT = 1024 };
enum { GCC_TYPE_CLASS = 2, GCC_DECLARATION_CLASS = 3 };

/* NULL for a version that is not known. */
const GccLayout *gcc_layout_of(int64_t version);
