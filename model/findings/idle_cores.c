/* Where a build had too few jobs at once, or too many. */
#include "model/findings/finder.h"

#include "model/build/timeline.h"
#include "model/query/names.h"

#include <math.h>

enum { FROM_COMPILES = 3, SERIAL_FROM_PERCENT = 10, ALONE_FROM_PERCENT = 20 };
#define LEAST_WALL_SECONDS 0.3
/* Compiles that overlap by less than this were run one at a time. */
#define SERIAL_BELOW_JOBS 1.1
/* A job or two more than there are cores does no harm. */
#define OVERLOAD_FROM_WAITING 1.5
#define FULL_FROM_MEMORY 0.9

/* Totals over the build's compiles, in seconds. */
typedef struct {
    size_t count;
    double summed, covered, longest;
    int64_t first_start; /* on the timeline's clock */
} Compiles;

typedef struct {
    int64_t time, amount;
} Shift;

typedef ARRAY(Shift) Shifts;

static int compare_shifts(const void *left, const void *right) {
    const Shift *a = left;
    const Shift *b = right;
    return a->time != b->time ? COMPARE(a->time, b->time) : COMPARE(a->amount, b->amount);
}

static void add_span(Shifts *shifts, const Interval *step, int64_t amount) {
    ARRAY_PUSH(*shifts, (Shift){step->start, amount});
    ARRAY_PUSH(*shifts, (Shift){step->end, -amount});
}

/* Returns the peak of the sum, and how long that was above 0. It frees the shifts. */
static double sweep(Shifts *shifts, double *covered) {
    double sum = 0;
    double peak = 0;
    ARRAY_SORT(*shifts, compare_shifts);
    ARRAY_EACH (shift, *shifts) {
        *covered += sum > 0 ? seconds_between(shift[-1].time, shift->time) : 0;
        sum += (double)shift->amount;
        peak = fmax(peak, sum);
    }
    ARRAY_FREE(*shifts);
    return peak;
}

static const Function *step_of(const Profile *profile, size_t interval) {
    return &profile->functions.items[profile_interval_function(profile, interval)];
}

static Compiles measure_compiles(const Profile *profile) {
    Compiles compiles = {.first_start = INT64_MAX};
    Shifts shifts = {0};
    for (size_t id = 0; id < profile->timeline.count; id++) {
        const Interval *interval = &profile->timeline.items[id];
        const Function *step = step_of(profile, id);
        const RecordedProcess *process = interval_process(profile, id);
        if (step->flags & FUNCTION_FOLDED || name_is_of_probe(profile_text(profile, step->name)) ||
            (process ? !process->unit : !text_is(profile_text(profile, step->phase), "compile")))
            continue;
        double length = seconds_between(interval->start, interval->end);
        compiles.count++;
        compiles.first_start = MIN(compiles.first_start, interval->start);
        compiles.summed += length;
        compiles.longest = fmax(compiles.longest, length);
        add_span(&shifts, interval, 1);
    }
    sweep(&shifts, &compiles.covered);
    return compiles;
}

static Figure at_most(double seconds, const Timeline *timeline) {
    return (Figure){seconds, 100 * seconds / timeline->wall, AT_MOST};
}

/* A build log does not say how many cores there were. */
static bool find_serial(Findings *findings, const Profile *profile, const Timeline *timeline,
                        Compiles compiles) {
    if (compiles.summed > SERIAL_BELOW_JOBS * compiles.covered)
        return false;
    double shortest = fmax(compiles.longest, profile->cores ? compiles.summed / profile->cores : 0);
    Figure saving = at_most(compiles.covered - shortest, timeline);
    /* Beside one long compile, the others may have had no chance to overlap much. */
    if (saving.value < LEAST_WALL_SECONDS || saving.percent < SERIAL_FROM_PERCENT ||
        compiles.summed - compiles.covered > saving.value / 2)
        return false;
    ARRAY_PUSH(findings->items,
               (Finding){FINDING_SERIAL, .saving = profile->cores ? saving : (Figure){0},
                         .count = compiles.count, .amount = compiles.covered});
    return true;
}

/* After an error, a build starts no more jobs, and so its last one runs alone. */
static bool ends_failed_build(const Profile *profile, const Interval *step) {
    const RecordedProcess *command = interval_process(profile, 0);
    if (!profile->culprit || !command || !process_has_failed(command))
        return false;
    ARRAY_EACH (other, profile->timeline) {
        if (other->start >= step->end)
            return false;
    }
    return true;
}

static void find_straggler(Findings *findings, const Analysis *analysis, const Timeline *timeline,
                           Compiles compiles) {
    const Profile *profile = analysis->profile;
    if (timeline->alone < LEAST_WALL_SECONDS ||
        100 * timeline->alone < ALONE_FROM_PERCENT * timeline->wall ||
        ends_failed_build(profile, &profile->timeline.items[timeline->loneliest]))
        return;
    const Label *label =
        &analysis->grouping->labels.items[profile_interval_function(profile, timeline->loneliest)];
    Text kind = profile_text(profile, step_of(profile, timeline->loneliest)->phase);
    double cores = profile->cores ? profile->cores : (double)timeline->most_at_once;
    const Interval *step = &profile->timeline.items[timeline->loneliest];
    FindingCase variant = step->start <= compiles.first_start ? CASE_FIRST : CASE_USUAL;
    Finding finding = {FINDING_STRAGGLER,
                       text_is(kind, "link") ? CASE_LINK : variant,
                       at_most(timeline->alone * (1 - 1 / cores), timeline),
                       label,
                       profile->processes.count ? label->file : NULL,
                       .amount = timeline->alone};
    if (timeline->is_serial)
        finding =
            (Finding){FINDING_SERIAL, CASE_ONE_STEP, .subject = label, .amount = timeline->alone};
    /* A step with threads of its own keeps the cores busy by itself. */
    const RecordedProcess *process = interval_process(profile, timeline->loneliest);
    if (cores > 1 && (!process || (double)process->cpu < 1.5 * (double)(step->end - step->start)))
        ARRAY_PUSH(findings->items, finding);
}

/* Peaks need not coincide, so their sum is an upper bound. */
static void find_overload(Findings *findings, const Profile *profile, const Timeline *timeline) {
    Shifts memory = {0};
    double waiting = 0;
    for (size_t id = 0; id < profile->timeline.count; id++) {
        const RecordedProcess *process = interval_process(profile, id);
        if (!process)
            continue;
        waiting += (double)MAX(process->waiting, 0) / NANOSECONDS;
        add_span(&memory, &profile->timeline.items[id], MAX(process->peak_memory, 0));
    }
    double peak = sweep(&memory, &(double){0});
    size_t jobs = timeline->most_at_once;
    if (profile->memory && jobs > 1 && peak >= FULL_FROM_MEMORY * (double)profile->memory)
        ARRAY_PUSH(findings->items,
                   (Finding){FINDING_OVERLOAD, CASE_MEMORY, .count = jobs, .amount = peak});
    else if (waiting >= 1 && waiting >= OVERLOAD_FROM_WAITING * timeline->busy)
        ARRAY_PUSH(findings->items,
                   (Finding){FINDING_OVERLOAD,
                             jobs > 2 * (size_t)profile->cores ? CASE_USUAL : CASE_BUSY_MACHINE,
                             .count = jobs, .amount = waiting});
}

void find_idle_cores(Findings *findings, const Analysis *analysis) {
    const Profile *profile = analysis->profile;
    if (!profile_has_timeline(profile, analysis->metric))
        return;
    Timeline timeline = timeline_measure(&analysis->selection);
    Compiles compiles = measure_compiles(profile);
    if (timeline.wall > 0 && profile->cores != 1 && compiles.count >= FROM_COMPILES &&
        !find_serial(findings, profile, &timeline, compiles))
        find_straggler(findings, analysis, &timeline, compiles);
    find_overload(findings, profile, &timeline);
    timeline_free(&timeline);
}
