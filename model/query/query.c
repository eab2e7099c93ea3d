#include "model/query/query.h"

#include "model/query/time_range.h"

const char *group_name(Group group) {
    static const char *const NAMES[GROUP_COUNT] = {
        [GROUP_FUNCTION] = "function", [GROUP_LINE] = "line",
        [GROUP_FILE] = "file",         [GROUP_DIR] = "dir",
        [GROUP_MODULE] = "module",     [GROUP_CLASS] = "class",
        [GROUP_TEMPLATE] = "template", [GROUP_PROCESS] = "process",
        [GROUP_TASK] = "task",         [GROUP_THREAD] = "thread",
        [GROUP_UNIT] = "unit",         [GROUP_HEADER] = "header",
        [GROUP_PHASE] = "phase",       [GROUP_OPTIMISED] = "optimised",
        [GROUP_CAPTURE] = "capture",   [GROUP_PROGRAM] = "program",
        [GROUP_TARGET] = "target",     [GROUP_SOURCE_DIR] = "source-dir",
        [GROUP_INCLUDE] = "include",   [GROUP_INSTANCE] = "instance",
        [GROUP_PASS] = "pass",
    };
    return NAMES[group];
}

Group group_named(Text name) {
    Group group = 0;
    while (group < GROUP_COUNT && !text_is(name, group_name(group)))
        group++;
    return group;
}

const char *step_kind_name(StepKind kind) {
    static const char *const NAMES[STEP_KIND_COUNT] = {"only", "focus", "ignore", "hide"};
    return NAMES[kind];
}

bool query_add_step(Query *query, Step step) {
    if (query->step_count == MOST_STEPS)
        return false;
    query->steps[query->step_count++] = step;
    return true;
}

void query_remove_step(Query *query, size_t index) {
    query->step_count--;
    for (size_t i = index; i < query->step_count; i++)
        query->steps[i] = query->steps[i + 1];
}

void query_group_by(Query *query, const char *capture) {
    for (size_t i = query->step_count; i-- > 0;)
        if (query->steps[i].group == GROUP_CAPTURE)
            query_remove_step(query, i);
    query->group = GROUP_CAPTURE;
    query->capture = capture;
}

const Step *query_time(const Query *query) {
    for (const Step *step = query->steps; step < query->steps + query->step_count; step++)
        if (step->pick == PICK_TIME)
            return step;
    return NULL;
}

void query_drop_time(Query *query) {
    const Step *step = query_time(query);
    if (step)
        query_remove_step(query, (size_t)(step - query->steps));
}

/* Replaces any earlier step of this kind, since the intersection of two is usually empty. */
static bool keep_instead(Query *query, Group group, Pick pick, const char *text, Error *error) {
    for (size_t i = query->step_count; i-- > 0;)
        if (query->steps[i].pick == pick && query->steps[i].group == group)
            query_remove_step(query, i);
    return query_add_step(query, (Step){STEP_ONLY, group, pick, text, 0}) ||
           error_set(error, "more than %d zooms and transforms", MOST_STEPS);
}

bool query_keep_ids(Query *query, Group group, const char *list, Error *error) {
    Text rest = text_of(list);
    do {
        if (!text_to_digits(text_trim(text_take_until(&rest, ',')), &(int64_t){0}))
            return error_set(error, "'%.100s' is not a list of numbers, such as 12,13", list);
    } while (rest.length);
    return keep_instead(query, group, PICK_IDS, list, error);
}

bool query_keep_time(Query *query, const char *range, Error *error) {
    return time_range_parse(range, &(TimeRange){0}, error) &&
           keep_instead(query, GROUP_FUNCTION, PICK_TIME, range, error);
}

/* A pattern for functions needs locations, since it may match their files. */
bool query_needs_locations(const Query *query) {
    for (const Step *step = query->steps; step < query->steps + query->step_count; step++)
        if (group_is_by_location(step->group) ||
            (step->pick == PICK_PATTERN && step->group == GROUP_FUNCTION))
            return true;
    return group_is_by_location(query->group);
}

static bool strings_equal(const char *a, const char *b) {
    return text_equal(text_of(a), text_of(b));
}

static bool steps_equal(const Step *a, const Step *b) {
    return a->kind == b->kind && a->group == b->group && a->pick == b->pick && a->key == b->key &&
           strings_equal(a->text, b->text);
}

bool query_selects_same(const Query *a, const Query *b) {
    bool same = a->step_count == b->step_count && a->shows_wrappers == b->shows_wrappers &&
                a->shows_inlined == b->shows_inlined && a->weighs_by_count == b->weighs_by_count;
    for (size_t i = 0; same && i < a->step_count; i++)
        same = steps_equal(&a->steps[i], &b->steps[i]) &&
               (a->steps[i].group != GROUP_CAPTURE || strings_equal(a->capture, b->capture));
    return same;
}

bool query_equal(const Query *a, const Query *b) {
    return a->group == b->group && a->fold_recursion == b->fold_recursion &&
           a->by_share == b->by_share && strings_equal(a->metric, b->metric) &&
           strings_equal(a->capture, b->capture) && query_selects_same(a, b);
}
