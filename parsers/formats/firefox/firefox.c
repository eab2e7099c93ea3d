/* Reads the Firefox Profiler's JSON into tables, in both Gecko's form and the processed form. */
#include "parsers/formats/firefox/firefox.h"

#include "parsers/shared/json_stream.h"

enum {
    PROCESS = 1,
    PROCESSES,
    THREADS,
    THREAD, /* or the tables that threads share */
    META,
    UNITS,
    LIBRARIES,
    LIBRARY,
    STRINGS,
    STRING,
    TABLE,
    COLUMN,
    COLUMN_CELL,
    OTHER_CELL,
    SCHEMA,
    SCHEMA_INDEX,
    ROWS,
    ROW,
    ROW_CELL,
    ROW_OTHER,
    WEIGHT_TYPE,
    THREAD_FIELD,
    META_FIELD,
    LIBRARY_FIELD,
};

static const JsonRule RULES[] = {
    {JSON_TOP, NULL, JSON_OBJECT, PROCESS},
    {PROCESS, "meta", JSON_OBJECT, META},
    {PROCESS, "libs", JSON_ARRAY, LIBRARIES},
    {PROCESS, "threads", JSON_ARRAY, THREADS},
    {PROCESS, "shared", JSON_OBJECT, THREAD},
    {PROCESS, "processes", JSON_ARRAY, PROCESSES},
    {PROCESSES, NULL, JSON_OBJECT, PROCESS},
    {META, "startTime", JSON_SCALAR, META_FIELD},
    {META, "interval", JSON_SCALAR, META_FIELD},
    {META, "product", JSON_SCALAR, META_FIELD},
    {META, "importedFrom", JSON_SCALAR, META_FIELD},
    {META, "preprocessedProfileVersion", JSON_SCALAR, META_FIELD},
    {META, "sampleUnits", JSON_OBJECT, UNITS},
    {UNITS, "threadCPUDelta", JSON_SCALAR, META_FIELD},
    {LIBRARIES, NULL, JSON_OBJECT, LIBRARY},
    {LIBRARY, JSON_ANY_KEY, JSON_SCALAR, LIBRARY_FIELD},
    {THREADS, NULL, JSON_OBJECT, THREAD},
    {THREAD, "name", JSON_SCALAR, THREAD_FIELD},
    {THREAD, "processName", JSON_SCALAR, THREAD_FIELD},
    {THREAD, "pid", JSON_SCALAR, THREAD_FIELD},
    {THREAD, "tid", JSON_SCALAR, THREAD_FIELD},
    {THREAD, "libs", JSON_ARRAY, LIBRARIES},
    {THREAD, "stringArray", JSON_ARRAY, STRINGS},
    {THREAD, "stringTable", JSON_ARRAY, STRINGS},
    {THREAD, "samples", JSON_OBJECT, TABLE},
    {THREAD, "jsAllocations", JSON_OBJECT, TABLE},
    {THREAD, "nativeAllocations", JSON_OBJECT, TABLE},
    {THREAD, "stackTable", JSON_OBJECT, TABLE},
    {THREAD, "frameTable", JSON_OBJECT, TABLE},
    {THREAD, "funcTable", JSON_OBJECT, TABLE},
    {THREAD, "resourceTable", JSON_OBJECT, TABLE},
    {THREAD, "sources", JSON_OBJECT, TABLE},
    {STRINGS, NULL, JSON_SCALAR, STRING},
    {TABLE, "schema", JSON_OBJECT, SCHEMA},
    {TABLE, "data", JSON_ARRAY, ROWS},
    {TABLE, "weightType", JSON_SCALAR, WEIGHT_TYPE},
    {TABLE, JSON_ANY_KEY, JSON_ARRAY, COLUMN},
    {COLUMN, NULL, JSON_SCALAR, COLUMN_CELL},
    {COLUMN, NULL, JSON_OBJECT, OTHER_CELL},
    {COLUMN, NULL, JSON_ARRAY, OTHER_CELL},
    {SCHEMA, JSON_ANY_KEY, JSON_SCALAR, SCHEMA_INDEX},
    {ROWS, NULL, JSON_ARRAY, ROW},
    {ROW, NULL, JSON_SCALAR, ROW_CELL},
    {ROW, NULL, JSON_OBJECT, ROW_OTHER},
    {ROW, NULL, JSON_ARRAY, ROW_OTHER},
};

static const char *const TABLE_NAMES[TABLE_COUNT] = {
    [TABLE_SAMPLES] = "samples",
    [TABLE_SCRIPT_ALLOCATIONS] = "jsAllocations",
    [TABLE_NATIVE_ALLOCATIONS] = "nativeAllocations",
    [TABLE_STACKS] = "stackTable",
    [TABLE_FRAMES] = "frameTable",
    [TABLE_FUNCTIONS] = "funcTable",
    [TABLE_RESOURCES] = "resourceTable",
    [TABLE_SOURCES] = "sources",
};

static const char *const COLUMN_NAMES[COLUMN_COUNT] = {
    [COLUMN_STACK] = "stack",
    [COLUMN_TIME] = "time",
    [COLUMN_TIME_DELTA] = "timeDeltas",
    [COLUMN_WEIGHT] = "weight",
    [COLUMN_CPU] = "threadCPUDelta",
    [COLUMN_PREFIX] = "prefix",
    [COLUMN_PREFIX_OFFSET] = "prefixOffset",
    [COLUMN_FRAME] = "frame",
    [COLUMN_LOCATION] = "location",
    [COLUMN_FUNCTION] = "func",
    [COLUMN_ADDRESS] = "address",
    [COLUMN_LINE] = "line",
    [COLUMN_LIBRARY] = "lib",
    [COLUMN_FLAGS] = "flags",
    [COLUMN_NAME] = "name",
    [COLUMN_RESOURCE] = "resource",
    [COLUMN_FILE] = "fileName",
    [COLUMN_SOURCE] = "source",
    [COLUMN_SOURCE_FILE] = "filename",
    [COLUMN_FIRST_LINE] = "lineNumber",
    [COLUMN_FIRST_COLUMN] = "columnNumber",
};

enum { WIDEST_ROW = 12 };

typedef struct {
    FirefoxFile file;
    uint32_t holder;
    Table *table;
    Cells *column; /* NULL for one that is not wanted */

    /* For a table written row by row. Its schema may come after the rows. */
    Cells by_position[WIDEST_ROW];
    uint8_t kinds[WIDEST_ROW]; /* the column at each position, plus one */
    size_t rows, position;
    bool has_schema;
} Reader;

static size_t find_name(const char *const *names, size_t count, const char *name) {
    size_t index = 0;
    while (index < count && strcmp(names[index], name) != 0)
        index++;
    return index;
}

static Holder *open_holder(const Reader *reader) {
    return &reader->file.holders.items[reader->holder];
}

static StringId keep(Reader *reader, const JsonValue *value) {
    return string_pool_intern(&reader->file.texts, value->text);
}

static void add_holder(Reader *reader, const JsonValue *value) {
    uint32_t index = (uint32_t)reader->file.holders.count;
    uint32_t parent = value->depth ? reader->holder : NO_ID;
    if (value->place == THREAD && value->key)
        open_holder(reader)->shared = index;
    if (!value->depth)
        reader->file.root = index;
    ARRAY_PUSH(reader->file.holders,
               (Holder){.parent = parent, .shared = NO_ID, .start_time = NAN});
    reader->holder = index;
}

void table_free(Table **table) {
    for (size_t i = 0; *table && i < COLUMN_COUNT; i++)
        ARRAY_FREE((*table)->columns[i]);
    free(*table);
    *table = NULL;
}

static void open_table(Reader *reader, size_t kind) {
    Table **table = &open_holder(reader)->tables[kind];
    table_free(table);
    reader->table = *table = NEW(Table, 1);
    reader->rows = 0;
    reader->has_schema = false;
    memset(reader->kinds, 0, sizeof reader->kinds);
}

static void close_table(Reader *reader, bool is_whole) {
    for (size_t i = 0; i < WIDEST_ROW; i++) {
        if (reader->kinds[i]) {
            Cells *column = &reader->table->columns[reader->kinds[i] - 1];
            ARRAY_FREE(*column);
            *column = reader->by_position[i];
        } else {
            ARRAY_FREE(reader->by_position[i]);
        }
        reader->by_position[i] = (Cells){0};
    }
    reader->table->is_whole = is_whole;
    reader->table = NULL;
}

static void open_column(Reader *reader, size_t kind) {
    reader->column = kind < COLUMN_COUNT ? &reader->table->columns[kind] : NULL;
}

/* Gecko leaves out the nulls at the end of a row. */
static void add_row_cell(Reader *reader, const JsonValue *value) {
    size_t at = reader->position++;
    if (at >= WIDEST_ROW || (reader->has_schema && !reader->kinds[at]))
        return;
    ARRAY_FILL_TO(reader->by_position[at], reader->rows - 1, NAN);
    ARRAY_PUSH(reader->by_position[at], json_number(value));
}

static void read_schema_index(Reader *reader, const JsonValue *value) {
    size_t kind = find_name(COLUMN_NAMES, COLUMN_COUNT, value->key);
    int64_t position = json_integer(value);
    reader->has_schema = true;
    if (kind < COLUMN_COUNT && position >= 0 && position < WIDEST_ROW)
        reader->kinds[position] = (uint8_t)(kind + 1);
}

static void read_meta(Reader *reader, const JsonValue *value) {
    FirefoxFile *file = &reader->file;
    Text key = text_of(value->key);
    if (text_is(key, "startTime"))
        open_holder(reader)->start_time = json_number(value);
    else if (reader->holder != file->root)
        return;
    else if (text_is(key, "interval"))
        file->interval = json_number(value);
    else if (text_is(key, "preprocessedProfileVersion"))
        file->version = json_integer(value);
    else if (text_is(key, "product"))
        file->product = keep(reader, value);
    else
        *(text_is(key, "importedFrom") ? &file->importer : &file->cpu_unit) = keep(reader, value);
}

static void read_library(Reader *reader, const JsonValue *value) {
    static const char *const KEYS[] = {"start", "end", "offset", "path", "name", "codeId"};
    Library *library = &ARRAY_LAST(open_holder(reader)->libraries);
    uint64_t *numbers[] = {&library->start, &library->end, &library->offset};
    StringId *texts[] = {&library->path, &library->name, &library->build_id};
    size_t key = find_name(KEYS, COUNT_OF(KEYS), value->key);
    if (key < COUNT_OF(numbers))
        *numbers[key] = (uint64_t)MAX(json_integer(value), 0);
    else if (key < COUNT_OF(KEYS))
        *texts[key - COUNT_OF(numbers)] = keep(reader, value);
}

static void read_thread(Reader *reader, const JsonValue *value) {
    static const char *const KEYS[] = {"name", "processName", "pid", "tid"};
    Holder *thread = open_holder(reader);
    StringId *texts[] = {&thread->name, &thread->process_name, &thread->pid, &thread->tid};
    *texts[find_name(KEYS, COUNT_OF(KEYS) - 1, value->key)] = keep(reader, value);
}

static bool on_value(void *context, const JsonValue *value) {
    Reader *reader = context;
    switch (value->place) {
    case COLUMN_CELL:
    case OTHER_CELL:
        if (reader->column)
            ARRAY_PUSH(*reader->column, json_number(value));
        break;
    case ROW:
        reader->rows++;
        reader->position = 0;
        break;
    case ROW_CELL:
    case ROW_OTHER:
        add_row_cell(reader, value);
        break;
    case STRING:
        ARRAY_PUSH(open_holder(reader)->strings, keep(reader, value));
        break;
    case PROCESS:
    case THREAD:
        add_holder(reader, value);
        break;
    case TABLE:
        open_table(reader, find_name(TABLE_NAMES, TABLE_COUNT - 1, value->key));
        break;
    case COLUMN:
        open_column(reader, find_name(COLUMN_NAMES, COLUMN_COUNT, value->key));
        break;
    case SCHEMA_INDEX:
        read_schema_index(reader, value);
        break;
    case WEIGHT_TYPE:
        reader->table->weight_type = keep(reader, value);
        break;
    case LIBRARY:
        ARRAY_PUSH(open_holder(reader)->libraries, (Library){0});
        break;
    case LIBRARY_FIELD:
        read_library(reader, value);
        break;
    case META_FIELD:
        read_meta(reader, value);
        break;
    case THREAD_FIELD:
        read_thread(reader, value);
        break;
    default:
        break;
    }
    return true;
}

static void on_close(void *context, const JsonValue *value) {
    Reader *reader = context;
    if (value->place == TABLE)
        close_table(reader, true);
    else if (value->place == STRINGS)
        open_holder(reader)->has_strings = true;
    else if (value->place == PROCESS || value->place == THREAD)
        reader->holder = open_holder(reader)->parent;
}

static void free_file(FirefoxFile *file) {
    ARRAY_EACH (holder, file->holders) {
        for (size_t i = 0; i < TABLE_COUNT; i++)
            table_free(&holder->tables[i]);
        ARRAY_FREE(holder->strings);
        ARRAY_FREE(holder->libraries);
    }
    ARRAY_FREE(file->holders);
    string_pool_free(&file->texts);
}

static void parse_firefox(Parse *parse) {
    static const JsonSchema JSON_SCHEMA = {RULES, COUNT_OF(RULES), on_value, on_close};
    Reader reader = {0};
    string_pool_init(&reader.file.texts);
    if (!json_read(parse, &JSON_SCHEMA, &reader))
        parse_cut_off(parse);
    if (reader.table)
        close_table(&reader, false);
    if (!error_is_set(parse->error) && reader.file.holders.count)
        firefox_store(parse, &reader.file);
    free_file(&reader.file);
}

/* Gecko's stacks may follow megabytes of markers, so its libraries, which come first, also count as
 * evidence of the format. */
static bool seek_evidence(void *context, const JsonValue *value) {
    bool *is_found = context;
    Text key = text_of(value->key);
    *is_found = (value->place == META_FIELD && text_is(key, "preprocessedProfileVersion")) ||
                (value->place == LIBRARY_FIELD && text_is(key, "breakpadId")) ||
                (value->place == TABLE && text_ends_with(key, "Table")) ||
                (value->place == SCHEMA_INDEX && text_is(key, "stack"));
    return !*is_found;
}

static Score probe_firefox(const Preview *preview) {
    static const JsonSchema JSON_SCHEMA = {RULES, COUNT_OF(RULES), seek_evidence, NULL};
    bool is_found = false;
    if (text_contains(preview->lines, "\"meta\"") || text_contains(preview->lines, "\"libs\"") ||
        text_contains(preview->lines, "\"threads\""))
        json_preview(preview, &JSON_SCHEMA, &is_found);
    return is_found ? SCORE_CERTAIN : SCORE_NONE;
}

const Format FIREFOX_FORMAT = {
    .name = "firefox",
    .description = "the Firefox Profiler's JSON, from Firefox, samply or Python's --gecko",
    .recording = "samply record --save-only -o profile.json.gz ./program",
    .lines_advice = "For lines, build with -g and open the profile where the program is.",
    .probe = probe_firefox,
    .parse = parse_firefox,
};
