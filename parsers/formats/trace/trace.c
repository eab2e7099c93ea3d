/* Chrome trace events, which clang's -ftime-trace writes too: from JSON to slices of time. */
#include "parsers/formats/trace/trace.h"

#include "model/profile/limits.h"
#include "parsers/formats/trace/trace_clang.h"
#include "parsers/formats/trace/trace_places.h"
#include "parsers/formats/trace/trace_samples.h"

static const JsonRule RULES[] = {
    {JSON_TOP, NULL, JSON_OBJECT, DOCUMENT},
    {JSON_TOP, NULL, JSON_ARRAY, BARE_EVENTS},
    {DOCUMENT, "traceEvents", JSON_ARRAY, EVENTS},
    {DOCUMENT, "beginningOfTime", JSON_SCALAR, BEGINNING},
    {DOCUMENT, "samples", JSON_ARRAY, SAMPLES},
    {DOCUMENT, "stackFrames", JSON_OBJECT, FRAMES},
    {BARE_EVENTS, NULL, JSON_OBJECT, EVENT},
    {EVENTS, NULL, JSON_OBJECT, EVENT},
    {EVENT, "pid", JSON_SCALAR, PROCESS},
    {EVENT, "tid", JSON_SCALAR, THREAD},
    {EVENT, "ph", JSON_SCALAR, PHASE},
    {EVENT, "ts", JSON_SCALAR, TIME},
    {EVENT, "dur", JSON_SCALAR, DURATION},
    {EVENT, "name", JSON_SCALAR, NAME},
    {EVENT, "args", JSON_OBJECT, ARGUMENTS},
    {EVENT, "cat", JSON_SCALAR, CATEGORY},
    {EVENT, "id", JSON_SCALAR, ID},
    {EVENT, "id2", JSON_OBJECT, SCOPED_ID},
    {EVENT, "scope", JSON_SCALAR, SCOPE},
    {EVENT, "sf", JSON_SCALAR, FRAME_ID},
    {SCOPED_ID, "global", JSON_SCALAR, ID},
    {SCOPED_ID, "local", JSON_SCALAR, LOCAL_ID},
    {ARGUMENTS, "detail", JSON_SCALAR, DETAIL},
    {ARGUMENTS, "name", JSON_SCALAR, GIVEN_NAME},
    {ARGUMENTS, "avg ms", JSON_SCALAR, AVERAGE},
    {ARGUMENTS, "data", JSON_OBJECT, DATA},

    {DATA, "cpuProfile", JSON_OBJECT, PROFILE},
    {DATA, "startTime", JSON_SCALAR, PROFILE_START},
    {DATA, "timeDeltas", JSON_ARRAY, DELTAS},
    {DATA, "lines", JSON_ARRAY, SAMPLED_LINES},
    {PROFILE, "nodes", JSON_ARRAY, V8_NODES},
    {PROFILE, "samples", JSON_ARRAY, SAMPLED_IDS},
    {PROFILE, "startTime", JSON_SCALAR, PROFILE_START},
    {PROFILE, "timeDeltas", JSON_ARRAY, DELTAS},
    {SAMPLED_IDS, NULL, JSON_SCALAR, SAMPLED_ID},
    {DELTAS, NULL, JSON_SCALAR, DELTA},
    /* Any event may have data of its own under these two names. */
    {DELTAS, NULL, JSON_OBJECT, IGNORED},
    {DELTAS, NULL, JSON_ARRAY, IGNORED},
    {SAMPLED_LINES, NULL, JSON_SCALAR, SAMPLED_LINE},
    {SAMPLED_LINES, NULL, JSON_OBJECT, IGNORED},
    {SAMPLED_LINES, NULL, JSON_ARRAY, IGNORED},
    V8_NODE_LIST_RULES,

    {SAMPLES, NULL, JSON_OBJECT, SAMPLE},
    {SAMPLE, "ts", JSON_SCALAR, TIME},
    {SAMPLE, "pid", JSON_SCALAR, PROCESS},
    {SAMPLE, "tid", JSON_SCALAR, THREAD},
    {SAMPLE, "weight", JSON_SCALAR, WEIGHT},
    {SAMPLE, "sf", JSON_SCALAR, FRAME_ID},
    {FRAMES, JSON_ANY_KEY, JSON_OBJECT, FRAME},
    {FRAME, "name", JSON_SCALAR, FRAME_NAME},
    {FRAME, "parent", JSON_SCALAR, FRAME_PARENT},
    {FRAME, "funcLine", JSON_SCALAR, FRAME_HOME_LINE},
};

typedef struct {
    char phase;
    int64_t time, duration;
    uint32_t texts; /* a bit for each place whose text it gave, from NAME on */
    bool open, has_duration, has_average;
} TraceEvent;

typedef struct {
    Trace trace;
    Builder *builder;
    TraceEvent event;
    TraceSamples samples;
    Buffer texts[PLACE_COUNT - NAME]; /* the latest of each */
    Buffer scratch;
    ARRAY(uint32_t) labels; /* by the id of their spelling, or NO_ID */
    TraceThread *thread;    /* the one that the pid and tid name, or NULL until it is looked up */
    StringPool thread_keys; /* a key's id is one more than its thread's index */
    StringPool process_keys;
    ARRAY(TraceMark) includes; /* clang's `b` events that await their `e` */
    StringId name;             /* the latest label's, which the next often shares */
    size_t unreadable;
    size_t stackless; /* samples that name no frame */
    int32_t events;
    bool has_other_kinds; /* of event, besides metadata */
    bool bare, has_weights;
} Reader;

/* Digit by digit where it can be: a double cannot hold a date to the nanosecond. */
int64_t trace_read_microseconds(const JsonValue *value) {
    const int64_t most = INT64_MAX / 2000;
    Text rest = value->text;
    int64_t whole = 0;
    if (text_take_digits(&rest, &whole) && whole < most) {
        int64_t nanoseconds = whole * 1000;
        if (text_take_prefix(&rest, "."))
            for (int64_t step = 100; is_digit(text_first(rest)); step /= 10) {
                nanoseconds += step * (text_first(rest) - '0');
                rest = text_from(rest, 1);
            }
        if (!rest.length)
            return nanoseconds;
    }
    double number = json_number(value);
    return fabs(number) < (double)most ? llround(number * 1000) : ABSENT;
}

static Text event_text(const Reader *reader, int place) {
    int index = place - NAME;
    return reader->event.texts >> index & 1 ? buffer_text(&reader->texts[index]) : text_of("");
}

static void keep_text(Reader *reader, int place, Text text) {
    Buffer *kept = &reader->texts[place - NAME];
    reader->event.texts |= 1U << (place - NAME);
    if (text_equal(buffer_text(kept), text))
        return;
    buffer_clear(kept);
    buffer_add(kept, text);
    if (place >= PROCESS)
        reader->thread = NULL;
}

static bool read_value(void *context, const JsonValue *value) {
    Reader *reader = context;
    TraceEvent *event = &reader->event;
    if (value->place >= NAME) {
        keep_text(reader, value->place, value->text);
    } else if (value->place < DOCUMENT) {
        trace_samples_read(&reader->samples, value);
    } else if (value->place == EVENT || value->place == SAMPLE) {
        *event =
            (TraceEvent){.phase = value->place == SAMPLE ? 'P' : 0, .time = ABSENT, .open = true};
        trace_samples_begin_event(&reader->samples);
    } else if (value->place == PHASE) {
        event->phase = text_first(value->text);
    } else if (value->place == TIME) {
        event->time = trace_read_microseconds(value);
    } else if (value->place == DURATION) {
        event->duration = trace_read_microseconds(value);
        event->has_duration = true;
    } else if (value->place == AVERAGE) {
        event->has_average = true;
    } else if (value->place == BEGINNING) {
        reader->trace.beginning = trace_read_microseconds(value);
        reader->trace.from_llvm = true;
    } else if (value->place == WEIGHT) {
        reader->has_weights |= json_number(value) != 1;
    } else if (value->place <= EVENTS) {
        reader->bare = value->place == BARE_EVENTS;
    }
    return true;
}

static Text join(Reader *reader, Text first, const char *separator, Text second) {
    buffer_clear(&reader->scratch);
    buffer_add(&reader->scratch, first);
    buffer_add_string(&reader->scratch, separator);
    buffer_add(&reader->scratch, second);
    return buffer_text(&reader->scratch);
}

/* Some writers give a name in place of an id. */
static int64_t read_id(Reader *reader, int place, StringId *name) {
    Text text = event_text(reader, place);
    int64_t id = 0;
    if (text_to_digits(text, &id))
        return id;
    *name = builder_string(reader->builder, text);
    return ABSENT;
}

static void add_thread(Reader *reader, Text key) {
    TraceThread thread = {
        .task = task_named(key.length > 1 ? builder_string(reader->builder, key) : 0)};
    Task *task = &thread.task;
    task->flags = TASK_NAME_HOLDS_IDS;
    task->pid = read_id(reader, PROCESS, &task->process_name);
    task->tid = read_id(reader, THREAD, &task->bare_name);
    thread.process = string_pool_intern(&reader->process_keys, event_text(reader, PROCESS));
    ARRAY_FILL_TO(reader->trace.process_names, (size_t)thread.process + 1, 0);
    ARRAY_PUSH(reader->trace.threads, thread);
}

static TraceThread *event_thread(Reader *reader) {
    for (int place = PROCESS; place <= THREAD; place++)
        if (!event_text(reader, place).length)
            keep_text(reader, place, text_of(""));
    if (reader->thread)
        return reader->thread;
    Text key = join(reader, event_text(reader, PROCESS), "/", event_text(reader, THREAD));
    size_t index = string_pool_intern(&reader->thread_keys, key) - 1;
    if (index == reader->trace.threads.count)
        add_thread(reader, key);
    reader->thread = &reader->trace.threads.items[index];
    return reader->thread;
}

static uint32_t event_thread_index(Reader *reader) {
    const TraceThread *thread = event_thread(reader);
    return (uint32_t)(thread - reader->trace.threads.items);
}

static uint32_t event_label(Reader *reader) {
    Text name = event_text(reader, NAME);
    Text detail = event_text(reader, DETAIL);
    if (!name.length)
        name = text_of("(unnamed)");
    StringId spelled =
        builder_string(reader->builder, detail.length ? join(reader, name, ": ", detail) : name);
    ARRAY_FILL_TO(reader->labels, (size_t)spelled + 1, NO_ID);
    if (reader->labels.items[spelled] == NO_ID) {
        reader->labels.items[spelled] = (uint32_t)reader->trace.labels.count;
        if (!text_equal(name, profile_text(builder_profile(reader->builder), reader->name)))
            reader->name = builder_string(reader->builder, name);
        ARRAY_PUSH(reader->trace.labels, (TraceLabel){reader->name, spelled});
        reader->trace.from_llvm = reader->trace.from_llvm || clang_writes(name, detail);
    }
    return reader->labels.items[spelled];
}

/* A complete event is written when it ends, so the later of two is the outer. */
static void add_slice(Reader *reader, uint32_t label, int64_t start, int64_t end) {
    TraceThread *thread = event_thread(reader);
    ARRAY_PUSH(thread->slices, (TraceSlice){start, end, label, -reader->events});
}

static void add_complete(Reader *reader) {
    const TraceEvent *event = &reader->event;
    /* LLVM's summaries of the other events. */
    if (text_starts_with(event_text(reader, NAME), "Total ") &&
        (event->has_average || reader->trace.from_llvm))
        return;
    if (!event->has_duration)
        add_slice(reader, event_label(reader), event->time, UNENDED);
    else if (event->duration >= 0)
        add_slice(reader, event_label(reader), event->time, event->time + event->duration);
    else
        reader->unreadable++;
}

static void add_mark(Reader *reader) {
    uint32_t label = reader->event.phase == 'B' ? event_label(reader) : NO_ID;
    TraceThread *thread = event_thread(reader);
    ARRAY_PUSH(thread->marks, (TraceMark){reader->event.time, label, reader->events});
}

/* All of these have one id, so only their order in the file pairs them. */
static void add_include_mark(Reader *reader) {
    int64_t time = reader->event.time;
    if (reader->event.phase == 'b') {
        if (event_text(reader, DETAIL).length)
            ARRAY_PUSH(reader->includes, (TraceMark){time, event_label(reader), 0});
    } else if (reader->includes.count) {
        TraceMark begin = reader->includes.items[--reader->includes.count];
        if (time >= begin.time)
            add_slice(reader, begin.label, begin.time, time);
        else
            reader->unreadable++;
    }
}

static uint64_t event_hash(const Reader *reader, int place) {
    return hash_text(event_text(reader, place));
}

/* An id holds for all processes, unless it is a local one. */
static uint64_t event_id(const Reader *reader, bool is_local) {
    bool has_local = event_text(reader, LOCAL_ID).length;
    return hash_pair(event_hash(reader, has_local ? LOCAL_ID : ID),
                     is_local || has_local ? event_hash(reader, PROCESS) : 0);
}

/* S and F are the older form, whose events pair by name too and never nest. */
static void add_async_mark(Reader *reader) {
    char phase = reader->event.phase;
    AsyncMark mark = {.time = reader->event.time,
                      .track = hash_pair(event_hash(reader, CATEGORY), event_hash(reader, SCOPE)),
                      .label = NO_ID,
                      .thread = event_thread_index(reader),
                      .order = reader->events,
                      .begins = phase == 'b' || phase == 'S'};
    mark.track = hash_pair(mark.track, event_id(reader, false));
    if (phase == 'S' || phase == 'F')
        mark.track = hash_pair(mark.track, event_hash(reader, NAME));
    if (mark.begins || event_text(reader, NAME).length)
        mark.label = event_label(reader);
    ARRAY_PUSH(reader->trace.async_marks, mark);
}

/* A Profile is followed by its chunks. The older CpuProfile is whole, and has no id. */
static void add_profile_part(Reader *reader, Text name) {
    uint64_t key = text_is(name, "CpuProfile") ? hash_pair((uint64_t)reader->events, 0)
                                               : event_id(reader, true);
    trace_samples_add_part(&reader->samples, key, !text_is(name, "ProfileChunk"),
                           event_thread_index(reader), reader->event.time);
}

static void add_sample(Reader *reader) {
    Text frame_id = event_text(reader, FRAME_ID);
    if (frame_id.length)
        trace_samples_add_one(&reader->samples, event_thread_index(reader), reader->event.time,
                              frame_id);
    else
        reader->stackless++;
}

static void add_name(Reader *reader, Text of_what) {
    Text given = event_text(reader, GIVEN_NAME);
    if (text_is(of_what, "thread_name")) {
        Task *task = &event_thread(reader)->task;
        task->name = builder_string(reader->builder, given);
        task->flags = 0;
    } else if (text_is(of_what, "process_name")) {
        uint32_t process = event_thread(reader)->process;
        reader->trace.process_names.items[process] = builder_string(reader->builder, given);
    }
}

typedef enum {
    HOLDS_NO_TIME,
    COMPLETE,
    MARK,
    INCLUDE_MARK,
    ASYNC_MARK,
    ONE_SAMPLE,
    PROFILE_PART
} EventKind;

static EventKind kind_of(char phase, Text name) {
    switch (phase) {
    case 'X':
        return COMPLETE;
    case 'B':
    case 'E':
        return MARK;
    case 'b':
    case 'e':
        return text_is(name, "Source") ? INCLUDE_MARK : ASYNC_MARK;
    case 'S':
    case 'F':
        return ASYNC_MARK;
    case 'P':
        return text_is(name, "Profile") || text_is(name, "ProfileChunk") ? PROFILE_PART
                                                                         : ONE_SAMPLE;
    default:
        return phase != 'M' && text_is(name, "CpuProfile") ? PROFILE_PART : HOLDS_NO_TIME;
    }
}

static void add_event(Reader *reader) {
    char phase = reader->event.phase;
    Text name = event_text(reader, NAME);
    EventKind kind = kind_of(phase, name);
    if (kind != PROFILE_PART || reader->event.time == ABSENT)
        trace_samples_drop_event(&reader->samples);
    if (phase == 'M' && event_text(reader, GIVEN_NAME).length)
        add_name(reader, name);
    if (kind == HOLDS_NO_TIME) {
        reader->has_other_kinds |= phase != 'M';
        return;
    }
    if (reader->events == LIMIT_ITEMS) {
        error_set(reader->trace.parse->error, "more than %d events; record a shorter run",
                  LIMIT_ITEMS);
        return;
    }
    reader->events++;
    if (reader->event.time == ABSENT)
        reader->unreadable++;
    else if (kind == COMPLETE)
        add_complete(reader);
    else if (kind == MARK)
        add_mark(reader);
    else if (kind == INCLUDE_MARK)
        add_include_mark(reader);
    else if (kind == ASYNC_MARK)
        add_async_mark(reader);
    else if (kind == ONE_SAMPLE)
        add_sample(reader);
    else
        add_profile_part(reader, name);
}

static void close_value(void *context, const JsonValue *value) {
    Reader *reader = context;
    if (value->place == EVENT || value->place == SAMPLE) {
        reader->event.open = false;
        add_event(reader);
    } else if (value->place < DOCUMENT) {
        trace_samples_close(&reader->samples, value);
    }
}

static void free_reader(Reader *reader) {
    for (size_t i = 0; i < COUNT_OF(reader->texts); i++)
        buffer_free(&reader->texts[i]);
    buffer_free(&reader->scratch);
    ARRAY_FREE(reader->labels);
    string_pool_free(&reader->thread_keys);
    string_pool_free(&reader->process_keys);
    ARRAY_FREE(reader->includes);
}

static void warn_of_unread(const Reader *reader) {
    if (reader->unreadable)
        builder_warn_incomplete(reader->builder,
                                "Events without a usable time were skipped: %zu. Record it again.",
                                reader->unreadable);
    if (reader->stackless)
        builder_warn(reader->builder,
                     "Samples that name none of the stackFrames are not read: %zu. To see them, "
                     "open the file in Perfetto.",
                     reader->stackless);
    if (reader->has_weights)
        builder_warn(reader->builder, "The samples' weights are not read, so each counts once. To "
                                      "weigh them, open the file in Perfetto.");
}

/* Points out the metrics after the first, which are easy to miss. */
static void note_other_metrics(Builder *builder) {
    const Profile *profile = builder_profile(builder);
    if (profile_find_metric(profile, text_of("sampled")) == 1)
        builder_note(builder, "For the functions that were sampled, use --metric sampled.");
    MetricId async = profile_find_metric(profile, text_of("async"));
    if (async != NO_ID && async > 0)
        builder_note(builder, "For asynchronous events, use --metric async.");
}

static void store(Reader *reader) {
    trace_store_slices(&reader->trace);
    trace_samples_store(&reader->samples, &reader->trace);
    trace_store_async(&reader->trace);
    note_other_metrics(reader->builder);
}

static void explain_emptiness(const Reader *reader) {
    Error *error = reader->trace.parse->error;
    if (reader->unreadable)
        error_set(error,
                  "its events have no usable times; \"ts\" must be a number of microseconds, "
                  "and \"dur\" one that is not negative");
    else if (reader->has_other_kinds || reader->stackless)
        error_set(error, "its events hold no time; that is read from slices, whose \"ph\" is X, B "
                         "or b, and from samples with stacks");
}

static void parse_trace(Parse *parse) {
    static const JsonSchema SCHEMA = {RULES, COUNT_OF(RULES), read_value, close_value};
    Reader reader = {.trace = {.parse = parse, .beginning = ABSENT},
                     .builder = parse->builder,
                     .samples.tree.parse = parse};
    string_pool_init(&reader.thread_keys);
    string_pool_init(&reader.process_keys);
    /* The format lets a bare array go without its closing bracket. */
    if (!json_read(parse, &SCHEMA, &reader) && (!reader.bare || reader.event.open))
        parse_cut_off(parse);
    if (reader.event.open)
        trace_samples_drop_event(&reader.samples);
    warn_of_unread(&reader);
    free_reader(&reader);
    if (!error_is_set(parse->error))
        store(&reader);
    if (!builder_profile(parse->builder)->samples.count)
        explain_emptiness(&reader);
    ARRAY_EACH (thread, reader.trace.threads) {
        ARRAY_FREE(thread->slices);
        ARRAY_FREE(thread->marks);
    }
    trace_samples_free(&reader.samples);
    ARRAY_FREE(reader.trace.async_marks);
    ARRAY_FREE(reader.trace.threads);
    ARRAY_FREE(reader.trace.labels);
    ARRAY_FREE(reader.trace.process_names);
}

typedef struct {
    bool has_list, has_event, has_phase, has_place;
} Evidence;

static bool gather_evidence(void *context, const JsonValue *value) {
    Evidence *evidence = context;
    if (value->place == EVENT)
        evidence->has_phase = evidence->has_place = false;
    evidence->has_event |= value->place == EVENT;
    evidence->has_list |= value->place == EVENTS;
    evidence->has_phase |=
        value->place == PHASE && value->text.length == 1 && is_letter(text_first(value->text));
    evidence->has_place |= value->place == TIME || value->place == PROCESS;
    return !evidence->has_phase || !evidence->has_place;
}

static Score probe_trace(const Preview *preview) {
    static const JsonSchema SCHEMA = {RULES, COUNT_OF(RULES), gather_evidence, NULL};
    if (!text_contains(preview->lines, "\"ph\"") &&
        !text_contains(preview->lines, "\"traceEvents\""))
        return SCORE_NONE;
    Evidence evidence = {0};
    json_preview(preview, &SCHEMA, &evidence);
    if (evidence.has_phase && evidence.has_place)
        return SCORE_CERTAIN;
    if (evidence.has_list)
        return SCORE_LIKELY;
    /* Python writes NaN and Infinity, which are not JSON and stop the probe early. Accept the file,
     * so that parsing it reports them. */
    bool has_nan =
        text_contains(preview->lines, "NaN") || text_contains(preview->lines, "Infinity");
    return evidence.has_event && has_nan && text_contains(preview->lines, "\"ts\"") ? SCORE_POSSIBLE
                                                                                    : SCORE_NONE;
}

const Format TRACE_FORMAT = {
    .name = "trace",
    .description = "trace events from Chrome DevTools, clang's -ftime-trace and others",
    .recording = "clang++ -ftime-trace -c main.cpp",
    .probe = probe_trace,
    .parse = parse_trace,
    .in_directory = {MANY_BELOW, ".json", ".time-trace", "Traces that no compiler or linker wrote"},
};
