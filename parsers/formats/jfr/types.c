#include "parsers/formats/jfr/types.h"

/* The JDK's types nest three deep. */
enum { DEEPEST_VALUE = 16 };

typedef struct {
    Text name, class_id, id;
    bool is_key, is_array;
} Attributes;

typedef struct {
    JfrTypes *types;
    JfrCursor cursor;
    ARRAY(StringId) strings;
} Metadata;

static void read_strings(Metadata *metadata) {
    Buffer text = {0};
    for (size_t count = jfr_take_count(&metadata->cursor); count--;) {
        buffer_clear(&text);
        jfr_take_string(&metadata->cursor, &text, &(uint64_t){0});
        ARRAY_PUSH(metadata->strings,
                   string_pool_intern(&metadata->types->names, buffer_text(&text)));
    }
    buffer_free(&text);
}

static Text take_word(Metadata *metadata) {
    uint64_t index = jfr_take_number(&metadata->cursor);
    if (index < metadata->strings.count)
        return string_pool_text(&metadata->types->names, metadata->strings.items[index]);
    jfr_fail(&metadata->cursor);
    return text_of("");
}

static Attributes take_attributes(Metadata *metadata) {
    Attributes found = {.name = text_of("")};
    for (size_t count = jfr_take_count(&metadata->cursor); count--;) {
        Text key = take_word(metadata);
        Text value = take_word(metadata);
        found.name = text_is(key, "name") ? value : found.name;
        found.id = text_is(key, "id") ? value : found.id;
        found.class_id = text_is(key, "class") ? value : found.class_id;
        found.is_key |= text_is(key, "constantPool") && text_is(value, "true");
        found.is_array |= text_is(key, "dimension") && !text_is(value, "0");
    }
    return found;
}

static uint64_t id_spelled(Text digits) {
    int64_t id = 0;
    return text_to_digits(digits, &id) ? (uint64_t)id : UINT64_MAX;
}

static JfrKind kind_named(Text name) {
    if (word_is_among(name, "char short int long"))
        return JFR_NUMBER;
    if (word_is_among(name, "boolean byte"))
        return JFR_BYTE;
    if (word_is_among(name, "float double"))
        return text_is(name, "float") ? JFR_FLOAT : JFR_DOUBLE;
    return text_is(name, "java.lang.String") ? JFR_STRING : JFR_RECORD;
}

/* The elements form a tree in which a class's fields directly follow it, so their order is enough
 * and the nesting is not tracked. */
static void read_elements(Metadata *metadata) {
    JfrTypes *types = metadata->types;
    for (uint64_t awaited = 1; awaited && !metadata->cursor.failed; awaited--) {
        Text element = take_word(metadata);
        Attributes given = take_attributes(metadata);
        StringId name = string_pool_intern(&types->names, given.name);
        if (text_is(element, "class")) {
            id_map_set(&types->type_of_id, id_spelled(given.id), (uint32_t)types->types.count);
            ARRAY_PUSH(types->types, (JfrType){name, kind_named(given.name),
                                               (uint32_t)types->fields.count, 0, true});
        } else if (text_is(element, "field") && types->types.count) {
            ARRAY_PUSH(types->fields, (JfrField){.type_id = id_spelled(given.class_id),
                                                 .name = name,
                                                 .is_key = given.is_key,
                                                 .is_array = given.is_array});
            ARRAY_LAST(types->types).field_count++;
        }
        awaited += jfr_take_count(&metadata->cursor);
    }
}

/* Rejects fields that are empty records. Every value then takes at least a byte, which bounds the
 * time to read a value by its length. */
static bool link_fields(JfrTypes *types) {
    ARRAY_EACH (field, types->fields) {
        field->type = id_map_get(&types->type_of_id, field->type_id);
        if (field->type == NO_ID)
            return false;
        const JfrType *type = &types->types.items[field->type];
        field->kind = (uint8_t)(field->is_key ? JFR_NUMBER : type->kind);
        if (field->kind == JFR_RECORD && !type->field_count)
            return false;
    }
    ARRAY_EACH (type, types->types)
        for (uint32_t i = type->first_field; i < type->first_field + type->field_count; i++)
            type->has_only_numbers &=
                types->fields.items[i].kind == JFR_NUMBER && !types->fields.items[i].is_array;
    return true;
}

bool jfr_types_read(JfrTypes *types, JfrCursor cursor) {
    enum { LEADING_NUMBERS = 3 }; /* its time, its duration and its id */
    Metadata metadata = {.types = types, .cursor = cursor};
    jfr_types_free(types);
    string_pool_init(&types->names);
    for (int i = 0; i < LEADING_NUMBERS; i++)
        jfr_take_number(&metadata.cursor);
    read_strings(&metadata);
    read_elements(&metadata);
    ARRAY_FREE(metadata.strings);
    return !metadata.cursor.failed && link_fields(types);
}

void jfr_types_free(JfrTypes *types) {
    string_pool_free(&types->names);
    ARRAY_FREE(types->types);
    ARRAY_FREE(types->fields);
    id_map_free(&types->type_of_id);
    *types = (JfrTypes){0};
}

uint32_t jfr_type_named(const JfrTypes *types, const char *name) {
    StringId wanted = string_pool_find(&types->names, text_of(name));
    for (uint32_t i = 0; i < types->types.count; i++)
        if (types->types.items[i].name == wanted)
            return i;
    return NO_ID;
}

uint32_t jfr_field_named(const JfrTypes *types, uint32_t type, const char *name) {
    if (type == NO_ID || !name || types->types.items[type].kind != JFR_RECORD)
        return JFR_NO_FIELD;
    const JfrType *owner = &types->types.items[type];
    StringId wanted = string_pool_find(&types->names, text_of(name));
    for (uint32_t i = 0; i < MIN(owner->field_count, JFR_KEPT_FIELDS); i++)
        if (types->fields.items[owner->first_field + i].name == wanted)
            return i;
    return JFR_NO_FIELD;
}

static void skip_plain(JfrCursor *cursor, JfrKind kind) {
    if (kind == JFR_NUMBER)
        jfr_take_number(cursor);
    else if (kind == JFR_STRING)
        jfr_take_string(cursor, NULL, &(uint64_t){0});
    else
        jfr_skip(cursor, kind == JFR_BYTE ? 1 : kind == JFR_FLOAT ? sizeof(float) : sizeof(double));
}

/* The fields that are left of a record, and how many more such records follow it in an array. */
typedef struct {
    const JfrField *first, *next, *end;
    size_t repeats;
} Level;

static void skip_field(const JfrTypes *types, const JfrField *outermost, JfrCursor *cursor) {
    Level levels[DEEPEST_VALUE] = {{outermost, outermost, outermost + 1, 0}};
    for (size_t depth = 1; depth && !cursor->failed;) {
        Level *level = &levels[depth - 1];
        if (level->next == level->end) {
            level->next = level->first;
            depth -= !level->repeats--;
            continue;
        }
        const JfrField *field = level->next++;
        size_t count = field->is_array ? jfr_take_count(cursor) : 1;
        for (; count && field->kind != JFR_RECORD; count--)
            skip_plain(cursor, field->kind);
        const JfrType *type = &types->types.items[field->type];
        if (type->has_only_numbers) {
            jfr_skip_numbers(cursor, count * type->field_count);
        } else if (count && depth == DEEPEST_VALUE) {
            jfr_fail(cursor);
        } else if (count) {
            const JfrField *first = &types->fields.items[type->first_field];
            levels[depth++] = (Level){first, first, first + type->field_count, count - 1};
        }
    }
}

static void read_record(const JfrTypes *types, uint32_t type, JfrCursor *cursor, bool takes_all,
                        JfrRecord *record) {
    record->type = &types->types.items[type];
    record->start = cursor->at;
    uint32_t count = record->type->kind == JFR_RECORD ? record->type->field_count : 0;
    if (record->type->kind != JFR_RECORD)
        skip_plain(cursor, record->type->kind);
    uint32_t first = 0;
    for (; record->type->has_only_numbers && first < MIN(count, JFR_KEPT_FIELDS); first++)
        record->values[first] = jfr_take_number(cursor);
    for (uint32_t i = first; i < count && !cursor->failed; i++) {
        const JfrField *field = &types->fields.items[record->type->first_field + i];
        uint64_t *value = &record->values[MIN(i, JFR_NO_FIELD)];
        if (field->kind == JFR_NUMBER && !field->is_array) {
            *value = jfr_take_number(cursor);
        } else if (field->kind == JFR_BYTE && !field->is_array) {
            *value = jfr_take_byte(cursor);
        } else {
            *value = (uint64_t)(cursor->at - record->start);
            if (takes_all || i + 1 < count)
                skip_field(types, field, cursor);
        }
    }
    if (cursor->failed)
        memset(record->values, 0, sizeof record->values);
    record->values[JFR_NO_FIELD] = 0;
}

void jfr_take_record(const JfrTypes *types, uint32_t type, JfrCursor *cursor, JfrRecord *record) {
    read_record(types, type, cursor, true, record);
}

void jfr_peek_record(const JfrTypes *types, uint32_t type, JfrCursor cursor, JfrRecord *record) {
    read_record(types, type, &cursor, false, record);
}
