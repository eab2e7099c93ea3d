/* MoarVM's profile as JSON: a list whose first item names the routines and types by id, and whose
 * others are threads. Keys come in any order, so a thread's calls are stored once it has ended. */
#include "parsers/formats/rakudo/moarvm.h"
#include "parsers/shared/json_stream.h"

enum {
    DOCUMENT = 1,
    ITEM,
    TYPE,
    ROUTINE,
    NAME,
    FILE_NAME,
    CALL,
    CALLEES,
    ALLOCATIONS,
    ALLOCATION,
    COLLECTIONS,
    COLLECTION,
    /* The rest are numbers. */
    LINE,
    THREAD_ID,
    TOTAL_TIME,
    SPECIALISER_TIME,
    ROUTINE_ID,
    EXCLUSIVE_TIME,
    ENTRIES,
    SPECIALISED_ENTRIES,
    COMPILED_ENTRIES,
    DEOPTS_OF_ONE,
    DEOPTS_OF_ALL,
    TYPE_ID,
    OBJECTS,
    COLLECTION_START,
    COLLECTION_TIME,
    IS_FULL,
};

static const JsonRule RULES[] = {
    {JSON_TOP, NULL, JSON_ARRAY, DOCUMENT},
    {DOCUMENT, NULL, JSON_OBJECT, ITEM},
    {ITEM, "total_time", JSON_SCALAR, TOTAL_TIME},
    {ITEM, "thread", JSON_SCALAR, THREAD_ID},
    {ITEM, "spesh_time", JSON_SCALAR, SPECIALISER_TIME},
    {ITEM, "gcs", JSON_ARRAY, COLLECTIONS},
    {ITEM, "call_graph", JSON_OBJECT, CALL},
    {ITEM, JSON_ANY_KEY, JSON_SCALAR, TYPE},
    {ITEM, JSON_ANY_KEY, JSON_OBJECT, ROUTINE},
    {ROUTINE, "name", JSON_SCALAR, NAME},
    {ROUTINE, "line", JSON_SCALAR, LINE},
    {ROUTINE, "file", JSON_SCALAR, FILE_NAME},
    {CALL, "spesh_entries", JSON_SCALAR, SPECIALISED_ENTRIES},
    {CALL, "jit_entries", JSON_SCALAR, COMPILED_ENTRIES},
    {CALL, "id", JSON_SCALAR, ROUTINE_ID},
    {CALL, "exclusive_time", JSON_SCALAR, EXCLUSIVE_TIME},
    {CALL, "entries", JSON_SCALAR, ENTRIES},
    {CALL, "deopt_one", JSON_SCALAR, DEOPTS_OF_ONE},
    {CALL, "deopt_all", JSON_SCALAR, DEOPTS_OF_ALL},
    {CALL, "callees", JSON_ARRAY, CALLEES},
    {CALL, "allocations", JSON_ARRAY, ALLOCATIONS},
    {CALLEES, NULL, JSON_OBJECT, CALL},
    {ALLOCATIONS, NULL, JSON_OBJECT, ALLOCATION},
    {ALLOCATION, "id", JSON_SCALAR, TYPE_ID},
    {ALLOCATION, "count", JSON_SCALAR, OBJECTS},
    {COLLECTIONS, NULL, JSON_OBJECT, COLLECTION},
    {COLLECTION, "time", JSON_SCALAR, COLLECTION_TIME},
    {COLLECTION, "start_time", JSON_SCALAR, COLLECTION_START},
    {COLLECTION, "full", JSON_SCALAR, IS_FULL},
};

typedef struct {
    MoarCall figures;
    uint32_t caller; /* an earlier call, or NO_ID */
    SampleId sample;
} Call;

typedef struct {
    int64_t type, count;
    uint32_t call;
} Allocation;

typedef struct {
    MoarProfile moar;
    struct {
        int64_t id, line;
        Buffer name, file;
    } routine;

    /* Of the current thread. */
    MoarThread thread;
    ARRAY(Call) calls;
    ARRAY(Allocation) allocations;
    size_t first_collection;
    uint32_t open_call;
} Reader;

static int64_t id_of(const JsonValue *value) {
    int64_t id = 0;
    return text_to_digits(text_of(value->key), &id) ? id : ABSENT;
}

static int64_t *call_figure(MoarCall *call, int place) {
    int64_t *figures[] = {&call->routine,          &call->exclusive_time,
                          &call->entries,          &call->specialised_entries,
                          &call->compiled_entries, &call->deopts_of_one,
                          &call->deopts_of_all};
    return figures[place - ROUTINE_ID];
}

static int64_t *number_at(Reader *reader, int place) {
    switch (place) {
    case LINE:
        return &reader->routine.line;
    case THREAD_ID:
        return &reader->thread.id;
    case TOTAL_TIME:
        return &reader->thread.total_time;
    case SPECIALISER_TIME:
        return &reader->thread.specialiser_time;
    case TYPE_ID:
        return &ARRAY_LAST(reader->allocations).type;
    case OBJECTS:
        return &ARRAY_LAST(reader->allocations).count;
    case COLLECTION_START:
        return &ARRAY_LAST(reader->moar.collections).start;
    case COLLECTION_TIME:
        return &ARRAY_LAST(reader->moar.collections).time;
    case IS_FULL:
        return &ARRAY_LAST(reader->moar.collections).is_full;
    default:
        return call_figure(&reader->calls.items[reader->open_call].figures, place);
    }
}

static bool on_value(void *context, const JsonValue *value) {
    Reader *reader = context;
    if (value->place >= LINE) {
        *number_at(reader, value->place) = json_integer(value);
    } else if (value->place == CALL) {
        ARRAY_PUSH(reader->calls, (Call){.figures.routine = ABSENT, .caller = reader->open_call});
        reader->open_call = (uint32_t)reader->calls.count - 1;
    } else if (value->place == ALLOCATION) {
        ARRAY_PUSH(reader->allocations, (Allocation){ABSENT, 0, reader->open_call});
    } else if (value->place == COLLECTION) {
        ARRAY_PUSH(reader->moar.collections, (MoarCollection){ABSENT, ABSENT, ABSENT, 0});
    } else if (value->place == TYPE && id_of(value) != ABSENT) {
        moar_define_type(&reader->moar, id_of(value), value->text);
    } else if (value->place == ROUTINE) {
        reader->routine.id = id_of(value);
        reader->routine.line = 0;
        buffer_clear(&reader->routine.name);
        buffer_clear(&reader->routine.file);
    } else if (value->place == NAME || value->place == FILE_NAME) {
        buffer_add(value->place == NAME ? &reader->routine.name : &reader->routine.file,
                   value->text);
    }
    return true;
}

static void store_thread(Reader *reader) {
    MoarProfile *moar = &reader->moar;
    Call *calls = reader->calls.items;
    ARRAY_EACH (call, reader->calls) {
        SampleId caller = call->caller == NO_ID ? NO_ID : calls[call->caller].sample;
        bool is_cut_off = call->figures.routine == ABSENT && call == &ARRAY_LAST(reader->calls);
        call->sample = is_cut_off ? NO_ID : moar_add_call(moar, caller, &call->figures);
        if (caller == NO_ID && !is_cut_off)
            moar_set_thread(moar, call->sample, reader->thread);
    }
    ARRAY_EACH (each, reader->allocations)
        if (calls[each->call].sample != NO_ID)
            moar_add_allocations(moar, calls[each->call].sample, each->type, each->count);
    for (; reader->first_collection < moar->collections.count; reader->first_collection++)
        moar->collections.items[reader->first_collection].thread = reader->thread.id;
    ARRAY_FREE(reader->calls);
    ARRAY_FREE(reader->allocations);
    reader->thread = (MoarThread){.id = ABSENT};
}

static void on_close(void *context, const JsonValue *value) {
    Reader *reader = context;
    if (value->place == CALL)
        reader->open_call = reader->calls.items[reader->open_call].caller;
    else if (value->place == ITEM)
        store_thread(reader);
    else if (value->place == ROUTINE && reader->routine.id != ABSENT)
        id_map_set(&reader->moar.routines, (uint64_t)reader->routine.id,
                   moar_routine_frame(&reader->moar, buffer_text(&reader->routine.name),
                                      buffer_text(&reader->routine.file), reader->routine.line));
}

static void parse_json(Parse *parse) {
    static const JsonSchema SCHEMA = {RULES, COUNT_OF(RULES), on_value, on_close};
    Reader reader = {.thread.id = ABSENT, .open_call = NO_ID};
    moar_begin(&reader.moar, parse);
    if (!json_read(parse, &SCHEMA, &reader))
        parse_cut_off(parse);
    store_thread(&reader);
    moar_finish(&reader.moar);
    buffer_free(&reader.routine.name);
    buffer_free(&reader.routine.file);
}

typedef struct {
    bool has_id, has_name, has_file, has_line;
} Evidence;

static bool is_a_routine(const Evidence *seen) {
    return seen->has_id && seen->has_name && seen->has_file && seen->has_line;
}

static bool gather_evidence(void *context, const JsonValue *value) {
    Evidence *seen = context;
    if (value->place == ROUTINE)
        *seen = (Evidence){.has_id = id_of(value) != ABSENT};
    seen->has_name |= value->place == NAME;
    seen->has_file |= value->place == FILE_NAME;
    seen->has_line |= value->place == LINE;
    return !is_a_routine(seen);
}

static Score probe_json(const Preview *preview) {
    static const JsonSchema SCHEMA = {RULES, COUNT_OF(RULES), gather_evidence, NULL};
    Evidence seen = {0};
    if (text_contains(preview->lines, "\"line\":") && text_contains(preview->lines, "\"file\":"))
        json_preview(preview, &SCHEMA, &seen);
    return is_a_routine(&seen) ? SCORE_CERTAIN : SCORE_NONE;
}

const Format MOARVM_JSON_FORMAT = {
    .name = "moarvm-json",
    .description = "the profile of a Raku program or of its compilation, as JSON or a web page",
    .recording = "raku --profile=run.json script.raku",
    .probe = probe_json,
    .parse = parse_json,
};
