/* A number, with how far it can be trusted. */
#pragma once

#include "model/profile/profile.h"

/* All zeroes is an unknown figure. The rest are in order of falling trust. */
typedef enum { UNKNOWN, EXACT, AT_LEAST, ESTIMATED, AT_MOST } Certainty;

typedef struct {
    double value;   /* in the metric's unit, or a count */
    double percent; /* of the whole profile */
    Certainty certainty;
} Figure;

typedef struct {
    Figure self, total, calls;
} Costs;

static inline bool figure_known(Figure figure) {
    return figure.certainty != UNKNOWN;
}

/* From a figure as the metric stores it, which may be ABSENT. */
static inline Figure figure_of(const Metric *metric, int64_t stored) {
    if (stored == ABSENT)
        return (Figure){0};
    double whole = (double)metric_total(metric);
    return (Figure){(double)stored / (double)metric->per_unit,
                    whole != 0 ? 100 * (double)stored / whole : 0, EXACT};
}

static inline Figure figure_count(int64_t count) {
    return count == ABSENT ? (Figure){0} : (Figure){(double)count, 0, EXACT};
}

/* Lowers a known figure's certainty; it never raises it. */
static inline Figure figure_doubt(Figure figure, Certainty certainty) {
    if (figure_known(figure))
        figure.certainty = MAX(figure.certainty, certainty);
    return figure;
}

/* An unknown part adds nothing. */
static inline void figure_add(Figure *sum, Figure part) {
    sum->value += part.value;
    sum->percent += part.percent;
    sum->certainty = MAX(sum->certainty, part.certainty);
}

/* The larger of two figures, as for peak memory. An unknown figure counts as smaller. */
static inline Figure figure_larger(Figure a, Figure b) {
    return figure_known(b) && (!figure_known(a) || b.value > a.value) ? b : a;
}

static inline Figure figure_scale(Figure figure, double factor) {
    return (Figure){figure.value * factor, figure.percent * factor, figure.certainty};
}

/* Caps a part's percentage at its whole's. It can be higher if a report rounded percentages and
 * amounts separately. */
static inline Figure figure_within(Figure part, Figure whole) {
    if (figure_known(whole) && part.value <= whole.value * (1 + 1e-9))
        part.percent = MIN(part.percent, whole.percent);
    return part;
}

/* The inclusive cost where there is one. */
static inline Figure costs_weight(const Costs *costs) {
    return figure_known(costs->total) ? costs->total : costs->self;
}

static inline void costs_add(Costs *sum, const Costs *part) {
    figure_add(&sum->self, part->self);
    figure_add(&sum->total, part->total);
    figure_add(&sum->calls, part->calls);
}
