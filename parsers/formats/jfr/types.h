/* The types that a chunk describes itself with, and the reading of values by them. */
#pragma once

#include "model/base/id_map.h"
#include "model/base/string_pool.h"
#include "parsers/formats/jfr/wire.h"

typedef enum { JFR_RECORD, JFR_NUMBER, JFR_BYTE, JFR_FLOAT, JFR_DOUBLE, JFR_STRING } JfrKind;

typedef struct {
    uint64_t type_id;
    StringId name;
    uint32_t type; /* an index */
    uint8_t kind;  /* a JfrKind: how it is written, which for a key is as a number */
    bool is_key;   /* of a constant of that type */
    bool is_array;
} JfrField;

typedef struct {
    StringId name;
    JfrKind kind;
    uint32_t first_field, field_count;
    bool has_only_numbers;
} JfrType;

/* All zeroes is none. */
typedef struct {
    StringPool names;
    ARRAY(JfrType) types;
    ARRAY(JfrField) fields;
    IdMap type_of_id;
} JfrTypes;

/* Only so many of a record's first fields are kept. The JDK's have up to 30. */
enum { JFR_KEPT_FIELDS = 31, JFR_NO_FIELD = JFR_KEPT_FIELDS };

/* For each field, its number if it is one, and otherwise the offset of its bytes from `start`.
 * JFR_NO_FIELD has 0. */
typedef struct {
    const JfrType *type;
    const uint8_t *start;
    uint64_t values[JFR_KEPT_FIELDS + 1];
} JfrRecord;

/* From the body of a metadata event, after its type. False if that is malformed. */
bool jfr_types_read(JfrTypes *types, JfrCursor cursor);
/* Leaves them zeroed. */
void jfr_types_free(JfrTypes *types);

/* NO_ID when there is no such type. */
uint32_t jfr_type_named(const JfrTypes *types, const char *name);
/* JFR_NO_FIELD when there is no such field, or no such type. */
uint32_t jfr_field_named(const JfrTypes *types, uint32_t type, const char *name);

/* Takes a value of the type. One that is no record is taken with no fields. */
void jfr_take_record(const JfrTypes *types, uint32_t type, JfrCursor *cursor, JfrRecord *record);
/* The same for a record that is known to be complete. It avoids walking a long last field. */
void jfr_peek_record(const JfrTypes *types, uint32_t type, JfrCursor cursor, JfrRecord *record);
