/* Private to the JSON stream: runs yajl over one document and applies the rules. */
#pragma once

#include "parsers/shared/json_stream.h"

typedef enum { WALK_MORE, WALK_DONE, WALK_STOPPED, WALK_MALFORMED, WALK_TOO_DEEP } WalkStatus;

typedef struct {
    uint8_t place;
    uint8_t scalar_place; /* of a scalar that comes next, if that is known already */
    bool is_array;
} WalkLevel;

typedef struct {
    bool recognised; /* this is the document that the rules describe */
    size_t tokens;   /* grows whenever a token is completed */

    const JsonSchema *schema;
    void *context;
    struct yajl_handle_t *yajl; /* NULL between documents */
    WalkStatus status;
    size_t first_rule[JSON_PLACES];
    const JsonRule *any_key_rule[JSON_PLACES];
    ARRAY(WalkLevel) levels;
    size_t skipped_levels;  /* open containers that have no place */
    const JsonRule *member; /* the rule for the last key, or NULL */
    const char *key;        /* that key, if it has a rule */
    Buffer any_key;         /* stores `key` when its rule is JSON_ANY_KEY */
} Walk;

void walk_init(Walk *walk, const JsonSchema *schema, void *context);
void walk_free(Walk *walk);

/* Continues the document, or begins one. Any status but WALK_MORE ends it, after `used` bytes. */
WalkStatus walk_feed(Walk *walk, Text bytes, size_t *used);

static inline bool walk_is_inside(const Walk *walk) {
    return walk->yajl != NULL;
}
