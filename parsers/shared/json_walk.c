#include "parsers/shared/json_walk.h"

#include "model/profile/limits.h"

#include <yajl/yajl_parse.h>

void walk_init(Walk *walk, const JsonSchema *schema, void *context) {
    *walk = (Walk){.schema = schema, .context = context};
    for (size_t i = schema->rule_count; i-- > 0;) {
        const JsonRule *rule = &schema->rules[i];
        walk->first_rule[rule->container] = i;
        if (rule->key && *rule->key == *JSON_ANY_KEY)
            walk->any_key_rule[rule->container] = rule;
    }
}

static void end_document(Walk *walk) {
    if (walk->yajl)
        yajl_free(walk->yajl);
    walk->yajl = NULL;
    walk->levels.count = walk->skipped_levels = 0;
}

void walk_free(Walk *walk) {
    end_document(walk);
    ARRAY_FREE(walk->levels);
    buffer_free(&walk->any_key);
}

/* yajl stops when a callback returns 0. */
static int stop(Walk *walk, WalkStatus status) {
    walk->status = status;
    return 0;
}

static const JsonRule *rules_end(const Walk *walk) {
    return walk->schema->rules + walk->schema->rule_count;
}

static const JsonRule *item_rule(const Walk *walk, int container, JsonKind kind) {
    const JsonRule *found = NULL;
    for (const JsonRule *rule = walk->schema->rules + walk->first_rule[container];
         rule < rules_end(walk) && rule->container == container; rule++)
        if (!rule->key && (!found || found->kind != kind))
            found = rule;
    return found;
}

/* Keys are short and mostly differ at once, so this beats strlen and memcmp. */
static bool spells(Text text, const char *key) {
    size_t i = 0;
    while (i < text.length && key[i] && key[i] == text.start[i])
        i++;
    return i == text.length && !key[i];
}

static const JsonRule *member_rule(const Walk *walk, const JsonRule *from, int container,
                                   Text key) {
    for (; from < rules_end(walk) && from->container == container; from++)
        if (from->key && spells(key, from->key))
            return from;
    return NULL;
}

static int on_key(void *context, const unsigned char *bytes, size_t length) {
    Walk *walk = context;
    walk->tokens++;
    const JsonRule *previous = walk->member;
    walk->member = NULL;
    if (walk->skipped_levels)
        return 1;
    Text key = {(const char *)bytes, length};
    WalkLevel *level = &ARRAY_LAST(walk->levels);
    int container = level->place;
    /* Keys mostly come in the order of the rules. */
    if (previous && previous->container == container)
        walk->member = member_rule(walk, previous + 1, container, key);
    if (!walk->member)
        walk->member =
            member_rule(walk, walk->schema->rules + walk->first_rule[container], container, key);
    const JsonRule *rule = walk->member;
    level->scalar_place =
        rule && rule->kind == JSON_SCALAR && walk->recognised ? (uint8_t)rule->place : 0;
    if (rule) {
        walk->key = rule->key;
    } else if (walk->any_key_rule[container]) {
        walk->member = walk->any_key_rule[container];
        buffer_clear(&walk->any_key);
        buffer_add(&walk->any_key, key);
        walk->key = buffer_string(&walk->any_key);
    }
    return 1;
}

/* The rule for the last key's value, now that its kind is known. */
static const JsonRule *value_rule(const Walk *walk, JsonKind kind) {
    const JsonRule *rule = walk->member;
    while (rule && rule->kind != kind && rule + 1 < rules_end(walk) &&
           rule[1].container == rule->container && strcmp(rule[1].key, rule->key) == 0)
        rule++;
    return rule;
}

/* The place of the value that begins now, or JSON_TOP if it has none. */
static int find_place(Walk *walk, JsonKind kind) {
    walk->tokens++;
    if (walk->skipped_levels)
        return JSON_TOP;
    WalkLevel level = ARRAY_LAST(walk->levels);
    const JsonRule *rule =
        level.is_array ? item_rule(walk, level.place, kind) : value_rule(walk, kind);
    if (rule && rule->kind == kind)
        return rule->place;
    /* Items are matched up by position, so skipping one would shift all the rest. */
    if (rule && level.is_array && walk->recognised)
        walk->status = WALK_MALFORMED;
    return JSON_TOP;
}

static size_t depth(const Walk *walk) {
    return walk->levels.count - 1 + walk->skipped_levels;
}

static bool is_under_any_key(const Walk *walk) {
    return !ARRAY_LAST(walk->levels).is_array && *walk->member->key == *JSON_ANY_KEY;
}

static inline int deliver(Walk *walk, int place, Text text) {
    JsonValue value = {place, depth(walk), text,
                       ARRAY_LAST(walk->levels).is_array ? NULL : walk->key};
    return walk->schema->value(walk->context, &value) ? 1 : stop(walk, WALK_STOPPED);
}

__attribute__((noinline)) static int place_scalar(Walk *walk, Text text) {
    int place = find_place(walk, JSON_SCALAR);
    if (place == JSON_TOP)
        return walk->status == WALK_MORE;
    walk->recognised |= depth(walk) > 1 && !is_under_any_key(walk);
    ARRAY_LAST(walk->levels).scalar_place = (uint8_t)place;
    return deliver(walk, place, text);
}

/* A fast path: scalars are most of a file, and their place is nearly always known from the key or
 * the previous item. */
static int on_scalar(void *context, const char *bytes, size_t length) {
    Walk *walk = context;
    int place = ARRAY_LAST(walk->levels).scalar_place;
    if (!place || walk->skipped_levels)
        return place_scalar(walk, (Text){bytes, length});
    walk->tokens++;
    return deliver(walk, place, (Text){bytes, length});
}

static int on_string(void *context, const unsigned char *bytes, size_t length) {
    return on_scalar(context, (const char *)bytes, length);
}

static int on_null(void *context) {
    return on_scalar(context, "", 0);
}

static int on_boolean(void *context, int truth) {
    Text text = text_of(truth ? "true" : "false");
    return on_scalar(context, text.start, text.length);
}

static int open_container(Walk *walk, JsonKind kind) {
    if (depth(walk) >= LIMIT_JSON_DEPTH)
        return stop(walk, WALK_TOO_DEEP);
    int place = find_place(walk, kind);
    if (place == JSON_TOP) {
        walk->skipped_levels++;
        return walk->status == WALK_MORE;
    }
    int proceed = deliver(walk, place, text_of(NULL));
    ARRAY_PUSH(walk->levels, (WalkLevel){.place = (uint8_t)place, .is_array = kind == JSON_ARRAY});
    return proceed;
}

static int on_object(void *context) {
    return open_container(context, JSON_OBJECT);
}

static int on_array(void *context) {
    return open_container(context, JSON_ARRAY);
}

static int on_close(void *context) {
    Walk *walk = context;
    walk->tokens++;
    if (walk->skipped_levels) {
        walk->skipped_levels--;
    } else {
        int place = walk->levels.items[--walk->levels.count].place;
        if (walk->schema->close)
            walk->schema->close(walk->context,
                                &(JsonValue){place, depth(walk), text_of(NULL), NULL});
    }
    return depth(walk) ? 1 : stop(walk, WALK_DONE);
}

static void begin_document(Walk *walk) {
    /* Numbers arrive as text, because yajl would convert them in the user's locale. */
    static const yajl_callbacks CALLBACKS = {
        .yajl_null = on_null,
        .yajl_boolean = on_boolean,
        .yajl_number = on_scalar,
        .yajl_string = on_string,
        .yajl_start_map = on_object,
        .yajl_map_key = on_key,
        .yajl_end_map = on_close,
        .yajl_start_array = on_array,
        .yajl_end_array = on_close,
    };
    walk->yajl = yajl_alloc(&CALLBACKS, NULL, walk);
    if (!walk->yajl)
        memory_exhausted();
    yajl_config(walk->yajl, yajl_dont_validate_strings, 1);
    walk->status = WALK_MORE;
    ARRAY_PUSH(walk->levels, (WalkLevel){.place = JSON_TOP, .is_array = true});
}

WalkStatus walk_feed(Walk *walk, Text bytes, size_t *used) {
    if (!walk->yajl)
        begin_document(walk);
    if (yajl_parse(walk->yajl, (const unsigned char *)bytes.start, bytes.length) ==
        yajl_status_error)
        walk->status = WALK_MALFORMED;
    *used = walk->status == WALK_MORE ? bytes.length : yajl_get_bytes_consumed(walk->yajl);
    if (walk->status != WALK_MORE)
        end_document(walk);
    return walk->status;
}
