/* Protocol buffers' wire format. A `take` function fails on data that is cut short or invalid. */
#pragma once

#include "model/base/text.h"

typedef enum { WIRE_VARINT = 0, WIRE_FIXED64 = 1, WIRE_BYTES = 2, WIRE_FIXED32 = 5 } WireType;

enum { WIRE_LONGEST_VARINT = 10, WIRE_LONGEST_HEAD = 2 * WIRE_LONGEST_VARINT };

typedef struct {
    uint64_t number;
    WireType type;
    uint64_t value; /* of a varint; for other types, the length of `bytes` */
    Text bytes;
} WireField;

static inline bool wire_take_varint(Text *data, uint64_t *value) {
    uint64_t sum = 0;
    for (size_t i = 0; i < data->length && i < WIRE_LONGEST_VARINT; i++) {
        uint8_t byte = (uint8_t)data->start[i];
        sum |= (uint64_t)(byte & 0x7f) << (7 * i);
        if (byte < 0x80) {
            *data = (Text){data->start + i + 1, data->length - i - 1};
            *value = sum;
            return true;
        }
    }
    return false;
}

/* Takes a field up to where its bytes start. */
static inline bool wire_take_head(Text *data, WireField *field) {
    uint64_t tag = 0;
    if (!wire_take_varint(data, &tag) || tag < 8)
        return false;
    *field = (WireField){.number = tag >> 3, .type = (WireType)(tag & 7)};
    if (field->type == WIRE_VARINT || field->type == WIRE_BYTES)
        return wire_take_varint(data, &field->value);
    field->value = field->type == WIRE_FIXED64 ? 8 : 4;
    return field->type == WIRE_FIXED64 || field->type == WIRE_FIXED32;
}

static inline uint64_t wire_body_length(const WireField *field) {
    return field->type == WIRE_VARINT ? 0 : field->value;
}

/* Leaves `data` alone on failure, so a message is whole if nothing remains of it. */
static inline bool wire_take_field(Text *data, WireField *field) {
    Text rest = *data;
    if (!wire_take_head(&rest, field) || wire_body_length(field) > rest.length)
        return false;
    field->bytes = text_before(rest, wire_body_length(field));
    *data = text_from(rest, field->bytes.length);
    return true;
}

/* Puts each varint field whose number is below `count` at that index. */
static inline bool wire_read_numbers(Text message, uint64_t *values, size_t count) {
    for (WireField field; wire_take_field(&message, &field);)
        if (field.type == WIRE_VARINT && field.number < count)
            values[field.number] = field.value;
    return !message.length;
}
