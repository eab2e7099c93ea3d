#include "model/compare/change.h"

#include <math.h>

/* A change within this many standard errors of sampling is noise. */
#define NOISE_SIGMAS 2.0

typedef struct {
    double lowest, highest, variance;
} Scatter;

typedef struct {
    Figure mean;
    Scatter amount, share;
    double whole;
    bool sampled; /* every run says how many samples it took */
} Side;

static void scatter_add(Scatter *scatter, double value, double variance) {
    scatter->lowest = fmin(scatter->lowest, value);
    scatter->highest = fmax(scatter->highest, value);
    scatter->variance += variance;
}

static Side measure_side(const Reading *readings, size_t count, size_t field) {
    Side side = {.amount = {INFINITY, -INFINITY, 0}, .share = {INFINITY, -INFINITY, 0}};
    side.sampled = field != offsetof(Costs, calls);
    double known = 0;
    for (const Reading *reading = readings; reading < readings + count; reading++) {
        Figure figure = *(const Figure *)((const char *)&reading->costs + field);
        double whole = figure_of(reading->metric, metric_total(reading->metric)).value;
        double samples = (double)reading->metric->sample_count;
        side.whole += whole / (double)count;
        side.sampled &= samples > 0;
        if (!figure_known(figure))
            continue;
        known++;
        figure_add(&side.mean, figure);
        /* A row's samples are a Poisson count, and its share of them a binomial one. */
        scatter_add(&side.amount, figure.value,
                    samples > 0 ? fabs(figure.value * whole) / samples : 0);
        scatter_add(&side.share, figure.percent,
                    samples > 0 ? fabs(figure.percent * (100 - figure.percent)) / samples : 0);
    }
    if (known > 1) {
        side.mean = figure_scale(side.mean, 1 / known);
        side.amount.variance /= known * known;
        side.share.variance /= known * known;
    }
    if (known < (double)count)
        side.mean = figure_doubt(side.mean, ESTIMATED);
    return side;
}

/* Sums that were added in another order still count as equal. */
static double difference(double before, double after) {
    return fabs(after - before) <= 1e-11 * fmax(fabs(before), fabs(after)) ? 0 : after - before;
}

static bool is_noise(double change, Scatter before, Scatter after, bool sampled) {
    double spread = fmax(before.highest - before.lowest, after.highest - after.lowest);
    double error = sampled ? NOISE_SIGMAS * sqrt(before.variance + after.variance) : 0;
    return change != 0 && fabs(change) <= fmax(spread, error);
}

static Delta measure(const Reading *readings, size_t base_count, size_t count, size_t field,
                     Figure *before, Figure *after) {
    Side old = measure_side(readings, base_count, field);
    Side young = measure_side(readings + base_count, count - base_count, field);
    *before = old.mean;
    *after = young.mean;
    if (!figure_known(*before) || !figure_known(*after))
        return (Delta){0};
    /* The difference of two lower bounds is not a bound. */
    bool exact = before->certainty == EXACT && after->certainty == EXACT;
    Figure change = {difference(before->value, after->value),
                     difference(before->percent, after->percent), exact ? EXACT : ESTIMATED};
    bool sampled = old.sampled && young.sampled;
    return (Delta){change, old.whole != 0 ? 100 * change.value / old.whole : change.value,
                   is_noise(change.value, old.amount, young.amount, sampled),
                   is_noise(change.percent, old.share, young.share, sampled)};
}

static bool any_has_row(const Reading *readings, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (readings[i].has_row)
            return true;
    return false;
}

Costs change_measure(const Reading *readings, size_t base_count, size_t count, Change *change) {
    Costs after = {0};
    Costs *before = &change->before;
    change->self =
        measure(readings, base_count, count, offsetof(Costs, self), &before->self, &after.self);
    change->total =
        measure(readings, base_count, count, offsetof(Costs, total), &before->total, &after.total);
    change->calls =
        measure(readings, base_count, count, offsetof(Costs, calls), &before->calls, &after.calls);
    change->presence = IN_BOTH;
    if (!any_has_row(readings, base_count) && figure_known(costs_weight(before)))
        change->presence = IS_NEW;
    else if (!any_has_row(readings + base_count, count - base_count) &&
             figure_known(costs_weight(&after)))
        change->presence = IS_GONE;
    return after;
}
