/* The lines that name objects, files and functions, and what makes two functions one. */
#include "parsers/formats/callgrind/reader.h"

/* Takes "(12)" and the blanks after it. A name such as "(below main)" is left alone. */
static bool take_id(Text *value, int64_t *id) {
    Text rest = *value;
    if (!text_take_prefix(&rest, "(") || !text_take_digits(&rest, id) ||
        !text_take_prefix(&rest, ")"))
        return false;
    *value = text_trim_start(rest);
    return true;
}

static StringId read_path(Reader *reader, IdMap *ids, Text value) {
    int64_t id = 0;
    bool has_id = take_id(&value, &id);
    if (has_id && !value.length) {
        StringId known = id_map_get(ids, (uint64_t)id);
        return known == NO_ID ? 0 : known;
    }
    bool unknown = text_is(value, "???") || text_is(value, "~");
    StringId path = unknown ? 0 : builder_string(reader->builder, value);
    if (has_id)
        id_map_set(ids, (uint64_t)id, path);
    return path;
}

static bool take_level(Text *symbol) {
    size_t end = symbol->length;
    while (end && is_digit(symbol->start[end - 1]))
        end--;
    if (end < 2 || end == symbol->length || symbol->start[end - 1] != '\'')
        return false;
    symbol->length = end - 1;
    return true;
}

/* --separate-callers puts the callers after the level. */
static bool has_inner_level(Text symbol) {
    text_take_until(&symbol, '\'');
    int64_t level = 0;
    return text_take_digits(&symbol, &level) && text_first(symbol) == '\'';
}

static uint32_t add_name(Reader *reader, Text symbol) {
    uint32_t id = id_map_number(&reader->name_of_string, builder_string(reader->builder, symbol));
    if (id == reader->names.count) {
        bool nested = take_level(&symbol);
        reader->has_levels |= nested;
        ARRAY_PUSH(reader->names, (Name){symbols_describe(reader->parse->symbols, symbol, 0),
                                         nested, has_inner_level(symbol), NO_ID, 0, 0});
    }
    return id;
}

static uint32_t add_placeholder(Reader *reader, int64_t id) {
    builder_warn(reader->builder,
                 "Some functions are never named, so lines may be missing. Open the whole file.");
    Buffer symbol = {0};
    buffer_printf(&symbol, "[unknown %lld]", (long long)id);
    uint32_t name = add_name(reader, buffer_text(&symbol));
    buffer_free(&symbol);
    return name;
}

static uint32_t read_function_name(Reader *reader, Text value) {
    int64_t id = 0;
    if (!take_id(&value, &id))
        return add_name(reader, value.length ? value : text_of("???"));
    uint32_t name =
        value.length ? add_name(reader, value) : id_map_get(&reader->name_ids, (uint64_t)id);
    if (name != NO_ID && !value.length)
        return name;
    if (name == NO_ID)
        name = add_placeholder(reader, id);
    id_map_set(&reader->name_ids, (uint64_t)id, name);
    return name;
}

FunctionId callgrind_function(Reader *reader, Place place) {
    /* Cachegrind lists a function under each file that was inlined into it, and Xdebug may leave
     * out a callee's file. */
    bool by_name = reader->writer == WRITER_CACHEGRIND || reader->writer == WRITER_XDEBUG;
    /* pprof never gives a callee's object. */
    if (reader->writer == WRITER_PPROF)
        place.object = 0;
    Name *name = &reader->names.items[place.name];
    if (name->function != NO_ID &&
        (by_name || (name->object == place.object && name->file == place.file)))
        return name->function;
    Function function = name->described;
    function.module = place.object;
    function.file = place.file ? place.file : function.file;
    name->function = builder_function(reader->builder, &function);
    name->object = place.object;
    name->file = place.file;
    ARRAY_FILL_TO(reader->routines, (size_t)name->function + 1, (Routine){0});
    reader->routines.items[name->function].reentered |= name->hides_level;
    return name->function;
}

static void record_object(Routine *routine, StringId object) {
    routine->object = !routine->object || routine->object == object ? object : NO_ID;
}

static void enter_source(Reader *reader, StringId file) {
    reader->source = file;
    reader->after_detour = false;
}

static void enter_function(Reader *reader, Text value) {
    callgrind_enter_task(reader);
    /* Python's lsprof converters give a function's file with fi= alone. */
    if (!reader->has_function_file)
        reader->place.file = reader->source;
    enter_source(reader, reader->place.file);
    reader->base_source = reader->source;
    reader->place.name = read_function_name(reader, value);
    reader->function = callgrind_function(reader, reader->place);
    reader->nested = reader->names.items[reader->place.name].nested;
    reader->callee.object = reader->callee.file = NO_ID;
    if (reader->writer == WRITER_PPROF)
        record_object(&reader->routines.items[reader->function], reader->place.object);
    if (reader->writer != WRITER_XDEBUG)
        reader->closed = false;
}

/* Jumps, and what Valgrind's --dump-bbs and --mangle-names=no add. */
static bool is_unused_key(Text key) {
    return text_is(key, "jump") || text_is(key, "jcnd") || text_is(key, "ln") ||
           text_is(key, "bb") || text_is(key, "rec");
}

bool callgrind_read_name(Reader *reader, Text key, Text value) {
    reader->block++;
    if (text_is(key, "cfn")) {
        reader->callee.name = read_function_name(reader, value);
        /* The header looked like Cachegrind's, but Cachegrind records no calls. */
        if (reader->writer == WRITER_CACHEGRIND)
            reader->writer = WRITER_OTHER;
    } else if (text_is(key, "cfi") || text_is(key, "cfl")) {
        reader->callee.file = read_path(reader, &reader->file_ids, value);
    } else if (text_is(key, "cob")) {
        reader->callee.object = read_path(reader, &reader->object_ids, value);
    } else if (text_is(key, "fn")) {
        enter_function(reader, value);
    } else if (text_is(key, "fl")) {
        reader->place.file = read_path(reader, &reader->file_ids, value);
        enter_source(reader, reader->place.file);
        reader->has_function_file = true;
    } else if (text_is(key, "fi") || text_is(key, "fe")) {
        enter_source(reader, read_path(reader, &reader->file_ids, value));
    } else if (text_is(key, "ob")) {
        reader->place.object = read_path(reader, &reader->object_ids, value);
    } else if (text_is(key, "jfi")) {
        read_path(reader, &reader->file_ids, value); /* it may define an id */
    } else if (text_is(key, "jfn") || text_is(key, "frfn")) {
        read_function_name(reader, value);
    } else {
        return is_unused_key(key);
    }
    return true;
}
