/* Streams a JSON document through a table of rules. From a value's key and its container's place, a
 * rule gives the value a "place": a small number that the parser chooses. Values that match no rule
 * are skipped with everything in them.
 *
 * Text or other JSON may surround the document. The document read is the first in which a rule for
 * a known key matches a scalar below the top level. A second such document gets a note. The
 * document may also be the argument of JSON.parse('...') in a web page. */
#pragma once

#include "parsers/shared/format.h"

/* The place that holds the document. A parser's own places run from 1 to JSON_PLACES - 1. */
enum { JSON_TOP, JSON_PLACES = 64 };

typedef enum { JSON_SCALAR, JSON_OBJECT, JSON_ARRAY } JsonKind;

/* As a rule's key, it stands for every key that has no rule of its own. */
#define JSON_ANY_KEY "*"

/* Rules for different kinds of value under one key must be adjacent. */
typedef struct {
    int container;
    const char *key; /* NULL for an array's items, and for the document */
    JsonKind kind;
    int place;
} JsonRule;

typedef struct {
    int place;
    size_t depth;    /* how many containers are around it */
    Text text;       /* a string's bytes or a number's spelling, until the callback returns */
    const char *key; /* likewise; NULL for an item of an array, and when a container closes */
} JsonValue;

typedef struct {
    const JsonRule *rules; /* the rules of one container must be adjacent */
    size_t rule_count;
    /* Gets each scalar, and each container as it opens. Returns false to stop reading. */
    bool (*value)(void *context, const JsonValue *value);
    /* May be NULL. It is not called for containers that a cut leaves open. */
    void (*close)(void *context, const JsonValue *value);
} JsonSchema;

/* Fails by setting `parse->error`. Returns false if the input ends inside the document: the
 * caller decides whether that calls for parse_cut_off(). */
bool json_read(Parse *parse, const JsonSchema *schema, void *context);
/* The same for a probe, where a fault only ends the reading. */
bool json_preview(const Preview *preview, const JsonSchema *schema, void *context);

/* NAN unless the value spells a number. */
double json_number(const JsonValue *value);
/* ABSENT unless the value spells a whole number. */
int64_t json_integer(const JsonValue *value);
/* 0 unless the value, plus `offset`, is a line number. */
uint32_t json_line(const JsonValue *value, int offset);
