/* perf.data, as `perf record` writes it. This file sends each record where it belongs. */
#include "parsers/formats/perf/data/header.h"
#include "parsers/formats/perf/data/ordering.h"
#include "parsers/formats/perf/data/samples.h"
#include "parsers/formats/perf/data/sources.h"
#include "parsers/formats/perf/review.h"
#include "parsers/formats/perf/through_perf.h"

typedef struct {
    Parse *parse;
    Binaries *binaries;
    Records records;
    Events events;
    Ordering ordering;
    Processes processes;
    Samples samples;
    size_t damaged;
    /* The kernel reports losses as they happen, and newer perfs count them again at the end. */
    double lost_records, lost_samples;
} Reader;

static void apply_in_order(void *context, const Record *record) {
    Reader *reader = context;
    if (error_is_set(reader->parse->error) || reader->events.undecoded)
        return;
    reader->damaged += record->type == RECORD_SAMPLE ? !samples_add(&reader->samples, record)
                                                     : !processes_apply(&reader->processes, record);
}

static void read_record(Reader *reader, const Record *record) {
    Fields fields = fields_of(record->body);
    switch (record->type) {
    case RECORD_SAMPLE:
    case RECORD_MMAP:
    case RECORD_MMAP2:
    case RECORD_KSYMBOL:
    case RECORD_COMM:
    case RECORD_FORK: {
        const PerfEvent *event = events_of_record(&reader->events, record);
        ordering_add(&reader->ordering, record, event ? event_record_time(event, record) : 0);
        break;
    }
    case RECORD_FINISHED_ROUND:
        ordering_end_round(&reader->ordering);
        break;
    case RECORD_LOST:
        fields_u64(&fields); /* the event's id */
        reader->lost_records += (double)fields_u64(&fields);
        break;
    case RECORD_LOST_SAMPLES:
        if (!(record->misc & MISC_LOST_BY_FILTER))
            reader->lost_samples += (double)fields_u64(&fields);
        break;
    case RECORD_TRACING_DATA:
        records_skip(&reader->records, fields_u32(&fields));
        break;
    case RECORD_AUXTRACE_INFO:
    case RECORD_AUXTRACE:
        reader->events.undecoded = "hardware traces";
        break;
    case RECORD_CALLCHAIN_DEFERRED:
        reader->events.undecoded = "deferred call graphs";
        break;
    default:
        header_read_record(&reader->events, reader->binaries, record);
    }
}

static void finish(Reader *reader) {
    Profile *profile = builder_profile(reader->parse->builder);
    give_source_to_compilers(profile, reader->events.source);
    ARRAY_EACH (event, reader->events.all) {
        if (event->metric != NO_ID) {
            profile->default_metric = event->metric;
            break;
        }
    }
    Builder *builder = reader->parse->builder;
    perf_warn_of_losses(builder, MAX(reader->lost_records, reader->lost_samples));
    if (reader->damaged)
        builder_warn_incomplete(builder, "%zu of the records could not be read. Record it again.",
                                reader->damaged);
    PerfReading reading = {.has_explained_names = binaries_finish(reader->binaries)};
    ARRAY_EACH (event, reader->events.all)
        reading.has_unwound |= event_has(event, SAMPLE_STACK_USER);
    perf_review_samples(builder, reading);
}

/* Returns the name of a feature that only perf decodes, or NULL if it found none. */
static const char *read_natively(Parse *parse) {
    Reader reader = {.parse = parse, .binaries = binaries_create(parse)};
    reader.records = (Records){.parse = parse, .remaining = SIZE_UNKNOWN};
    reader.events = (Events){.parse = parse};
    reader.ordering = (Ordering){.deliver = apply_in_order, .context = &reader};
    reader.processes = (Processes){.builder = parse->builder, .binaries = reader.binaries};
    reader.samples = (Samples){.events = &reader.events, .chains.processes = &reader.processes};
    if (header_read(&reader.records, &reader.events, reader.binaries)) {
        for (Record record; !reader.events.undecoded && records_next(&reader.records, &record);)
            read_record(&reader, &record);
        ordering_deliver_all(&reader.ordering);
        if (!reader.events.undecoded)
            finish(&reader);
    }
    samples_free(&reader.samples);
    processes_free(&reader.processes);
    ordering_free(&reader.ordering);
    events_free(&reader.events);
    records_free(&reader.records);
    binaries_free(reader.binaries);
    return reader.events.undecoded;
}

static void parse_recording(Parse *parse) {
    const char *undecoded = parse->is_directory ? "directory recordings" : read_natively(parse);
    if (undecoded && !error_is_set(parse->error))
        read_through_perf(parse, undecoded);
}

static Score probe_recording(const Preview *preview) {
    return header_has_signature(preview->bytes) ? SCORE_CERTAIN : SCORE_NONE;
}

const Format PERF_DATA_FORMAT = {
    .name = "perf-data",
    .description = "a Linux perf recording (perf.data)",
    .recording = "perf record -g ./app",
    .advice = "Record with perf record -g to get callers and totals.",
    .names_commands = true,
    .probe = probe_recording,
    .parse = parse_recording,
    .in_directory = {.role = MARKS_DIRECTORY, .name = "data"},
};
