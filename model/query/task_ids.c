#include "model/query/task_ids.h"

static int64_t id_of(const Label *label) {
    if (!label->task)
        return ABSENT;
    return label->group == GROUP_PROCESS ? label->task->pid : label->task->tid;
}

static bool has_ids(const Grouping *grouping) {
    ARRAY_EACH (label, grouping->labels)
        if (id_of(label) != ABSENT)
            return true;
    return false;
}

static bool is_listed(const char *list, const Label *label) {
    int64_t listed = 0;
    for (Text rest = text_of(list); rest.length;)
        if (text_to_digits(text_trim(text_take_until(&rest, ',')), &listed) &&
            listed == id_of(label))
            return true;
    return false;
}

/* Picks the rows of `grouping` that are the listed rows of `source`, or are paired with them.
 * False if `source` has none. */
static bool pick_like(const Grouping *source, const char *list, Grouping *grouping, bool *picked) {
    bool found = false;
    ARRAY_EACH (label, source->labels) {
        if (!is_listed(list, label))
            continue;
        RowId row = grouping_find(grouping, label->key);
        if (row != NO_ID)
            picked[row] = true;
        found = true;
    }
    return found;
}

static bool has_cost(const Profile *profile, const Metric *metric, const Grouping *grouping,
                     const bool *picked) {
    for (SampleId id = 0; id < profile->samples.count; id++)
        if (picked[grouping->row_of_task[profile->samples.items[id].task]] &&
            metric_has_sample(metric, &metric->self, id))
            return true;
    return false;
}

bool *task_ids_pick(Runs *runs, size_t run, const Metric *metric, const Step *step, Error *error) {
    const Profile *profile = runs->profiles.items[run];
    Grouping *grouping = runs_grouping(runs, run, step->group, NULL, error);
    bool *picked = NEW(bool, grouping->labels.count);
    bool is_here = pick_like(grouping, step->text, grouping, picked);
    bool is_elsewhere = false;
    for (size_t other = runs->profiles.count; !is_here && !is_elsewhere && other-- > 0;)
        is_elsewhere = pick_like(runs_grouping(runs, other, step->group, NULL, error), step->text,
                                 grouping, picked);
    if (has_cost(profile, metric, grouping, picked))
        return picked;
    free(picked);
    const char *noun = step->group == GROUP_PROCESS ? "process" : "thread";
    if (!has_ids(grouping))
        error_set(error, "this profile gives no %s ids; --thread chooses threads by name", noun);
    else if (is_elsewhere)
        error_set(error, "%s %.100s has no pair in some run; list an id from each run", noun,
                  step->text);
    else
        error_set(error,
                  "no %s with the id %.100s has cost in '%s'; --group %s lists those that do", noun,
                  step->text, profile_string(profile, metric->name), group_name(step->group));
    return NULL;
}
