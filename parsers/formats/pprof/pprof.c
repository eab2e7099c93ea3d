/* pprof's protocol buffer, read one top-level field at a time. */
#include "parsers/formats/pprof/message.h"

#include "model/profile/limits.h"

static void refuse_damage(Parse *parse, size_t offset) {
    error_set(parse->error, "the pprof data is damaged at byte %zu; copy it again as a binary file",
              offset);
}

static void read_fields(Pprof *pprof, Parse *parse) {
    size_t offset = 0;
    for (Text data; (data = input_peek(parse->input, WIRE_LONGEST_HEAD)).length;) {
        WireField field;
        Text rest = data;
        bool has_head = wire_take_head(&rest, &field);
        if (!has_head && data.length < WIRE_LONGEST_HEAD) {
            parse_cut_off(parse);
            return;
        }
        if (!has_head || wire_body_length(&field) > LIMIT_LINE_BYTES) {
            refuse_damage(parse, offset);
            return;
        }
        size_t head = data.length - rest.length;
        size_t length = head + wire_body_length(&field);
        if (length > data.length && (data = input_peek(parse->input, length)).length < length) {
            parse_cut_off(parse);
            return;
        }
        field.bytes = (Text){data.start + head, length - head};
        if (!pprof_decode(pprof, &field)) {
            refuse_damage(parse, offset);
            return;
        }
        input_skip(parse->input, length);
        offset += length;
    }
}

static bool names_its_types(const Pprof *pprof) {
    ARRAY_EACH (type, pprof->types)
        if (MAX(type->name, type->unit) >= pprof->strings.count)
            return false;
    return pprof->types.count > 0;
}

static void parse_pprof(Parse *parse) {
    Pprof pprof;
    pprof_init(&pprof, parse->builder);
    read_fields(&pprof, parse);
    pprof_end_decoding(&pprof);
    if (!names_its_types(&pprof))
        error_set(parse->error,
                  "it is cut off before its names and units; copy or record it again");
    else if (pprof.buckets.count && pprof.width != pprof.types.count)
        error_set(parse->error, "its samples have %zu values for %zu sample types; record it again",
                  pprof.width, pprof.types.count);
    if (!error_is_set(parse->error))
        pprof_store(&pprof, parse);
    pprof_free(&pprof);
}

/* Every message of the format has a few low-numbered fields, none of fixed width. */
static bool is_small_message(Text message, uint64_t last_number) {
    for (WireField field; wire_take_field(&message, &field);)
        if (field.number > last_number || (field.type != WIRE_VARINT && field.type != WIRE_BYTES))
            return false;
    return !message.length;
}

static bool is_plausible(const WireField *field) {
    enum { LAST_FIELD = 15, LAST_SAMPLE_FIELD = 3 };
    if (field->number > FIELD_STRING)
        return field->number <= LAST_FIELD &&
               (field->type == WIRE_VARINT || field->number == FIELD_PERIOD_TYPE ||
                field->number == FIELD_COMMENT);
    uint64_t last_number = field->number <= FIELD_SAMPLE ? LAST_SAMPLE_FIELD : LAST_FIELD;
    return field->type == WIRE_BYTES &&
           (field->number == FIELD_STRING || is_small_message(field->bytes, last_number));
}

/* There is no signature, so the fields at the start must have the right shapes. */
static Score probe_pprof(const Preview *preview) {
    enum { ENOUGH_MESSAGES = 3 };
    Text data = preview->bytes;
    size_t messages = 0;
    for (WireField field; wire_take_field(&data, &field) && is_plausible(&field);)
        if (field.number < FIELD_STRING && field.bytes.length && ++messages == ENOUGH_MESSAGES)
            return SCORE_CERTAIN;
    return messages && !data.length ? SCORE_LIKELY : SCORE_NONE;
}

const Format PPROF_FORMAT = {
    .name = "pprof",
    .description = "pprof protocol buffers, from Go and others",
    .recording = "go test -cpuprofile cpu.pb.gz",
    .probe = probe_pprof,
    .parse = parse_pprof,
};
