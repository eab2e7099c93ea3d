#include "parsers/formats/perf/data/records.h"

enum { EXPANSION_STEP_BYTES = 256 << 10 };

static RecordHeader header_of(Text bytes) {
    RecordHeader header = {0};
    Fields fields = fields_of(bytes);
    fields_copy(&fields, &header, sizeof header);
    return header;
}

bool record_take(Text *bytes, Record *record) {
    RecordHeader header = header_of(*bytes);
    if (header.size < sizeof header || header.size > bytes->length)
        return false;
    Text body = text_from(text_before(*bytes, header.size), sizeof header);
    *record = (Record){header.type, header.misc, body};
    *bytes = text_from(*bytes, header.size);
    return true;
}

static bool has_impossible_size(Text bytes) {
    return bytes.length >= sizeof(RecordHeader) && header_of(bytes).size < sizeof(RecordHeader);
}

/* Only a record's size says where the next one starts. */
static bool stop_at_damage(Records *records) {
    builder_warn_incomplete(
        records->parse->builder,
        "A record has a damaged size; everything after it is missing. Copy or record it again.");
    records->has_ended = true;
    return false;
}

static void advance(Records *records, size_t count) {
    input_skip(records->parse->input, count);
    if (records->remaining != SIZE_UNKNOWN)
        records->remaining -= MIN(count, records->remaining);
}

void records_skip(Records *records, uint64_t count) {
    while (count) {
        size_t held = input_peek(records->parse->input, 1).length;
        if (!held) {
            parse_cut_off(records->parse);
            return;
        }
        size_t step = MIN(held, count);
        advance(records, step);
        count -= step;
    }
}

static bool next_stored(Records *records, Record *record) {
    if (!records->remaining)
        return false;
    Text bytes = input_peek(records->parse->input, sizeof(RecordHeader));
    size_t size = header_of(bytes).size;
    if (has_impossible_size(bytes) || size > records->remaining)
        return stop_at_damage(records);
    if (size > bytes.length)
        bytes = input_peek(records->parse->input, size);
    if (!record_take(&bytes, record)) {
        if (bytes.length || records->remaining != SIZE_UNKNOWN)
            parse_cut_off(records->parse);
        return false;
    }
    advance(records, size);
    return true;
}

static Text unread_expanded(const Records *records) {
    Text all = {records->expanded.items, records->expanded.count};
    return text_from(all, records->expanded_start);
}

static void expand(Records *records) {
    Text kept = unread_expanded(records);
    if (kept.length)
        memmove(records->expanded.items, kept.start, kept.length);
    ARRAY_RESERVE(records->expanded, kept.length + EXPANSION_STEP_BYTES);
    size_t before = records->packed.length;
    size_t count = decompressor_run(records->decompressor, &records->packed,
                                    records->expanded.items + kept.length, EXPANSION_STEP_BYTES,
                                    records->parse->error);
    records->expanded_start = 0;
    records->expanded.count = kept.length + count;
    records->may_expand = count || records->packed.length < before;
}

/* All compressed records are one zstd stream, whose own records may straddle them. */
static bool next_expanded(Records *records, Record *record) {
    while (!error_is_set(records->parse->error)) {
        Text bytes = unread_expanded(records);
        if (record_take(&bytes, record)) {
            records->expanded_start = records->expanded.count - bytes.length;
            return true;
        }
        if (has_impossible_size(bytes))
            return stop_at_damage(records);
        if (!records->may_expand)
            break;
        expand(records);
    }
    return false;
}

static void start_expanding(Records *records, const Record *record) {
    Fields fields = fields_of(record->body);
    records->packed = record->type == RECORD_COMPRESSED2
                          ? fields_bytes(&fields, fields_u64(&fields))
                          : record->body;
    if (!records->decompressor)
        records->decompressor = decompressor_for(records->packed);
    records->may_expand = records->decompressor != NULL;
    if (fields.is_short)
        stop_at_damage(records);
    else if (!records->decompressor && records->packed.length)
        error_set(records->parse->error, "its compressed records are not zstd; record without -z");
}

bool records_next(Records *records, Record *record) {
    while (!records->has_ended) {
        if (next_expanded(records, record))
            return true;
        if (records->has_ended || !next_stored(records, record))
            break;
        if (record->type != RECORD_COMPRESSED && record->type != RECORD_COMPRESSED2)
            return true;
        start_expanding(records, record);
    }
    if (!records->has_ended && unread_expanded(records).length)
        parse_cut_off(records->parse);
    records->has_ended = true;
    return false;
}

void records_free(Records *records) {
    decompressor_free(records->decompressor);
    ARRAY_FREE(records->expanded);
}
