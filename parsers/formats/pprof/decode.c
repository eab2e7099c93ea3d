/* Decodes the fields of a pprof file, adding samples together as they arrive. */
#include "parsers/formats/pprof/message.h"

#include "model/base/hash.h"
#include "model/profile/limits.h"

void pprof_init(Pprof *pprof, Builder *builder) {
    *pprof = (Pprof){.builder = builder};
    path_tree_init(&pprof->stacks);
    path_tree_init(&pprof->labels);
}

void pprof_end_decoding(Pprof *pprof) {
    id_index_free(&pprof->bucket_index);
    id_index_free(&pprof->stacks.later_children);
}

void pprof_free(Pprof *pprof) {
    ARRAY_FREE(pprof->strings);
    ARRAY_FREE(pprof->types);
    ARRAY_FREE(pprof->functions);
    ARRAY_FREE(pprof->locations);
    ARRAY_FREE(pprof->lines);
    ARRAY_FREE(pprof->mapping_files);
    ARRAY_FREE(pprof->comments);
    ARRAY_FREE(pprof->buckets);
    ARRAY_FREE(pprof->values);
    ARRAY_FREE(pprof->sample_locations);
    ARRAY_FREE(pprof->sample_values);
    ARRAY_FREE(pprof->last_path);
    buffer_free(&pprof->packed);
    buffer_free(&pprof->last_packed);
    id_map_free(&pprof->function_ids);
    id_map_free(&pprof->location_ids);
    id_map_free(&pprof->mapping_ids);
    id_map_free(&pprof->label_uses);
    id_index_free(&pprof->bucket_index);
    path_tree_free(&pprof->stacks);
    path_tree_free(&pprof->labels);
}

/* A repeated number comes alone, or packed with others. */
static bool read_repeated(const WireField *field, Numbers *numbers) {
    if (field->type == WIRE_VARINT) {
        ARRAY_PUSH(*numbers, field->value);
        return true;
    }
    Text packed = field->bytes;
    size_t count = numbers->count;
    ARRAY_RESERVE(*numbers, count + packed.length);
    for (uint64_t value = 0; wire_take_varint(&packed, &value);)
        numbers->items[count++] = value;
    numbers->count = count;
    return field->type == WIRE_BYTES && !packed.length;
}

StringId pprof_string(const Pprof *pprof, Parse *parse, uint64_t index) {
    if (index < pprof->strings.count)
        return pprof->strings.items[index];
    parse_cut_off(parse);
    return 0;
}

bool pprof_label_overflowed(const Pprof *pprof, uint32_t key) {
    enum { MOST_NUMERIC_LABELS = 1 << 18 };
    return id_map_get(&pprof->label_uses, key) == MOST_NUMERIC_LABELS;
}

/* Any number may be a pid or a tid, since the keys' names mostly come last. */
static bool read_label(Pprof *pprof, Text message, uint32_t *labels) {
    enum { KEY = 1, STRING, NUMBER, FIELDS };
    uint64_t label[FIELDS] = {0};
    if (!wire_read_numbers(message, label, FIELDS) || (label[KEY] | label[STRING]) > INT32_MAX)
        return false;
    uint32_t key = (uint32_t)label[KEY];
    if (label[STRING]) {
        *labels = path_tree_child(&pprof->labels, *labels, id_pair(key, (uint32_t)label[STRING]));
    } else if (label[NUMBER] <= UINT32_MAX && !pprof_label_overflowed(pprof, key)) {
        size_t known = pprof->labels.nodes.count;
        *labels = path_tree_child(&pprof->labels, *labels,
                                  NUMERIC_LABEL | id_pair(key, (uint32_t)label[NUMBER]));
        if (pprof->labels.nodes.count > known)
            id_map_set(&pprof->label_uses, key, id_map_get(&pprof->label_uses, key) + 1);
    }
    return true;
}

/* Neighbouring samples tend to share their outer frames, which then need no search. */
static bool follow_stack(Pprof *pprof) {
    WireField field = {.type = WIRE_BYTES, .bytes = buffer_text(&pprof->packed)};
    if (text_equal(field.bytes, buffer_text(&pprof->last_packed)))
        return true;
    pprof->sample_locations.count = 0;
    if (!read_repeated(&field, &pprof->sample_locations))
        return false;
    buffer_clear(&pprof->last_packed);
    buffer_add(&pprof->last_packed, field.bytes);
    size_t depth = pprof->sample_locations.count;
    const uint64_t *locations = pprof->sample_locations.items;
    size_t shared = 0;
    while (shared < MIN(depth, pprof->last_path.count) &&
           pprof->stacks.nodes.items[pprof->last_path.items[shared]].key ==
               locations[depth - 1 - shared])
        shared++;
    pprof->last_path.count = shared;
    uint32_t node = shared ? ARRAY_LAST(pprof->last_path) : PATH_ROOT;
    for (size_t i = shared; i < depth; i++) {
        node = path_tree_child(&pprof->stacks, node, locations[depth - 1 - i]);
        ARRAY_PUSH(pprof->last_path, node);
    }
    return true;
}

static void pack_locations(const WireField *field, Buffer *packed) {
    if (field->type != WIRE_VARINT) {
        buffer_add(packed, field->bytes);
        return;
    }
    uint64_t id = field->value;
    for (; id >= 0x80; id >>= 7)
        buffer_add_byte(packed, (char)(id | 0x80));
    buffer_add_byte(packed, (char)id);
}

static size_t find_bucket(Pprof *pprof, PprofBucket bucket) {
    /* One stack's samples often come together, so its buckets share cache lines. */
    uint64_t hash = hash_pair(bucket.stack, bucket.labels / 8) + bucket.labels % 8;
    IdProbe probe = id_index_probe(&pprof->bucket_index, hash);
    for (uint32_t id; (id = id_index_next(&pprof->bucket_index, &probe)) != NO_ID;)
        if (pprof->buckets.items[id].stack == bucket.stack &&
            pprof->buckets.items[id].labels == bucket.labels)
            return id;
    id_index_insert(&pprof->bucket_index, &probe, (uint32_t)pprof->buckets.count);
    ARRAY_PUSH(pprof->buckets, bucket);
    ARRAY_FILL_TO(pprof->values, pprof->buckets.count * pprof->width, 0);
    return pprof->buckets.count - 1;
}

static bool read_sample(Pprof *pprof, Text message) {
    enum { LOCATIONS = 1, VALUES, LABEL };
    uint32_t labels = PATH_ROOT;
    buffer_clear(&pprof->packed);
    pprof->sample_values.count = 0;
    bool valid = true;
    for (WireField field; valid && wire_take_field(&message, &field);) {
        if (field.number == LOCATIONS)
            pack_locations(&field, &pprof->packed);
        else if (field.number == VALUES)
            valid = read_repeated(&field, &pprof->sample_values);
        else if (field.number == LABEL)
            valid = read_label(pprof, field.bytes, &labels);
    }
    if (!pprof->buckets.count)
        pprof->width = pprof->sample_values.count;
    if (!valid || message.length || pprof->sample_values.count != pprof->width ||
        !follow_stack(pprof))
        return false;
    uint32_t stack = pprof->last_path.count ? ARRAY_LAST(pprof->last_path) : PATH_ROOT;
    size_t first = find_bucket(pprof, (PprofBucket){stack, labels}) * pprof->width;
    for (size_t i = 0; i < pprof->width; i++) {
        int64_t *sum = &pprof->values.items[first + i];
        *sum = builder_sum(pprof->builder, *sum, (int64_t)pprof->sample_values.items[i]);
    }
    return true;
}

static bool read_location(Pprof *pprof, Text message) {
    enum { ID = 1, MAPPING = 2, LINE = 4, LINE_FUNCTION = 1, LINE_NUMBER = 2 };
    PprofLocation location = {.first_line = pprof->lines.count};
    uint64_t id = 0;
    for (WireField field; wire_take_field(&message, &field);) {
        uint64_t line[LINE_NUMBER + 1] = {0};
        if (field.number == ID) {
            id = field.value;
        } else if (field.number == MAPPING) {
            location.mapping = field.value;
        } else if (field.number == LINE) {
            if (!wire_read_numbers(field.bytes, line, COUNT_OF(line)))
                return false;
            ARRAY_PUSH(pprof->lines, (PprofLine){line[LINE_FUNCTION], line[LINE_NUMBER]});
            location.line_count++;
        }
    }
    id_map_set(&pprof->location_ids, id, (uint32_t)pprof->locations.count);
    ARRAY_PUSH(pprof->locations, location);
    return !message.length;
}

/* The messages that hold only numbers. */
static bool read_record(Pprof *pprof, const WireField *field) {
    enum { ID = 1, NAME, SYMBOL, FILE_NAME, START_LINE, FIELDS };
    enum { TYPE_NAME = 1, TYPE_UNIT = 2, MAPPING_FILE = 5 };
    uint64_t at[FIELDS] = {0};
    if (!wire_read_numbers(field->bytes, at, FIELDS))
        return false;
    if (field->number == FIELD_SAMPLE_TYPE) {
        ARRAY_PUSH(pprof->types, (PprofType){at[TYPE_NAME], at[TYPE_UNIT]});
    } else if (field->number == FIELD_PERIOD_TYPE) {
        pprof->period_type = (PprofType){at[TYPE_NAME], at[TYPE_UNIT]};
    } else if (field->number == FIELD_MAPPING) {
        id_map_set(&pprof->mapping_ids, at[ID], (uint32_t)pprof->mapping_files.count);
        ARRAY_PUSH(pprof->mapping_files, at[MAPPING_FILE]);
    } else {
        /* Functions that share an id, as when none has one, cannot be told apart. */
        pprof->repeats_function_id |= id_map_get(&pprof->function_ids, at[ID]) != NO_ID;
        id_map_set(&pprof->function_ids, at[ID], (uint32_t)pprof->functions.count);
        ARRAY_PUSH(pprof->functions,
                   (PprofFunction){at[NAME], at[SYMBOL], at[FILE_NAME], at[START_LINE]});
    }
    return true;
}

bool pprof_decode(Pprof *pprof, const WireField *field) {
    if (field->number <= FIELD_STRING && field->type != WIRE_BYTES)
        return false;
    switch (field->number) {
    case FIELD_SAMPLE:
        return pprof->stacks.nodes.count < LIMIT_ITEMS && read_sample(pprof, field->bytes);
    case FIELD_LOCATION:
        return read_location(pprof, field->bytes);
    case FIELD_SAMPLE_TYPE:
    case FIELD_PERIOD_TYPE:
    case FIELD_MAPPING:
    case FIELD_FUNCTION:
        return read_record(pprof, field);
    case FIELD_STRING:
        pprof->empty_strings += !field->bytes.length;
        ARRAY_PUSH(pprof->strings, builder_string(pprof->builder, field->bytes));
        return true;
    case FIELD_COMMENT:
        return read_repeated(field, &pprof->comments);
    case FIELD_DURATION:
        pprof->duration = field->value;
        return true;
    case FIELD_PERIOD:
        pprof->period = field->value;
        return true;
    case FIELD_DEFAULT_TYPE:
        pprof->default_type = field->value;
        return true;
    default:
        return true;
    }
}
