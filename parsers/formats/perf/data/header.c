#include "parsers/formats/perf/data/header.h"

#include "parsers/formats/perf/data/sources.h"
#include "parsers/native/build_id.h"

/* "PERFILE2" where the low byte comes first. */
#define SIGNATURE UINT64_C(0x32454c4946524550)

enum { PIPE_HEADER_BYTES = 16, EVENT_UPDATE_NAME = 2 };
/* Far more than the events and their ids take on the largest machine. */
enum { LIMIT_EVENT_BYTES = 64 << 20 };

enum {
    FEATURE_BUILD_ID = 2,
    FEATURE_HOSTNAME = 3,
    FEATURE_OS_RELEASE = 4,
    FEATURE_VERSION = 5,
    FEATURE_ARCH = 6,
    FEATURE_CPU = 8,
    FEATURE_COMMAND = 11,
    FEATURE_EVENT_NAMES = 12,
    FEATURE_AUXTRACE = 18,
    FEATURE_DIRECTORY = 24,
};

static const char *const FACT_OF_FEATURE[] = {
    [FEATURE_HOSTNAME] = "host",     [FEATURE_OS_RELEASE] = "kernel", [FEATURE_VERSION] = "perf",
    [FEATURE_ARCH] = "architecture", [FEATURE_CPU] = "processor",
};

typedef struct {
    uint64_t offset, size;
} Section;

typedef struct {
    uint64_t signature, size, event_size;
    Section events, data, unused;
    uint64_t features[4];
} FileHeader;

static void read_build_id(Binaries *binaries, const Record *record) {
    Fields fields = fields_of(record->body);
    fields_u32(&fields); /* the machine's pid */
    Text id = fields_bytes(&fields, BUILD_ID_BYTES);
    Text size = fields_bytes(&fields, sizeof(uint32_t));
    if (fields.is_short || record_mode(record) == MODE_OTHER)
        return;
    /* Before it stored the size, perf padded a 16-byte id with zeroes. */
    Text padding = {"\0\0\0", 4};
    if (record->misc & MISC_BUILD_ID_SIZE)
        id = text_before(id, (unsigned char)text_first(size));
    else if (text_equal(text_from(id, BUILD_ID_BYTES - padding.length), padding))
        id.length -= padding.length;
    binaries_expect(binaries, unpadded(fields.rest), id);
}

static void read_command(Events *events, Fields fields) {
    Builder *builder = events->parse->builder;
    Buffer command = {0};
    Buffer words = {0};
    for (uint32_t count = fields_u32(&fields); count && fields.rest.length; count--) {
        Text word = fields_string(&fields);
        buffer_printf(&command, "%.*s ", TEXT_ARGS(word));
        buffer_add(&words, word);
        buffer_add_byte(&words, '\0');
    }
    builder_fact(builder, "command", text_trim(buffer_text(&command)));
    events->source = builder_string(builder, source_in_command(buffer_text(&words)));
    buffer_free(&words);
    buffer_free(&command);
}

static void read_event_names(Events *events, Fields fields) {
    uint32_t count = fields_u32(&fields);
    uint32_t attributes_size = fields_u32(&fields);
    for (size_t i = 0; i < count && i < events->all.count; i++) {
        fields_bytes(&fields, attributes_size);
        uint32_t id_count = fields_u32(&fields);
        Text name = fields_string(&fields);
        Fields ids = fields_of(fields_array(&fields, id_count, sizeof(uint64_t)));
        if (fields.is_short)
            return;
        PerfEvent *event =
            id_count ? events_with_id(events, fields_u64(&ids)) : &events->all.items[i];
        if (event)
            event->name = builder_string(events->parse->builder, name);
    }
}

static void read_feature(Events *events, Binaries *binaries, uint64_t feature, Text bytes) {
    Builder *builder = events->parse->builder;
    Fields fields = fields_of(bytes);
    if (feature == FEATURE_BUILD_ID) {
        for (Record record; record_take(&bytes, &record);)
            read_build_id(binaries, &record);
    } else if (feature == FEATURE_COMMAND) {
        read_command(events, fields);
    } else if (feature == FEATURE_EVENT_NAMES) {
        read_event_names(events, fields);
    } else if (feature < COUNT_OF(FACT_OF_FEATURE) && FACT_OF_FEATURE[feature]) {
        Text value = fields_string(&fields);
        if (value.length)
            builder_fact(builder, FACT_OF_FEATURE[feature], value);
        if (value.length && feature == FEATURE_ARCH)
            events->architecture =
                text_is(value, "x86_64") ? ARCHITECTURE_X86_64 : ARCHITECTURE_OTHER;
    }
}

void header_read_record(Events *events, Binaries *binaries, const Record *record) {
    Fields fields = fields_of(record->body);
    if (record->type == RECORD_ATTR) {
        fields_u32(&fields);
        uint32_t size = fields_u32(&fields);
        events_add(events, text_before(record->body, size), text_from(record->body, size));
    } else if (record->type == RECORD_FEATURE) {
        uint64_t feature = fields_u64(&fields);
        read_feature(events, binaries, feature, fields.rest);
    } else if (record->type == RECORD_BUILD_ID) {
        read_build_id(binaries, record);
    } else if (record->type == RECORD_EVENT_UPDATE && fields_u64(&fields) == EVENT_UPDATE_NAME) {
        PerfEvent *event = events_with_id(events, fields_u64(&fields));
        if (event)
            event->name = builder_string(events->parse->builder, unpadded(fields.rest));
    }
}

/* A stream cannot seek, so only sections near its start can be read. None of it has been skipped
 * yet. */
static bool read_section(Input *input, Section section, Buffer *out) {
    if (input_is_seekable(input))
        return input_read_at(input, section.offset, section.size, out);
    buffer_clear(out);
    if (section.offset > LIMIT_EVENT_BYTES || section.size > LIMIT_EVENT_BYTES)
        return false;
    Text start = input_peek(input, section.offset + section.size);
    buffer_add(out, text_before(text_from(start, section.offset), section.size));
    return out->length == section.size;
}

static Section take_section(Fields *fields) {
    Section section = {0};
    fields_copy(fields, &section, sizeof section);
    return section;
}

static bool read_events(Events *events, const FileHeader *header) {
    Input *input = events->parse->input;
    Buffer table = {0};
    Buffer ids = {0};
    uint64_t allowance = LIMIT_EVENT_BYTES;
    bool is_whole = header->event_size > sizeof(Section) && header->events.size <= allowance &&
                    read_section(input, header->events, &table) && table.length;
    for (Fields fields = fields_of(buffer_text(&table)); is_whole && fields.rest.length;) {
        Text attributes = fields_bytes(&fields, header->event_size - sizeof(Section));
        Section section = take_section(&fields);
        is_whole =
            !fields.is_short && section.size <= allowance && read_section(input, section, &ids);
        if (is_whole) {
            allowance -= section.size;
            events_add(events, attributes, buffer_text(&ids));
        }
    }
    buffer_free(&table);
    buffer_free(&ids);
    return is_whole;
}

static bool has_feature(const FileHeader *header, unsigned feature) {
    return header->features[0] >> feature & 1;
}

/* A table after the data has a section for each feature that is present. */
static bool read_features(Events *events, Binaries *binaries, const FileHeader *header) {
    Input *input = events->parse->input;
    Section entry = {header->data.offset + header->data.size, sizeof(Section)};
    Buffer bytes = {0};
    bool is_whole = true;
    for (unsigned feature = 0; is_whole && feature <= FEATURE_EVENT_NAMES; feature++) {
        if (!has_feature(header, feature))
            continue;
        is_whole = read_section(input, entry, &bytes);
        Fields fields = fields_of(buffer_text(&bytes));
        is_whole = is_whole && read_section(input, take_section(&fields), &bytes);
        if (is_whole)
            read_feature(events, binaries, feature, buffer_text(&bytes));
        entry.offset += entry.size;
    }
    buffer_free(&bytes);
    return is_whole;
}

static void read_features_or_note(Events *events, Binaries *binaries, const FileHeader *header) {
    Parse *parse = events->parse;
    if (!header->data.size) {
        builder_warn_incomplete(parse->builder,
                                "perf record did not finish, so the last samples may be "
                                "missing and build ids were not checked. Record it again.");
    } else if (!input_is_seekable(parse->input)) {
        builder_note(parse->builder, "Build ids were not checked, so a rebuilt binary would give "
                                     "wrong names; open the uncompressed file by its path.");
    } else if (!read_features(events, binaries, header)) {
        builder_warn(parse->builder, "The end of the file is missing or damaged, so build ids may "
                                     "not have been checked. Copy it again.");
    }
}

bool header_has_signature(Text bytes) {
    return text_starts_with(bytes, "PERFILE2") || text_starts_with(bytes, "2ELIFREP");
}

static const char *undecoded_part(const FileHeader *header) {
    if (header->signature != SIGNATURE)
        return "recordings of the other byte order";
    if (header->size == PIPE_HEADER_BYTES)
        return NULL;
    if (has_feature(header, FEATURE_DIRECTORY))
        return "directory recordings";
    return has_feature(header, FEATURE_AUXTRACE) ? "hardware traces" : NULL;
}

bool header_read(Records *records, Events *events, Binaries *binaries) {
    Parse *parse = records->parse;
    FileHeader header = {0};
    Text start = input_peek(parse->input, sizeof header);
    if (!header_has_signature(start))
        return error_set(parse->error, "it lacks perf.data's signature; name what perf recorded");
    memcpy(&header, start.start, MIN(start.length, sizeof header));
    events->undecoded = undecoded_part(&header);
    if (events->undecoded)
        return false;
    if (header.size == PIPE_HEADER_BYTES) {
        records_skip(records, PIPE_HEADER_BYTES);
        return true;
    }
    if (header.data.offset < sizeof header || !read_events(events, &header))
        return error_set(parse->error, "its header is cut off or damaged; record it again");
    if (events->undecoded)
        return false;
    read_features_or_note(events, binaries, &header);
    records_skip(records, header.data.offset);
    /* perf writes the size last, so an unfinished recording has 0. */
    records->remaining = header.data.size ? header.data.size : SIZE_UNKNOWN;
    return true;
}
