/* pprof's protocol buffer, read one top-level field at a time. */
#include "parsers/formats/pprof/message.h"

#include "model/profile/limits.h"
#include "parsers/shared/unnamed.h"

static void refuse_damage(Parse *parse, size_t offset) {
    error_set(parse->error, "the pprof data is damaged at byte %zu; copy it again as a binary file",
              offset);
}

/* The second profile's types come after the first one's samples. */
static bool has_spare_types(const Pprof *pprof) {
    return pprof->buckets.count && pprof->width && pprof->types.count > pprof->width;
}

static void refuse_joined(Parse *parse) {
    error_set(parse->error, "it holds several profiles joined end to end; name the original files "
                            "together, or merge them with 'pprof -proto'");
}

static void refuse_field(const Pprof *pprof, Parse *parse, size_t offset) {
    if (has_spare_types(pprof))
        refuse_joined(parse);
    else if (pprof->empty_strings)
        refuse_damage(parse, offset);
    else
        error_set(parse->error,
                  "it is a protocol buffer, but from byte %zu not pprof's, or damaged; "
                  "convert it with the tool that wrote it, or copy it again",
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
            refuse_field(pprof, parse, offset);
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
    bool is_cut_off = parse->cut_off || input_was_cut_off(parse->input);
    if (!names_its_types(&pprof) && is_cut_off)
        error_set(parse->error,
                  "it is cut off before its names and units; copy or record it again");
    else if (!names_its_types(&pprof))
        error_set(parse->error,
                  "it is a protocol buffer without pprof's names and units, so of another kind or "
                  "cut off; convert it with the tool that wrote it, or copy it again");
    else if (has_spare_types(&pprof) && pprof.empty_strings > 1)
        refuse_joined(parse);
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

static void review_pprof(Builder *builder) {
    unnamed_review_advising(builder, "Add them with 'pprof -proto BINARY PROFILE'");
}

const Format PPROF_FORMAT = {
    .name = "pprof",
    .description = "pprof protocol buffers, from Go and others",
    .recording = "go test -cpuprofile cpu.pb.gz",
    .probe = probe_pprof,
    .parse = parse_pprof,
    .review = review_pprof,
};
