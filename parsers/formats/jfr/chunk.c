#include "parsers/formats/jfr/chunk.h"

enum { METADATA_EVENT, CONSTANTS_EVENT };

/* An event starts with its whole size, and then its type's id. */
static bool take_event(JfrCursor *rest, uint64_t *type_id, JfrCursor *event) {
    *event = *rest;
    uint64_t size = jfr_take_number(event);
    *type_id = jfr_take_number(event);
    if (event->failed || size > jfr_left(rest) || size < (size_t)(event->at - rest->at))
        return false;
    rest->at = event->end = rest->at + size;
    return true;
}

static uint32_t type_of_event(const JfrChunk *chunk, uint64_t id) {
    return id > CONSTANTS_EVENT ? id_map_get(&chunk->types.type_of_id, id) : NO_ID;
}

bool jfr_next_event(const JfrChunk *chunk, JfrCursor *rest, uint32_t *type, JfrCursor *event) {
    uint64_t id = 0;
    if (!take_event(rest, &id, event))
        return false;
    *type = type_of_event(chunk, id);
    return true;
}

static bool read_constants(JfrChunk *chunk, JfrCursor cursor) {
    enum { LEADING_NUMBERS = 3 }; /* its time, its duration and the offset of the previous one */
    for (int i = 0; i < LEADING_NUMBERS; i++)
        jfr_take_number(&cursor);
    jfr_take_byte(&cursor);
    for (size_t pools = jfr_take_count(&cursor); pools-- && !cursor.failed;) {
        uint32_t type = id_map_get(&chunk->types.type_of_id, jfr_take_number(&cursor));
        size_t count = jfr_take_count(&cursor);
        if (type == NO_ID && count)
            return false;
        while (count-- && !cursor.failed) {
            JfrPool *pool = &chunk->pools[type];
            uint64_t key = jfr_take_number(&cursor);
            JfrRecord record;
            jfr_take_record(&chunk->types, type, &cursor, &record);
            if (!cursor.failed && id_map_number(&pool->index_of_key, key) == pool->constants.count)
                ARRAY_PUSH(pool->constants,
                           (JfrConstant){record.start, {NO_ID, NO_ID, NO_ID, NO_ID}});
        }
    }
    return !cursor.failed;
}

/* The header's offsets to the types and constants are not usable in an unfinished chunk, so the
 * events are scanned. Each metadata event repeats all the types of the earlier ones. */
bool jfr_chunk_open(JfrChunk *chunk) {
    JfrCursor rest = chunk->body;
    JfrCursor event;
    JfrCursor metadata = {0};
    for (uint64_t id; take_event(&rest, &id, &event);)
        metadata = id == METADATA_EVENT ? event : metadata;
    chunk->is_damaged = rest.at != rest.end;
    chunk->body.end = rest.at;
    if (!metadata.at || !jfr_types_read(&chunk->types, metadata))
        return false;
    chunk->pools = NEW(JfrPool, chunk->types.types.count);
    rest = chunk->body;
    for (uint64_t id; take_event(&rest, &id, &event);) {
        uint32_t type = type_of_event(chunk, id);
        if (type != NO_ID)
            chunk->pools[type].events++;
        else if (id == CONSTANTS_EVENT)
            chunk->is_damaged |= !read_constants(chunk, event);
    }
    return true;
}

void jfr_chunk_close(JfrChunk *chunk) {
    for (size_t i = 0; chunk->pools && i < chunk->types.types.count; i++) {
        id_map_free(&chunk->pools[i].index_of_key);
        ARRAY_FREE(chunk->pools[i].constants);
    }
    free(chunk->pools);
    jfr_types_free(&chunk->types);
}

static const JfrField *field_at(const JfrChunk *chunk, const JfrRecord *record, uint32_t field) {
    return field == JFR_NO_FIELD ? NULL
                                 : &chunk->types.fields.items[record->type->first_field + field];
}

static JfrConstant *find_constant(const JfrChunk *chunk, uint32_t type, uint64_t key) {
    const JfrPool *pool = &chunk->pools[type];
    uint32_t index = id_map_get(&pool->index_of_key, key);
    return index == NO_ID ? NULL : &pool->constants.items[index];
}

JfrConstant *jfr_constant(const JfrChunk *chunk, const JfrRecord *record, uint32_t field) {
    const JfrField *key = field_at(chunk, record, field);
    return key && key->is_key && !key->is_array
               ? find_constant(chunk, key->type, record->values[field])
               : NULL;
}

static JfrCursor cursor_at(const JfrChunk *chunk, const uint8_t *start) {
    return (JfrCursor){start, chunk->body.end, false};
}

bool jfr_follow(const JfrChunk *chunk, const JfrRecord *record, uint32_t field, JfrRecord *to) {
    const JfrConstant *constant = jfr_constant(chunk, record, field);
    to->type = NULL;
    to->values[JFR_NO_FIELD] = 0;
    if (!constant)
        return false;
    jfr_peek_record(&chunk->types, field_at(chunk, record, field)->type,
                    cursor_at(chunk, constant->start), to);
    return true;
}

uint32_t jfr_field(const JfrChunk *chunk, const JfrRecord *record, const char *name) {
    uint32_t type = record->type ? (uint32_t)(record->type - chunk->types.types.items) : NO_ID;
    return jfr_field_named(&chunk->types, type, name);
}

static void add_string(const JfrChunk *chunk, uint32_t type, const uint8_t *start, Buffer *out) {
    JfrCursor cursor = cursor_at(chunk, start);
    uint64_t key = 0;
    const JfrConstant *pooled =
        jfr_take_string(&cursor, out, &key) ? find_constant(chunk, type, key) : NULL;
    if (pooled) {
        cursor = cursor_at(chunk, pooled->start);
        jfr_take_string(&cursor, out, &key);
    }
}

Text jfr_text(const JfrChunk *chunk, const JfrRecord *record, const char *name, Buffer *out) {
    uint32_t index = jfr_field(chunk, record, name);
    JfrRecord holder;
    buffer_clear(out);
    if (jfr_follow(chunk, record, index, &holder)) {
        if (holder.type->kind == JFR_STRING)
            add_string(chunk, field_at(chunk, record, index)->type, holder.start, out);
        record = &holder;
        index = holder.type->kind == JFR_RECORD && holder.type->field_count ? 0 : JFR_NO_FIELD;
    }
    const JfrField *field = field_at(chunk, record, index);
    if (field && field->kind == JFR_STRING && !field->is_array)
        add_string(chunk, field->type, record->start + record->values[index], out);
    return buffer_text(out);
}

bool jfr_open_array(const JfrChunk *chunk, const JfrRecord *record, uint32_t field,
                    JfrCursor *items, size_t *count, uint32_t *type) {
    const JfrField *array = field_at(chunk, record, field);
    if (!array || !array->is_array || array->kind != JFR_RECORD)
        return false;
    *items = cursor_at(chunk, record->start + record->values[field]);
    *count = jfr_take_count(items);
    *type = array->type;
    return true;
}
