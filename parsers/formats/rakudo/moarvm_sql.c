/* MoarVM's profile as an SQL script. Columns are found by name, since versions differ. */
#include "parsers/formats/rakudo/moarvm.h"
#include "parsers/formats/rakudo/sql_rows.h"

enum { MOST_WANTED = 9 };

typedef struct Reader Reader;

typedef struct {
    const char *name;
    /* Gets the values of `columns`, in that order. False if one that it needs is missing. */
    bool (*add)(Reader *reader, const SqlValue *values);
    const char *columns[MOST_WANTED];
} Table;

typedef struct {
    size_t width;                /* 0 until the table is created */
    uint8_t places[MOST_WANTED]; /* of the wanted columns; `width` for one that is missing */
} Layout;

struct Reader {
    MoarProfile moar;
    IdMap calls; /* the sample of each id */
    Buffer name, file;
};

static bool add_routine(Reader *reader, const SqlValue *values) {
    id_map_set(&reader->moar.routines, (uint64_t)values[0].number,
               moar_routine_frame(&reader->moar, sql_unquote(values[1], &reader->name),
                                  sql_unquote(values[2], &reader->file), values[3].number));
    return true;
}

static bool add_type(Reader *reader, const SqlValue *values) {
    moar_define_type(&reader->moar, values[0].number, sql_unquote(values[1], &reader->name));
    return true;
}

/* Callers come first, and a root is its own caller. */
static bool add_call(Reader *reader, const SqlValue *values) {
    int64_t id = values[0].number;
    int64_t parent = values[1].number;
    MoarCall call = {values[2].number, values[3].number, values[4].number, values[5].number,
                     values[6].number, values[7].number, values[8].number};
    if (id == ABSENT || id_map_get(&reader->calls, (uint64_t)id) != NO_ID)
        return false;
    SampleId caller = id_map_get(&reader->calls, (uint64_t)parent);
    reader->moar.lost_calls += caller == NO_ID && parent != id && parent != ABSENT;
    id_map_set(&reader->calls, (uint64_t)id, moar_add_call(&reader->moar, caller, &call));
    return true;
}

static bool add_allocations(Reader *reader, const SqlValue *values) {
    SampleId call = id_map_get(&reader->calls, (uint64_t)values[0].number);
    if (call != NO_ID)
        moar_add_allocations(&reader->moar, call, values[1].number, values[2].number);
    return call != NO_ID && values[2].number != ABSENT;
}

static bool add_collection(Reader *reader, const SqlValue *values) {
    ARRAY_PUSH(reader->moar.collections, (MoarCollection){values[0].number, values[1].number,
                                                          values[2].number, values[3].number});
    return values[2].number != ABSENT;
}

/* A thread that ran no routine has no root. */
static bool add_thread(Reader *reader, const SqlValue *values) {
    SampleId root = id_map_get(&reader->calls, (uint64_t)values[0].number);
    if (root != NO_ID)
        moar_set_thread(&reader->moar, root,
                        (MoarThread){values[1].number, values[2].number, values[3].number});
    return root != NO_ID || values[0].number == ABSENT;
}

static const Table TABLES[] = {
    {"calls",
     add_call,
     {"id", "parent_id", "routine_id", "exclusive_time", "entries", "spesh_entries", "jit_entries",
      "deopt_one", "deopt_all"}},
    {"routines", add_routine, {"id", "name", "file", "line"}},
    {"types", add_type, {"id", "name"}},
    {"allocations", add_allocations, {"call_id", "type_id", "count"}},
    {"gcs", add_collection, {"thread_id", "start_time", "time", "full"}},
    {"profile", add_thread, {"root_node", "thread_id", "total_time", "spesh_time"}},
};

static size_t find_table(const SqlReader *sql) {
    size_t index = 0;
    while (index < COUNT_OF(TABLES) && !text_is(buffer_text(&sql->table), TABLES[index].name))
        index++;
    return index;
}

static Text column_name(const SqlReader *sql, size_t column) {
    Text definition = sql->values[column].text;
    return text_take_word(&definition);
}

/* Constraints follow the columns. */
static Layout lay_out(const SqlReader *sql, const Table *table) {
    Layout layout = {0};
    while (layout.width < sql->count &&
           !word_is_among(column_name(sql, layout.width), "PRIMARY FOREIGN"))
        layout.width++;
    for (size_t wanted = 0; wanted < MOST_WANTED; wanted++) {
        uint8_t *place = &layout.places[wanted];
        while (
            *place < layout.width &&
            !(table->columns[wanted] && text_is(column_name(sql, *place), table->columns[wanted])))
            ++*place;
    }
    return layout;
}

static bool add_row(Reader *reader, const SqlReader *sql, const Table *table,
                    const Layout *layout) {
    SqlValue values[MOST_WANTED];
    if (sql->count != layout->width)
        return false;
    for (size_t i = 0; i < MOST_WANTED; i++)
        values[i] = layout->places[i] < layout->width ? sql->values[layout->places[i]]
                                                      : (SqlValue){{"", 0}, ABSENT};
    return table->add(reader, values);
}

/* Returns whether the script reached its end. */
static bool read_rows(Reader *reader, SqlReader *sql) {
    Layout layouts[COUNT_OF(TABLES)] = {0};
    size_t table = COUNT_OF(TABLES);
    bool has_ended = false;
    for (SqlFind find; (find = sql_next(sql)) != SQL_NOTHING;) {
        table = sql->is_new_statement ? find_table(sql) : table;
        has_ended |= find == SQL_COMMIT && reader->calls.count;
        if (find == SQL_COMMIT || table == COUNT_OF(TABLES))
            continue;
        if (has_ended || (find == SQL_TABLE && layouts[table].width)) {
            builder_warn_incomplete(reader->moar.parse->builder,
                                    "Another profile follows. Only the first is shown; split the "
                                    "file to see the other.");
            break;
        }
        if (find == SQL_TABLE)
            layouts[table] = lay_out(sql, &TABLES[table]);
        else
            sql->bad_rows += !add_row(reader, sql, &TABLES[table], &layouts[table]);
    }
    return has_ended;
}

static void parse_sql(Parse *parse) {
    Reader reader = {0};
    SqlReader sql = {.lines = &parse->lines};
    parse->lines.breaks_after = ',';
    moar_begin(&reader.moar, parse);
    if (!read_rows(&reader, &sql))
        parse_cut_off(parse);
    if (sql.bad_rows && !reader.calls.count)
        error_set(parse->error, "none of its calls can be read; it needs its CREATE TABLE lines "
                                "and its rows, as MoarVM wrote them");
    else if (sql.bad_rows)
        builder_warn_incomplete(parse->builder,
                                "Rows that could not be read were skipped: %zu. Open the file as "
                                "MoarVM wrote it.",
                                sql.bad_rows);
    moar_finish(&reader.moar);
    sql_free(&sql);
    id_map_free(&reader.calls);
    buffer_free(&reader.name);
    buffer_free(&reader.file);
}

static Score probe_sql(const Preview *preview) {
    for (Text rest = preview->lines; rest.length;) {
        Text line = text_take_until(&rest, '\n');
        if (text_starts_with_phrase(
                line, "CREATE TABLE routines(id INTEGER PRIMARY KEY ASC, name TEXT, line") ||
            text_starts_with_phrase(line, "INSERT INTO routines VALUES ('"))
            return SCORE_CERTAIN;
    }
    return SCORE_NONE;
}

const Format MOARVM_SQL_FORMAT = {
    .name = "moarvm-sql",
    .description = "the profile of a Raku program or of its compilation, as SQL",
    .recording = "raku --profile-compile=compile.sql script.raku",
    .probe = probe_sql,
    .parse = parse_sql,
};
