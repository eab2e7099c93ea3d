#include "parsers/formats/firefox/frames.h"

#include "model/base/sorted.h"
#include "parsers/shared/symbol_location.h"

/* From version 71, bits in a table's `flags` say which of its cells are null. */
enum { FRAME_HAS_ADDRESS = 1 << 1, FRAME_HAS_LINE = 1 << 4 };
enum {
    FUNCTION_HAS_RESOURCE = 1 << 2,
    FUNCTION_HAS_SOURCE = 1 << 3,
    FUNCTION_HAS_LINE = 1 << 4,
    FUNCTION_HAS_COLUMN = 1 << 5,
};

static uint32_t cell(const FirefoxNamer *namer, TableKind kind, ColumnKind column, uint32_t row) {
    return table_index(namer->tables[kind], column, row);
}

static uint32_t flagged_cell(const FirefoxNamer *namer, TableKind kind, ColumnKind column,
                             uint32_t row, uint32_t flag) {
    return cell(namer, kind, COLUMN_FLAGS, row) & flag ? cell(namer, kind, column, row) : NO_ID;
}

static uint32_t or_zero(uint32_t number) {
    return number == NO_ID ? 0 : number;
}

static Text string_at(FirefoxNamer *namer, uint32_t index) {
    const Holder *holder = namer->with_strings;
    namer->bad_indexes += index != NO_ID && index >= holder->strings.count;
    return firefox_text(namer->file,
                        index < holder->strings.count ? holder->strings.items[index] : 0);
}

static Text path_of(const FirefoxNamer *namer, const Library *library) {
    return firefox_text(namer->file, library->path ? library->path : library->name);
}

static FrameRow address_in(FirefoxNamer *namer, const Library *library, uint64_t address) {
    Text hex = firefox_text(namer->file, library->build_id);
    Buffer build_id = {0};
    for (uint64_t byte; hex.length > 1 && text_to_hex(text_before(hex, 2), &byte);
         hex = text_from(hex, 2))
        buffer_add_byte(&build_id, (char)byte);
    Binary *binary =
        binaries_open(namer->binaries, &(MappedFile){.path = path_of(namer, library),
                                                     .build_id = buffer_text(&build_id)});
    buffer_free(&build_id);
    return (FrameRow){.mapping = binaries_map_from_base(namer->binaries, binary, address)};
}

static FrameRow named(FirefoxNamer *namer, Function function, uint32_t line) {
    Builder *builder = namer->parse->builder;
    if (text_is(profile_text(builder_profile(builder), function.name), "(root)"))
        return (FrameRow){.frame = NO_ID};
    FunctionId id = builder_function(builder, &function);
    return (FrameRow){.frame = builder_frame(builder, id, function.file,
                                             function.file && line ? line : function.line)};
}

static FrameRow unnamed(FirefoxNamer *namer, StringId module) {
    FunctionId function = symbols_unknown(namer->parse->symbols, module);
    return (FrameRow){.frame = builder_entry(namer->parse->builder, function)};
}

static bool read_address(Text name, uint64_t *address) {
    return text_starts_with(name, "0x") && text_to_hex(name, address);
}

static FrameRow absolute_address(FirefoxNamer *namer, uint64_t address) {
    const Library *libraries = namer->with_libraries->libraries.items;
    size_t below = ARRAY_COUNT_UP_TO(namer->with_libraries->libraries, start, address);
    if (!below || address >= libraries[below - 1].end)
        return unnamed(namer, 0);
    return address_in(namer, &libraries[below - 1],
                      address - libraries[below - 1].start + libraries[below - 1].offset);
}

static Function describe(FirefoxNamer *namer, Text name, StringId module) {
    return symbols_describe(namer->parse->symbols, name.length ? name : text_of("(anonymous)"),
                            module);
}

/* Gecko's frame is one text: an address, `name (url:line:column)[source]`, `url:line:column`,
 * `name (in library) + offset`, or a label. */
static FrameRow read_location(FirefoxNamer *namer, uint32_t row) {
    Parse *parse = namer->parse;
    Text text = string_at(namer, cell(namer, TABLE_FRAMES, COLUMN_LOCATION, row));
    uint64_t address = 0;
    if (read_address(text, &address))
        return absolute_address(namer, address);
    size_t module_at = text_find_last(text, " (in ");
    if (module_at != TEXT_NOT_FOUND) {
        Text rest = text_from(text, module_at + strlen(" (in "));
        StringId module = builder_string(parse->builder, text_take_until(&rest, ')'));
        return named(namer, describe(namer, text_before(text, module_at), module), 0);
    }
    Text script = text_last(text) == ']' ? text_before(text, text_find_last_byte(text, '[')) : text;
    SymbolLocation place = {.name = text_of(""), .file = script};
    bool is_script = symbol_split_script_location(script, &place);
    if (!is_script) {
        place = (SymbolLocation){.name = text_of(""), .file = script};
        is_script = !text_contains(script, " ") && symbol_take_line(&place.file, &place.line) &&
                    symbol_take_line(&place.file, &place.line);
    }
    Function function = describe(namer, is_script ? place.name : text, 0);
    if (is_script) {
        function.file = symbols_file_of_url(parse->symbols, place.file);
        function.line = place.line;
    }
    return named(namer, function, or_zero(cell(namer, TABLE_FRAMES, COLUMN_LINE, row)));
}

/* A symbol server writes `git:HOST/REPOSITORY:PATH:REVISION`, and the same for hg. */
static Text without_repository(Text file) {
    if (!text_take_prefix(&file, "git:") && !text_take_prefix(&file, "hg:"))
        return file;
    text_take_until(&file, ':');
    return text_take_until(&file, ':');
}

static void place_function(FirefoxNamer *namer, uint32_t row, Function *function) {
    uint32_t source = flagged_cell(namer, TABLE_FUNCTIONS, COLUMN_SOURCE, row, FUNCTION_HAS_SOURCE);
    Text file =
        string_at(namer, source != NO_ID ? cell(namer, TABLE_SOURCES, COLUMN_SOURCE_FILE, source)
                                         : cell(namer, TABLE_FUNCTIONS, COLUMN_FILE, row));
    if (!file.length)
        return;
    function->file = symbols_file_of_url(namer->parse->symbols, without_repository(file));
    /* Python's Tachyon gives the first line that it sampled, not the line of the definition. */
    if (text_starts_with(firefox_text(namer->file, namer->file->importer), "Tachyon"))
        return;
    function->line =
        or_zero(flagged_cell(namer, TABLE_FUNCTIONS, COLUMN_FIRST_LINE, row, FUNCTION_HAS_LINE));
    function->variant += or_zero(
        flagged_cell(namer, TABLE_FUNCTIONS, COLUMN_FIRST_COLUMN, row, FUNCTION_HAS_COLUMN));
}

static const Library *library_of(FirefoxNamer *namer, uint32_t frame, uint32_t function) {
    uint32_t index = flagged_cell(namer, TABLE_FRAMES, COLUMN_LIBRARY, frame, FRAME_HAS_ADDRESS);
    uint32_t resource =
        flagged_cell(namer, TABLE_FUNCTIONS, COLUMN_RESOURCE, function, FUNCTION_HAS_RESOURCE);
    index = index != NO_ID ? index : cell(namer, TABLE_RESOURCES, COLUMN_LIBRARY, resource);
    const Holder *holder = namer->with_libraries;
    return index < holder->libraries.count ? &holder->libraries.items[index] : NULL;
}

static FrameRow read_processed(FirefoxNamer *namer, uint32_t row) {
    uint32_t function_row = cell(namer, TABLE_FRAMES, COLUMN_FUNCTION, row);
    uint32_t name_index = cell(namer, TABLE_FUNCTIONS, COLUMN_NAME, function_row);
    Text name = string_at(namer, name_index);
    const Library *library = library_of(namer, row, function_row);
    StringId module = library ? builder_string(namer->parse->builder, path_of(namer, library)) : 0;
    uint32_t address = flagged_cell(namer, TABLE_FRAMES, COLUMN_ADDRESS, row, FRAME_HAS_ADDRESS);
    namer->bad_indexes += name_index == NO_ID;
    if (name_index == NO_ID || read_address(name, &(uint64_t){0}))
        return library && address != NO_ID ? address_in(namer, library, address)
                                           : unnamed(namer, module);
    Function function = describe(namer, name, module);
    place_function(namer, function_row, &function);
    return named(namer, function,
                 or_zero(flagged_cell(namer, TABLE_FRAMES, COLUMN_LINE, row, FRAME_HAS_LINE)));
}

static bool is_geckos(const FirefoxNamer *namer) {
    return namer->tables[TABLE_FRAMES]->columns[COLUMN_LOCATION].count;
}

/* An extra last row stands for every frame index that is out of range. */
static const FrameRow *frame_of_stack(FirefoxNamer *namer, uint32_t stack) {
    size_t row = MIN(cell(namer, TABLE_STACKS, COLUMN_FRAME, stack), namer->frame_count);
    FrameRow *frame = &namer->frames[row];
    if (frame->is_known)
        return frame;
    namer->bad_indexes += row == namer->frame_count;
    *frame = row == namer->frame_count ? unnamed(namer, 0)
             : is_geckos(namer)        ? read_location(namer, (uint32_t)row)
                                       : read_processed(namer, (uint32_t)row);
    frame->is_known = true;
    return frame;
}

static FrameId reached(FirefoxNamer *namer, const FrameRow *frame, Reach reach) {
    return frame->mapping.binary
               ? binaries_frame(namer->binaries, &frame->mapping, frame->mapping.start, reach)
               : frame->frame;
}

static StackId extend(FirefoxNamer *namer, StackId caller, FrameId frame) {
    return frame == NO_ID ? caller : builder_stack(namer->parse->builder, caller, frame);
}

/* A prefix comes before its stack, which also rules out cycles. */
static uint32_t prefix_of(FirefoxNamer *namer, uint32_t row) {
    uint32_t offset = cell(namer, TABLE_STACKS, COLUMN_PREFIX_OFFSET, row);
    uint32_t prefix = offset == NO_ID ? cell(namer, TABLE_STACKS, COLUMN_PREFIX, row)
                      : offset        ? row - MIN(offset, row + 2)
                                      : NO_ID;
    namer->bad_indexes += (prefix != NO_ID && prefix >= row) || (offset != NO_ID && offset > row);
    return prefix < row ? prefix : NO_ID;
}

/* Gecko's form has return addresses. The processed form has moved them back into the call. */
static StackId caller_stack(FirefoxNamer *namer, uint32_t row) {
    for (; row != NO_ID && namer->callers[row] == NO_ID; row = prefix_of(namer, row))
        ARRAY_PUSH(namer->path, row);
    StackId stack = row == NO_ID ? ROOT_STACK : namer->callers[row];
    while (namer->path.count) {
        row = namer->path.items[--namer->path.count];
        FrameId frame = reached(namer, frame_of_stack(namer, row),
                                is_geckos(namer) ? REACH_RETURN : REACH_CALL);
        stack = namer->callers[row] = extend(namer, stack, frame);
    }
    return stack;
}

StackId firefox_sampled_stack(FirefoxNamer *namer, uint32_t row, size_t samples) {
    StackId stack = ROOT_STACK;
    Binary *binary = NULL;
    if (row < namer->stack_count) {
        const FrameRow *frame = frame_of_stack(namer, row);
        binary = frame->mapping.binary;
        stack = extend(namer, caller_stack(namer, prefix_of(namer, row)),
                       reached(namer, frame, REACH_SAMPLED));
    }
    binaries_count_samples(namer->binaries, binary, samples - (binary != NULL));
    if (stack != ROOT_STACK)
        return stack;
    return builder_named_stack(namer->parse->builder, text_of("(no stack)"));
}

static void start_tables(FirefoxNamer *namer) {
    const Table *frames = namer->tables[TABLE_FRAMES];
    namer->frame_count =
        MAX(frames->columns[COLUMN_LOCATION].count, frames->columns[COLUMN_FUNCTION].count);
    namer->stack_count = namer->tables[TABLE_STACKS]->columns[COLUMN_FRAME].count;
    free(namer->frames);
    free(namer->callers);
    namer->frames = NEW(FrameRow, namer->frame_count + 1);
    namer->callers = ids_new(namer->stack_count);
}

bool firefox_enter_thread(FirefoxNamer *namer, const Holder *thread) {
    const Holder *holders = namer->file->holders.items;
    const Holder *process = &holders[thread->parent];
    const Holder *shared = process->shared != NO_ID ? &holders[process->shared] : thread;
    const Holder *owner = thread->tables[TABLE_STACKS] ? thread : shared;
    const Holder *with_strings = thread->has_strings ? thread : shared;
    if (!with_strings->has_strings || !owner->tables[TABLE_STACKS] || !owner->tables[TABLE_FRAMES])
        return false;
    for (size_t kind = TABLE_STACKS; kind < TABLE_COUNT; kind++)
        if (owner->tables[kind] && !owner->tables[kind]->is_whole)
            return false;
    if (!owner->tables[TABLE_FUNCTIONS] &&
        owner->tables[TABLE_FRAMES]->columns[COLUMN_FUNCTION].count)
        return false;
    if (owner == namer->with_tables)
        return true;
    namer->with_tables = owner;
    for (size_t kind = TABLE_STACKS; kind < TABLE_COUNT; kind++)
        namer->tables[kind] = owner->tables[kind] ? owner->tables[kind] : shared->tables[kind];
    namer->with_strings = with_strings;
    namer->with_libraries = thread->libraries.count ? thread : process;
    start_tables(namer);
    return true;
}

void firefox_namer_free(FirefoxNamer *namer) {
    free(namer->frames);
    free(namer->callers);
    ARRAY_FREE(namer->path);
}
