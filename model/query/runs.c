#include "model/query/runs.h"

struct KnownGrouping {
    Group group;
    char *capture;
    Grouping **by_run;
};

static void forget(struct KnownGrouping *known, size_t run_count) {
    for (size_t run = 0; run < run_count; run++)
        if (run + 1 == run_count || known->by_run[run] != known->by_run[run + 1])
            grouping_free(known->by_run[run]);
    free(known->by_run);
    free(known->capture);
}

void runs_free(Runs *runs) {
    ARRAY_EACH (known, runs->groupings)
        forget(known, runs->profiles.count);
    ARRAY_FREE(runs->groupings);
    ARRAY_FREE(runs->profiles);
}

static Grouping **known_groupings(const Runs *runs, Group group, const char *capture) {
    ARRAY_EACH (known, runs->groupings)
        if (known->group == group && text_is(text_of(known->capture), capture))
            return known->by_run;
    return NULL;
}

/* Copies keys from a coarser level, so that knowing where functions are defined changes neither
 * their keys nor their pairs. Functions that only the finer level has were inlined, and follow the
 * function that they were paired with. */
static void copy_keys(const Runs *runs, Grouping *const *to, Grouping *const *from) {
    IdMap renamed = {0};
    ARRAY(uint64_t) keys = {0};
    for (size_t run = 0; run < runs->profiles.count; run++) {
        for (RowId row = 0; row < from[run]->remainder; row++) {
            id_map_set(&renamed, to[run]->labels.items[row].key, (uint32_t)keys.count);
            ARRAY_PUSH(keys, to[run]->labels.items[row].key = from[run]->labels.items[row].key);
        }
        to[run]->labels.items[to[run]->remainder].key =
            from[run]->labels.items[from[run]->remainder].key;
    }
    for (size_t run = 0; run < runs->profiles.count; run++) {
        for (RowId row = from[run]->remainder; row < to[run]->remainder; row++) {
            Label *label = &to[run]->labels.items[row];
            uint32_t index = id_map_get(&renamed, label->key);
            if (index < keys.count && grouping_find(from[run], keys.items[index]) == NO_ID)
                label->key = keys.items[index];
        }
    }
    ARRAY_FREE(keys);
    id_map_free(&renamed);
}

static bool make_groupings(Runs *runs, Group group, const char *capture, Error *error) {
    Pattern *pattern = capture ? pattern_compile(capture, error) : NULL;
    if (capture && !pattern)
        return false;
    size_t count = runs->profiles.count;
    struct KnownGrouping made = {group, memory_copy_string(capture), NEW(Grouping *, count)};
    Profile *const *profiles = runs->profiles.items;
    for (size_t run = 0; run < count; run++) {
        bool has_same_rows = run && !group_is_by_task(group) &&
                             !profiles[run]->includes.units.count &&
                             !profiles[run - 1]->includes.units.count &&
                             profiles[run]->frames.items == profiles[run - 1]->frames.items;
        made.by_run[run] =
            has_same_rows ? made.by_run[run - 1] : grouping_create(profiles[run], group, pattern);
    }
    if (count > 1)
        runs->match(made.by_run, runs->profiles.items, known_groupings(runs, GROUP_FUNCTION, NULL),
                    count);
    if (group == GROUP_FUNCTION && runs->coarser)
        copy_keys(runs, made.by_run, known_groupings(runs->coarser, group, NULL));
    bool sound = !pattern || pattern_stayed_in_bounds(pattern, error);
    pattern_free(pattern);
    if (sound)
        ARRAY_PUSH(runs->groupings, made);
    else
        forget(&made, count);
    return sound;
}

/* The coarsest come first, since the others take their keys. */
static void make_function_groupings(Runs *runs) {
    while (!known_groupings(runs, GROUP_FUNCTION, NULL)) {
        Runs *next = runs;
        while (next->coarser && !known_groupings(next->coarser, GROUP_FUNCTION, NULL))
            next = next->coarser;
        make_groupings(next, GROUP_FUNCTION, NULL, &(Error){0});
    }
}

Grouping *runs_grouping(Runs *runs, size_t run, Group group, const char *capture, Error *error) {
    if (group != GROUP_CAPTURE)
        capture = NULL;
    if (group == GROUP_CAPTURE && !capture) {
        error_set(error, "there is no pattern to group by; give one with --group-by");
        return NULL;
    }
    /* Lines are matched through their functions. */
    if (group == GROUP_FUNCTION || (group == GROUP_LINE && runs->profiles.count > 1))
        make_function_groupings(runs);
    Grouping **by_run = known_groupings(runs, group, capture);
    if (!by_run && make_groupings(runs, group, capture, error))
        by_run = ARRAY_LAST(runs->groupings).by_run;
    return by_run ? by_run[run] : NULL;
}
