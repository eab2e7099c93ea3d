/* The templates that many units instantiate, each for itself. */
#include "model/findings/finder.h"

#include "model/base/hash.h"

enum { FROM_UNITS = 3, FROM_PERCENT = 2, MOST_FINDINGS = 3 };

/* Totals over the instances that have one name. */
typedef struct {
    int64_t cost, heaviest_cost;
    size_t units;
    TaskId last_task;
    RowId heaviest;
} Family;

typedef ARRAY(Family) Families;

/* By stack: the outermost instance on it, or NO_ID. An instance inside a system header is not the
 * user's, and counts as part of that header. */
static RowId *find_outermost(const Analysis *analysis) {
    const Profile *profile = analysis->profile;
    RowId *outermost = ids_new(profile->stacks.count);
    bool *is_in_system = NEW(bool, profile->stacks.count);
    for (StackId id = 1; id < profile->stacks.count; id++) {
        Stack stack = profile->stacks.items[id];
        is_in_system[id] = is_in_system[stack.parent] ||
                           profile_function_of(profile, stack.frame)->flags & FUNCTION_SYSTEM;
        outermost[id] = outermost[stack.parent];
        if (outermost[id] == NO_ID && !is_in_system[id])
            outermost[id] = analysis->grouping->row_of_frame[stack.frame];
    }
    free(is_in_system);
    return outermost;
}

static Families sum_families(const Analysis *analysis) {
    const Profile *profile = analysis->profile;
    RowId *outermost = find_outermost(analysis);
    int64_t *costs = NEW(int64_t, analysis->grouping->labels.count);
    uint32_t *family_of_row = ids_new(analysis->grouping->labels.count);
    IdMap family_of_name = {0};
    Families families = {0};
    for (SampleId id = 0; id < profile->samples.count; id++) {
        Sample sample = profile->samples.items[id];
        RowId row = outermost[sample.stack];
        int64_t cost = column_get(&analysis->metric->self, id);
        if (row == NO_ID || cost <= 0)
            continue;
        if (family_of_row[row] == NO_ID)
            family_of_row[row] = id_map_number(
                &family_of_name, hash_text(text_of(analysis->grouping->labels.items[row].name)));
        ARRAY_FILL_TO(families, (size_t)family_of_row[row] + 1, (Family){.last_task = NO_ID});
        Family *family = &families.items[family_of_row[row]];
        family->cost += cost;
        family->units += family->last_task != sample.task;
        family->last_task = sample.task;
        costs[row] += cost;
        family->heaviest = costs[row] > family->heaviest_cost ? row : family->heaviest;
        family->heaviest_cost = MAX(family->heaviest_cost, costs[row]);
    }
    id_map_free(&family_of_name);
    free(family_of_row);
    free(costs);
    free(outermost);
    return families;
}

static int compare_families(const void *left, const void *right) {
    const Family *a = left;
    const Family *b = right;
    return a->cost != b->cost ? COMPARE(b->cost, a->cost) : COMPARE(a->heaviest, b->heaviest);
}

static bool has_line(const Findings *findings, const Label *instance) {
    ARRAY_EACH (finding, findings->items)
        if (finding->kind == FINDING_TEMPLATE && instance->file &&
            finding->file == instance->file && finding->line == instance->line)
            return true;
    return false;
}

/* The saving leaves out one unit, which must still instantiate the template. */
void find_templates(Findings *findings, const Analysis *analysis) {
    Families families = sum_families(analysis);
    ARRAY_SORT(families, compare_families);
    size_t room = MOST_FINDINGS;
    ARRAY_EACH (family, families) {
        const Label *instance = &analysis->grouping->labels.items[family->heaviest];
        Figure saving =
            figure_of(analysis->metric, family->cost - family->cost / (int64_t)family->units);
        if (!room || family->units < FROM_UNITS || saving.percent < FROM_PERCENT ||
            saving.value < LEAST_SAVING_SECONDS || has_line(findings, instance))
            continue;
        room--;
        ARRAY_PUSH(findings->items,
                   (Finding){FINDING_TEMPLATE, CASE_USUAL, figure_doubt(saving, ESTIMATED),
                             instance, instance->file, instance->line, family->units,
                             .amount = (double)family->cost / NANOSECONDS});
    }
    ARRAY_FREE(families);
}
