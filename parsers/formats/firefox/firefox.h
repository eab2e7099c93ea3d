/* A Firefox profile as its file gives it: tables that refer to each other by index. Gecko writes
 * them row by row, and the processed form column by column. Any of them may come last. */
#pragma once

#include "parsers/shared/format.h"

typedef enum {
    TABLE_SAMPLES,
    TABLE_SCRIPT_ALLOCATIONS,
    TABLE_NATIVE_ALLOCATIONS,
    TABLE_STACKS,
    TABLE_FRAMES,
    TABLE_FUNCTIONS,
    TABLE_RESOURCES,
    TABLE_SOURCES,
    TABLE_COUNT,
} TableKind;

typedef enum {
    COLUMN_STACK,
    COLUMN_TIME,
    COLUMN_TIME_DELTA,
    COLUMN_WEIGHT,
    COLUMN_CPU,
    COLUMN_PREFIX,
    COLUMN_PREFIX_OFFSET,
    COLUMN_FRAME,
    COLUMN_LOCATION,
    COLUMN_FUNCTION,
    COLUMN_ADDRESS,
    COLUMN_LINE,
    COLUMN_LIBRARY,
    COLUMN_FLAGS,
    COLUMN_NAME,
    COLUMN_RESOURCE,
    COLUMN_FILE,
    COLUMN_SOURCE,
    COLUMN_SOURCE_FILE,
    COLUMN_FIRST_LINE,
    COLUMN_FIRST_COLUMN,
    COLUMN_COUNT,
} ColumnKind;

typedef ARRAY(double) Cells; /* NAN for null */

typedef struct {
    Cells columns[COLUMN_COUNT];
    StringId weight_type;
    bool is_whole;
} Table;

typedef struct {
    uint64_t start, end, offset; /* in Gecko's form, where it was mapped */
    StringId path, name, build_id;
} Library;

/* A process, its shared tables, or a thread. What one lacks, it takes from its parent. */
typedef struct {
    uint32_t parent; /* or NO_ID */
    uint32_t shared; /* a process's shared tables, or NO_ID */
    Table *tables[TABLE_COUNT];
    ARRAY(StringId) strings; /* in the file's pool */
    ARRAY(Library) libraries;
    double start_time; /* of a process, in milliseconds, or NAN */
    StringId name, process_name, pid, tid;
    bool has_strings;
} Holder;

typedef struct {
    StringPool texts; /* most are of markers, and so stay out of the profile */
    ARRAY(Holder) holders;
    uint32_t root; /* holders before it come from other JSON around the profile */
    StringId cpu_unit, product, importer;
    int64_t version; /* of the processed form, or 0 */
    double interval; /* in milliseconds */
} FirefoxFile;

static inline Text firefox_text(const FirefoxFile *file, StringId id) {
    return string_pool_text(&file->texts, id);
}

/* NAN if there is no such table, column or row. */
static inline double table_cell(const Table *table, ColumnKind column, size_t row) {
    return table && row < table->columns[column].count ? table->columns[column].items[row] : NAN;
}

/* A cell as an index or a line. NO_ID for null, and for the -1 that some columns have for it. */
static inline uint32_t table_index(const Table *table, ColumnKind column, size_t row) {
    double cell = table_cell(table, column, row);
    return cell >= 0 && cell < NO_ID ? (uint32_t)cell : NO_ID;
}

void table_free(Table **table);
void firefox_store(Parse *parse, FirefoxFile *file);
