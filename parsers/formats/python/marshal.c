#include "parsers/formats/python/marshal.h"

#include "model/profile/limits.h"

enum { MAY_BE_REFERRED_TO = 0x80, WORD_BYTES = 4 };

static const MarshalValue BAD = {.kind = MARSHAL_BAD, .slot = NO_ID};

static bool refill(Marshal *marshal, size_t wanted) {
    size_t used = marshal->peeked - marshal->window.length;
    input_skip(marshal->parse->input, used);
    marshal->offset += used;
    marshal->window = input_peek(marshal->parse->input, wanted);
    marshal->peeked = marshal->window.length;
    return marshal->window.length >= wanted;
}

/* NULL if the input ends first. The bytes last until the next call. */
static const uint8_t *take(Marshal *marshal, size_t count) {
    if (count > LIMIT_LINE_BYTES)
        return NULL;
    if (marshal->window.length < MAX(count, 1) && !refill(marshal, count)) {
        marshal->has_ended = true;
        return NULL;
    }
    const char *bytes = marshal->window.start;
    marshal->window = text_from(marshal->window, count);
    return (const uint8_t *)bytes;
}

static bool take_unsigned(Marshal *marshal, size_t size, uint64_t *value) {
    const uint8_t *bytes = take(marshal, size);
    *value = 0;
    for (size_t i = size; bytes && i-- > 0;)
        *value = *value << 8 | bytes[i];
    return bytes != NULL;
}

static MarshalValue number_value(double number) {
    return (MarshalValue){MARSHAL_NUMBER, NO_ID, {.number = number}};
}

/* Digits of 15 bits, the lowest first. The sign is that of their count. */
static MarshalValue read_long(Marshal *marshal, int32_t signed_count) {
    size_t count = (size_t)llabs(signed_count);
    const uint8_t *digits = take(marshal, 2 * count);
    double number = 0;
    for (size_t i = count; digits && i-- > 0;)
        number = number * 32768 + (digits[2 * i] | digits[2 * i + 1] << 8);
    return digits ? number_value(signed_count < 0 ? -number : number) : BAD;
}

static MarshalValue read_string(Marshal *marshal, size_t length, bool is_interned) {
    const char *bytes = (const char *)take(marshal, length);
    if (!bytes)
        return BAD;
    StringId id = builder_string(marshal->parse->builder, (Text){bytes, length});
    if (is_interned)
        ARRAY_PUSH(marshal->interned, id);
    return (MarshalValue){MARSHAL_STRING, NO_ID, {.string = id}};
}

/* The bytes of the length, index or number that follows the type. */
static size_t head_size(int type) {
    static const uint8_t SIZES[128] = {
        [')'] = 1, ['z'] = 1, ['Z'] = 1, ['('] = 4, ['['] = 4, ['<'] = 4, ['>'] = 4,
        ['a'] = 4, ['A'] = 4, ['i'] = 4, ['l'] = 4, ['r'] = 4, ['R'] = 4, ['s'] = 4,
        ['t'] = 4, ['u'] = 4, ['g'] = 8, ['I'] = 8, ['y'] = 8};
    return SIZES[type];
}

static MarshalValue read_body(Marshal *marshal, int type, uint64_t head) {
    enum { SLICE_PARTS = 3 };
    MarshalValue value = {.kind = MARSHAL_OTHER, .slot = NO_ID};
    switch (type) {
    case 'r':
        return head < marshal->slots.count ? marshal->slots.items[head] : BAD;
    case 'R':
        return head < marshal->interned.count
                   ? (MarshalValue){MARSHAL_STRING,
                                    NO_ID,
                                    {.string = marshal->interned.items[head]}}
                   : BAD;
    case 'i':
        return number_value((int32_t)head);
    case 'I':
        return number_value((double)(int64_t)head);
    case 'l':
        return read_long(marshal, (int32_t)head);
    case 'g':
        value.kind = MARSHAL_NUMBER;
        memcpy(&value.number, &head, sizeof head);
        return value;
    case 'y': /* a complex number has a second half */
        return take(marshal, sizeof head) ? value : BAD;
    case ')':
    case '(':
    case '[':
    case '<':
    case '>':
    case ':':
        return (MarshalValue){
            MARSHAL_TUPLE, NO_ID, {.count = type == ':' ? SLICE_PARTS : (uint32_t)head}};
    case '{':
    case 'c':
    case '0':
        value.kind = type == '{' ? MARSHAL_DICT : type == 'c' ? MARSHAL_CODE : MARSHAL_END;
        return value;
    case 'N':
    case 'T':
    case 'F':
    case '.':
        return value;
    default:
        return head_size(type) ? read_string(marshal, head, type == 't') : BAD;
    }
}

static MarshalValue read_value(Marshal *marshal) {
    const uint8_t *code = take(marshal, 1);
    if (!code)
        return BAD;
    int type = *code & ~MAY_BE_REFERRED_TO;
    bool has_slot = *code & MAY_BE_REFERRED_TO;
    uint64_t head = 0;
    if (head_size(type) && !take_unsigned(marshal, head_size(type), &head))
        return BAD;
    MarshalValue value = read_body(marshal, type, head);
    if (!has_slot || value.kind == MARSHAL_BAD)
        return value;
    if (marshal->slots.count == LIMIT_ITEMS)
        return BAD;
    bool is_container = value.kind == MARSHAL_TUPLE || value.kind == MARSHAL_DICT ||
                        value.kind == MARSHAL_CODE || value.kind == MARSHAL_END;
    ARRAY_PUSH(marshal->slots,
               is_container ? (MarshalValue){.kind = MARSHAL_OTHER, .slot = NO_ID} : value);
    value.slot = is_container ? (uint32_t)marshal->slots.count - 1 : NO_ID;
    return value;
}

/* What is left of a container that is being stepped over. */
typedef struct {
    uint32_t values;
    uint32_t values_after_word; /* a code object has its first line, a bare word, near its end */
} Remainder;

/* The `profile` module names its outermost row by the script's code. Later values refer to the
 * strings in there, so each must be met. Python 3.8 to 3.10 start with a sixth word, the flags,
 * which never begins as a string does in the outermost code, and end with one value less. */
static bool step_over_code(Marshal *marshal) {
    enum { LEADING_WORDS = 5, LEADING_VALUES = 8 };
    size_t leading_bytes = (size_t)LEADING_WORDS * WORD_BYTES;
    if (marshal->window.length <= leading_bytes && !refill(marshal, leading_bytes + 1))
        return take(marshal, leading_bytes + 1);
    bool is_older = (marshal->window.start[leading_bytes] & ~MAY_BE_REFERRED_TO & 0xff) != 's';
    ARRAY(Remainder) open = {0};
    MarshalValue value = {.kind = MARSHAL_CODE};
    while (value.kind != MARSHAL_BAD && value.kind != MARSHAL_DICT && value.kind != MARSHAL_END) {
        if (value.kind == MARSHAL_TUPLE)
            ARRAY_PUSH(open, (Remainder){value.count, 0});
        if (value.kind == MARSHAL_CODE &&
            take(marshal, leading_bytes + (is_older ? WORD_BYTES : 0)))
            ARRAY_PUSH(open, (Remainder){LEADING_VALUES, is_older ? 1 : 2});
        while (open.count && !ARRAY_LAST(open).values && !ARRAY_LAST(open).values_after_word)
            open.count--;
        if (!open.count || open.count > LIMIT_STACK_DEPTH)
            break;
        Remainder *last = &ARRAY_LAST(open);
        if (!last->values && take(marshal, WORD_BYTES))
            *last = (Remainder){last->values_after_word, 0};
        last->values--;
        value = marshal->has_ended ? BAD : read_value(marshal);
    }
    bool is_whole = !open.count && !marshal->has_ended;
    ARRAY_FREE(open);
    return is_whole;
}

MarshalValue marshal_next(Marshal *marshal) {
    MarshalValue value = read_value(marshal);
    if (value.kind != MARSHAL_CODE)
        return value;
    return step_over_code(marshal) ? (MarshalValue){.kind = MARSHAL_OTHER, .slot = NO_ID} : BAD;
}

void marshal_remember(Marshal *marshal, MarshalValue container, uint64_t meaning) {
    if (container.slot != NO_ID)
        marshal->slots.items[container.slot] =
            (MarshalValue){MARSHAL_KNOWN, NO_ID, {.meaning = meaning}};
}

uint64_t marshal_offset(const Marshal *marshal) {
    return marshal->offset + marshal->peeked - marshal->window.length;
}

bool marshal_has_more(Marshal *marshal) {
    return refill(marshal, 1);
}

void marshal_free(Marshal *marshal) {
    ARRAY_FREE(marshal->slots);
    ARRAY_FREE(marshal->interned);
}
