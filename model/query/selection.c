#include "model/query/selection.h"

#include "model/query/task_ids.h"

#include <math.h>

/* A stack carries one bit for each focus step that it satisfies, and this one when ignored. */
#define IGNORED (UINT64_C(1) << MOST_STEPS)

typedef struct {
    Selection *selection;
    uint64_t *frame_marks;
    uint64_t required;
} Marking;

/* The whole list may be one name, since C++ names hold commas. */
static bool list_holds(const char *list, const char *name) {
    for (Text rest = text_of(list); rest.length;)
        if (text_is(rest, name) || text_is(text_take_until(&rest, ','), name))
            return true;
    return false;
}

static bool step_picks(const Step *step, Pattern *pattern, const Label *label) {
    switch (step->pick) {
    case PICK_PATTERN:
        return label_matches(label, pattern);
    case PICK_NAMES:
        return list_holds(step->text, label->name);
    case PICK_ROW:
        return label->key == step->key;
    default:
        return (label->flags & step->key) != 0;
    }
}

/* By row, whether the step picks it; NULL on failure. */
static bool *pick_rows(const Step *step, const Grouping *grouping, Error *error) {
    Pattern *pattern = NULL;
    if (step->pick == PICK_PATTERN && !(pattern = pattern_compile(step->text, error)))
        return NULL;
    bool *picked = NEW(bool, grouping->labels.count);
    for (RowId row = 0; row < grouping->labels.count; row++)
        picked[row] = step_picks(step, pattern, &grouping->labels.items[row]);
    if (pattern && !pattern_stayed_in_bounds(pattern, error)) {
        free(picked);
        picked = NULL;
    }
    pattern_free(pattern);
    return picked;
}

static bool step_keeps(const Step *step) {
    return step->kind == STEP_ONLY || step->kind == STEP_FOCUS;
}

static void mark_tasks(Selection *selection, const Step *step, const Grouping *grouping,
                       const bool *picked) {
    for (TaskId id = 0; id < selection->profile->tasks.count; id++) {
        RowId row = grouping->row_of_task[id];
        if (row != NO_ID && picked[row] != step_keeps(step))
            selection->drops_tasks = selection->task_dropped[id] = true;
    }
}

/* Even without stacks, debug information gives the functions that a frame was inlined into. */
static bool is_inlined_into_picked(const Profile *profile, FrameId frame, const Grouping *grouping,
                                   const bool *picked) {
    for (StackId id = profile_frame_scope(profile, frame); id;
         id = profile->scopes.items[id].parent) {
        RowId row = grouping->row_of_frame[profile->scopes.items[id].frame];
        if (row != NO_ID && picked[row])
            return true;
    }
    return false;
}

static void mark_frames(Marking *marking, const Step *step, uint64_t focus_bit,
                        const Grouping *grouping, const bool *picked) {
    Selection *selection = marking->selection;
    /* Without whole stacks, no cost can be moved or traced: a step only chooses rows. */
    bool chooses_rows = step->kind == STEP_ONLY || selection->metric->shape != SHAPE_STACKS;
    selection->unlists_frames |= chooses_rows;
    selection->drops_stacks |= !chooses_rows && step->kind != STEP_HIDE;
    if (!chooses_rows && step->kind == STEP_FOCUS)
        marking->required |= focus_bit;
    bool follows_scopes = chooses_rows && selection->profile->shows_scopes &&
                          (step->kind == STEP_FOCUS || step->kind == STEP_IGNORE);
    for (FrameId frame = 0; frame < selection->profile->frames.count; frame++) {
        RowId row = grouping->row_of_frame[frame];
        bool hit = row != NO_ID && picked[row] && !selection->frame_hidden[frame];
        hit |=
            follows_scopes && is_inlined_into_picked(selection->profile, frame, grouping, picked);
        if (chooses_rows)
            selection->frame_unlisted[frame] |= hit != step_keeps(step);
        else if (hit && step->kind == STEP_HIDE)
            selection->frame_hidden[frame] = true;
        else if (hit)
            marking->frame_marks[frame] |= step->kind == STEP_FOCUS ? focus_bit : IGNORED;
    }
}

static void drop_stacks(const Marking *marking) {
    const Profile *profile = marking->selection->profile;
    uint64_t *marks = NEW(uint64_t, profile->stacks.count);
    for (StackId id = 0; id < profile->stacks.count; id++) {
        Stack stack = profile->stacks.items[id];
        if (id != ROOT_STACK)
            marks[id] = marks[stack.parent] | marking->frame_marks[stack.frame];
        marking->selection->stack_dropped[id] = marks[id] != marking->required;
    }
    free(marks);
}

/* This runs last, so that a step can still pick the samples that pass through a wrapper. */
static void hide_wrappers(Selection *selection) {
    for (FrameId frame = 0; frame < selection->profile->frames.count; frame++)
        if (profile_function_of(selection->profile, frame)->flags & FUNCTION_FOLDED)
            selection->frame_hidden[frame] = true;
}

static bool keep_time(Selection *selection, const Query *query, Progress *progress, Error *error) {
    const Profile *profile = selection->profile;
    TimeRange range;
    selection->in_range.counts_samples = query->weighs_by_count;
    if (!time_range_parse(query_time(query)->text, &range, error) ||
        !time_range_costs(profile, (MetricId)(selection->metric - profile->metrics.items), range,
                          &selection->in_range, progress, error))
        return false;
    selection->window = time_range_period(range, selection->window);
    selection->self = selection->in_range.self;
    selection->calls = selection->in_range.calls;
    return true;
}

bool selection_make(Selection *selection, Runs *runs, size_t run, const Metric *metric,
                    const Query *query, Progress *progress, Error *error) {
    const Profile *profile = runs->profiles.items[run];
    *selection = (Selection){
        .profile = profile,
        .metric = metric,
        .self = query->weighs_by_count ? metric->counts : metric->self,
        .calls = profile_has_calls(profile, metric) ? profile->calls : (Column){0},
        .window = profile_period(profile, metric),
        .task_dropped = NEW(bool, profile->tasks.count),
        .stack_dropped = NEW(bool, profile->stacks.count),
        .frame_hidden = NEW(bool, profile->frames.count),
        .frame_unlisted = NEW(bool, profile->frames.count),
    };
    Marking marking = {.selection = selection, .frame_marks = NEW(uint64_t, profile->frames.count)};
    size_t done = 0;
    for (; done < query->step_count; done++) {
        const Step *step = &query->steps[done];
        if (step->pick == PICK_TIME)
            continue;
        const Grouping *grouping = runs_grouping(runs, run, step->group, query->capture, error);
        if (!grouping)
            break;
        bool *picked = step->pick == PICK_IDS ? task_ids_pick(runs, run, metric, step, error)
                                              : pick_rows(step, grouping, error);
        if (!picked)
            break;
        if (group_is_by_task(step->group))
            mark_tasks(selection, step, grouping, picked);
        else
            mark_frames(&marking, step, UINT64_C(1) << done, grouping, picked);
        free(picked);
    }
    if (selection->drops_stacks)
        drop_stacks(&marking);
    free(marking.frame_marks);
    if (!query->shows_wrappers && metric->build == BUILD_PROCESSES)
        hide_wrappers(selection);
    return done == query->step_count &&
           (!query_time(query) || keep_time(selection, query, progress, error));
}

void selection_free(Selection *selection) {
    range_costs_free(&selection->in_range);
    free(selection->task_dropped);
    free(selection->stack_dropped);
    free(selection->frame_hidden);
    free(selection->frame_unlisted);
}

bool selection_mixes_arcs(const Selection *selection) {
    ARRAY_EACH (arc, selection->profile->arcs)
        if (selection->drops_tasks && !arc->task && selection_has_arc(selection, arc))
            return true;
    return false;
}

Figure selection_self(const Selection *selection, SampleId sample) {
    const Printed *printed = metric_printed(selection->metric, sample);
    Figure self = figure_of(selection->metric, column_get(&selection->self, sample));
    if (printed && figure_known(self) && !isnan(printed->self_percent))
        self.percent = printed->self_percent;
    return self;
}
