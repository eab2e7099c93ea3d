/* Questions about single rows. */
#include "model/study/state.h"

#include "model/build/process_rows.h"

#include <math.h>

/* NULL if finding the source lines that the group needs is cancelled. */
static const Level *level_for(Study *study, Group group) {
    return study_level(study, group_is_by_location(group), &(Error){0});
}

/* The newest run that has the row. */
static Analysis *find_row(const Level *level, Group group, uint64_t key, Grouping **grouping,
                          RowId *row) {
    for (size_t run = level ? level_run_count(level) : 0; run-- > 0;) {
        *grouping = analysis_grouping(level->analyses[run], group);
        /* A row may outlive the pattern that made it. */
        *row = *grouping ? grouping_find(*grouping, key) : NO_ID;
        if (*row != NO_ID)
            return level->analyses[run];
    }
    return NULL;
}

static const Label *heaviest_named(const Analysis *analysis, Group group, const char *name) {
    const Grouping *grouping = analysis_grouping(analysis, group);
    const Label *best = NULL;
    double best_weight = -INFINITY;
    RowList rows = grouping_find_named(grouping, name);
    ARRAY_EACH (row, rows) {
        double weight =
            grouping == analysis->grouping ? costs_weight(&analysis->rows[*row].costs).percent : 0;
        if (weight > best_weight) {
            best = &grouping->labels.items[*row];
            best_weight = weight;
        }
    }
    ARRAY_FREE(rows);
    return best;
}

static const Label *find_subject(const Level *level, Group group, Subject subject) {
    Grouping *grouping = NULL;
    RowId row = NO_ID;
    if (subject.key)
        return find_row(level, group, subject.key, &grouping, &row) ? &grouping->labels.items[row]
                                                                    : NULL;
    const Label *label = NULL;
    for (size_t run = level ? level_run_count(level) : 0; !label && subject.name && run-- > 0;)
        label = heaviest_named(level->analyses[run], group, subject.name);
    return label;
}

const Label *study_find_row(Study *study, Group group, Subject subject) {
    return find_subject(level_for(study, group), group, subject);
}

const Label *study_find_source(Study *study, Subject function) {
    return find_subject(level_for(study, GROUP_LINE), GROUP_FUNCTION, function);
}

/* By stack: whether it passes through the row. */
static bool *stacks_through(const Profile *profile, const Grouping *grouping, RowId row) {
    bool *through = NEW(bool, profile->stacks.count);
    for (StackId id = 1; id < profile->stacks.count; id++) {
        Stack stack = profile->stacks.items[id];
        through[id] = through[stack.parent] || grouping->row_of_frame[stack.frame] == row;
    }
    return through;
}

static void weigh_tasks(const Analysis *analysis, const Grouping *from, RowId row,
                        const Grouping *tasks, double *weights) {
    const Profile *profile = analysis->profile;
    bool *through = stacks_through(profile, from, row);
    for (SampleId id = 0; id < profile->samples.count; id++) {
        Sample sample = profile->samples.items[id];
        if (through[sample.stack] && selection_has(&analysis->selection, id))
            weights[tasks->row_of_task[sample.task]] +=
                fabs(selection_self(&analysis->selection, id).percent) + 1e-12;
    }
    free(through);
}

static void weigh_frames(const Analysis *analysis, const Grouping *from, RowId row,
                         const Grouping *to, double *weights) {
    size_t frame_count = analysis->profile->frames.count;
    uint32_t *keys = NEW(uint32_t, frame_count);
    for (FrameId frame = 0; frame < frame_count; frame++)
        keys[frame] = from->row_of_frame[frame] == row ? to->row_of_frame[frame] : to->remainder;
    Tally *tallies =
        analysis_tally(analysis, (Keys){keys, (uint32_t)to->labels.count, to->remainder});
    for (FrameId frame = 0; frame < frame_count; frame++)
        if (keys[frame] != NO_ID && keys[frame] != to->remainder)
            weights[keys[frame]] = fabs(costs_weight(&tallies[keys[frame]].costs).percent) + 1e-12;
    free(tallies);
    free(keys);
}

const Label *study_related_row(Study *study, const Label *label, Group group) {
    if (label->group == group)
        return label;
    if (label->include && group == GROUP_HEADER)
        return study_find_row(study, group, (Subject){label->include->header, 0});
    if (group == GROUP_INCLUDE)
        return label->file ? study_find_row(study, group, (Subject){label->file, 0}) : NULL;
    Grouping *from = NULL;
    RowId row = NO_ID;
    const Level *level = level_for(study, group_is_by_location(group) ? group : label->group);
    const Analysis *analysis = find_row(level, label->group, label->key, &from, &row);
    if (!analysis || group_is_by_task(label->group))
        return NULL;
    const Grouping *to = analysis_grouping(analysis, group);
    double *weights = NEW(double, to->labels.count);
    if (group_is_by_task(group))
        weigh_tasks(analysis, from, row, to, weights);
    else
        weigh_frames(analysis, from, row, to, weights);
    RowId best = 0;
    for (RowId other = 1; other < to->labels.count; other++)
        best = weights[other] > weights[best] ? other : best;
    const Label *related = weights[best] > 0 ? &to->labels.items[best] : NULL;
    free(weights);
    return related;
}

ProcessRef study_find_process(Study *study, const Label *label) {
    Grouping *grouping = NULL;
    RowId row = NO_ID;
    const Analysis *analysis = find_row(study->current, label->group, label->key, &grouping, &row);
    return analysis ? process_rows_chief(analysis, grouping, row) : (ProcessRef){0};
}

ExcerptList study_excerpts(Study *study, const Label *label) {
    ExcerptList found = {0};
    Grouping *grouping = NULL;
    RowId row = NO_ID;
    const Analysis *analysis =
        find_row(level_for(study, label->group), label->group, label->key, &grouping, &row);
    if (!analysis || group_is_by_task(label->group))
        return found;
    const Profile *profile = analysis->profile;
    bool *wanted = NEW(bool, profile->functions.count);
    for (FrameId frame = 0; frame < profile->frames.count; frame++)
        wanted[profile->frames.items[frame].function] |= grouping->row_of_frame[frame] == row;
    const Excerpt *heading = NULL;
    ARRAY_EACH (excerpt, profile->excerpts) {
        if (excerpt->function == NO_ID) {
            if (excerpt == profile->excerpts.items || excerpt[-1].function != NO_ID)
                heading = excerpt;
        } else if (wanted[excerpt->function]) {
            for (; heading && heading->function == NO_ID; heading++)
                ARRAY_PUSH(found, heading);
            heading = NULL;
            ARRAY_PUSH(found, excerpt);
        }
    }
    free(wanted);
    return found;
}

static int compare_tasks(const void *left, const void *right) {
    const TaskCost *a = left;
    const TaskCost *b = right;
    int order = COMPARE(b->cost.percent, a->cost.percent);
    return order ? order : strcmp(a->label->name, b->label->name);
}

TaskList study_tasks(Study *study, Group group) {
    const Analysis *analysis = study_current(study);
    const Profile *profile = analysis->profile;
    const Grouping *tasks = analysis_grouping(analysis, group);
    Selection everything = {.metric = analysis->metric, .self = analysis->selection.self};
    Figure *costs = NEW(Figure, tasks->labels.count);
    for (SampleId id = 0; id < profile->samples.count; id++)
        figure_add(&costs[tasks->row_of_task[profile->samples.items[id].task]],
                   selection_self(&everything, id));
    TaskList list = {0};
    for (RowId row = 0; row < tasks->labels.count; row++)
        if (figure_known(costs[row]))
            ARRAY_PUSH(list, (TaskCost){&tasks->labels.items[row], costs[row]});
    free(costs);
    ARRAY_SORT(list, compare_tasks);
    return list;
}

Text study_snippet(const Study *study, const char *file, uint32_t line) {
    const Profile *profile = study_current(study)->profile;
    StringId wanted = string_pool_find(&profile->strings, text_of(file));
    ARRAY_EACH (snippet, profile->snippets)
        if (snippet->file == wanted && snippet->line == line)
            return profile_text(profile, snippet->text);
    return text_of("");
}
