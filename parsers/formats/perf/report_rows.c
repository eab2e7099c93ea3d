/* From a row's cells to its function, place and thread. */
#include "parsers/formats/perf/report_table.h"

#include <inttypes.h>

FunctionId perf_function(Parse *parse, Text symbol, StringId module, uint32_t flags) {
    bool inlined = text_take_suffix(&symbol, " (inlined)");
    Function function = symbols_describe(parse->symbols, symbol, module);
    function.flags |= flags;
    if (inlined) {
        /* One sample can count under both copies, so their totals must not be added. */
        function.flags |= FUNCTION_INLINED;
        function.variant++;
    }
    return builder_function(parse->builder, &function);
}

StringId perf_symbol_key(Builder *builder, Text symbol) {
    uint64_t address = 0;
    if (text_first(symbol) != '0' || !text_to_hex(symbol, &address))
        return builder_string(builder, symbol);
    Buffer spelled = {0};
    buffer_printf(&spelled, "0x%" PRIx64, address);
    StringId key = builder_string(builder, buffer_text(&spelled));
    buffer_free(&spelled);
    return key;
}

static StringId cell_string(const ReportTable *table, Builder *builder, const Cells *cells,
                            ColumnKind kind) {
    Text cell = cells->text[kind];
    return cell.length ? builder_string(builder, cell) : table->elided[kind];
}

/* Without debug information, Source:Line holds "??:0" or a symbol and an offset. */
static Frame source_place(Builder *builder, const Cells *cells) {
    Text place = cells->text[COLUMN_SOURCE_LINE];
    size_t colon = text_find_last_byte(place, ':');
    int64_t line = 0;
    Text file = text_before(place, colon);
    if (!text_to_digits(text_from(text_from(place, colon), 1), &line) || line > UINT32_MAX) {
        file = cells->text[COLUMN_SOURCE_FILE];
        line = 0;
    }
    if (!file.length || text_is(file, "??"))
        return (Frame){0};
    return (Frame){.file = builder_string(builder, file), .line = (uint32_t)line};
}

static FunctionId function_without_symbol(const ReportTable *table, Builder *builder,
                                          const Cells *cells, Function function) {
    function.name = table->elided[COLUMN_SYMBOL];
    for (ColumnKind kind = COLUMN_SOURCE_LINE; kind < COLUMN_KINDS && !function.name; kind++)
        function.name = builder_string(builder, cells->text[kind]);
    if (!function.name)
        function.name = builder_string(builder, text_of("[unknown]"));
    if (text_starts_with(profile_text(builder_profile(builder), function.module), "[kernel"))
        function.flags |= FUNCTION_KERNEL;
    return builder_function(builder, &function);
}

static void note_guess(ReportTable *table, Builder *builder, const Cells *cells, StringId module) {
    if (!cells->guessed)
        id_map_set(&table->plain_objects, module, 0);
    else if (!module || id_map_get(&table->plain_objects, module) == NO_ID)
        builder_note(builder, "Runs of spaces were collapsed, so where a command or shared object "
                              "holds a space, the boundary between columns may be misplaced.");
}

/* Despite its heading, the column "Pid:Command" holds a thread's id. */
static TaskId task_of(Builder *builder, StringId thread, StringId cell) {
    Task task = task_named(thread);
    Text name = profile_text(builder_profile(builder), cell);
    int64_t id = 0;
    if (text_take_digits(&name, &id) && text_take_prefix(&name, ":")) {
        task.pid = task.tid = id;
        task.bare_name = builder_string(builder, name);
        task.flags = TASK_PID_IS_TID | TASK_NAME_HOLDS_IDS;
    }
    return builder_task(builder, &task);
}

void table_add_row(ReportTable *table, Parse *parse, const Cells *cells) {
    Builder *builder = parse->builder;
    StringId module = cell_string(table, builder, cells, COLUMN_OBJECT);
    Frame place = source_place(builder, cells);
    Text marked = cells->text[COLUMN_SYMBOL];
    TableRow row = {.thread = cell_string(table, builder, cells, COLUMN_COMMAND)};
    if (!row.thread)
        row.thread = cell_string(table, builder, cells, COLUMN_TASK);
    row.task = task_of(builder, row.thread, cell_string(table, builder, cells, COLUMN_TASK));
    if (marked.length) {
        Text symbol = text_trim(text_from(marked, PERF_MARKER_LENGTH));
        bool kernel = text_starts_with(marked, "[k]") || text_starts_with(marked, "[g]");
        row.function = perf_function(parse, symbol, module, kernel ? FUNCTION_KERNEL : 0);
        row.symbol = perf_symbol_key(builder, symbol);
    } else {
        Function function = {.module = module, .file = place.file, .line = place.line};
        row.function = function_without_symbol(table, builder, cells, function);
    }
    row.frame = place.file ? builder_frame(builder, row.function, place.file, place.line)
                           : builder_entry(builder, row.function);
    row.first_node = row.end_node = (uint32_t)table->nodes.count;
    row.self = cells->figures[0].of[COLUMN_SELF];
    row.total = fmax(row.self, cells->figures[0].of[COLUMN_CHILDREN]);
    ARRAY_PUSH(table->rows, row);
    for (size_t event = 0; event < table_events(table); event++)
        ARRAY_PUSH(table->figures, cells->figures[event]);
    note_guess(table, builder, cells, module);
    parse_keep_line(parse, row.function);
}
