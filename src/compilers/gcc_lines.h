/* GCC's line table, which turns a location into a line of one inclusion of a file. */
#pragma once

#include "model/base/string_pool.h"
#include "src/compilers/gcc_program.h"
#include "src/system/remote.h"

typedef struct {
    StringId path;
    uint32_t parent; /* an earlier inclusion, or NO_ID for the source */
    uint32_t line;   /* in the parent; 0 if it is not known */
    bool is_precompiled;
} GccInclusion;

/* A run of locations in one file. */
typedef struct {
    uint64_t start;
    StringId path; /* under #line it differs from the inclusion's */
    uint32_t line, inclusion;
    uint8_t column_bits;
    bool is_system;
} GccMap;

typedef struct {
    const GccLayout *layout;
    Remote *remote;
    uint64_t table, highest;
    StringPool paths;
    ARRAY(GccInclusion) inclusions; /* the source is the first */
    ARRAY(GccMap) maps;
} GccLines;

/* The compiler must be stopped. False unless the table makes sense. Free it even then. */
bool gcc_lines_read(GccLines *lines, const GccProgram *program, Remote *remote);
void gcc_lines_free(GccLines *lines);

typedef struct {
    const GccMap *map; /* NULL for the locations that stand for no place */
    uint32_t line;
} GccPlace;

/* A location in a macro leads to where that was expanded. False if the table has no such one. */
bool gcc_lines_find(const GccLines *lines, uint64_t location, GccPlace *place);
