/* Turns a gprof report's paired tables into functions, rows and arcs. */
#include "parsers/formats/gprof/gprof_report.h"

typedef struct {
    Parse *parse;
    Builder *builder;
    GprofReport *report;
    GmonPlaces *places; /* may be NULL */
    MetricId metric;
    bool timed;             /* false when the run was too short for a single sample */
    bool graph_percents;    /* they refer to the same total as the flat profile's */
    size_t printed_strings; /* strings with lower ids were printed in the report */
    IdMap namesakes;        /* how many functions have each name so far */
    IdMap line_owners;      /* with -l, the function of each symbol */
} Store;

static FunctionId add_function(Store *store, const GprofItem *item) {
    Text symbol = profile_text(builder_profile(store->builder), item->symbol);
    Function function = symbols_describe(store->parse->symbols, symbol, 0);
    /* An old gprof demangles only some of a destructor's variants. Keep its rows distinct. */
    if (function.name < store->printed_strings && !function.file)
        function.name = function.symbol;
    if (item->file) {
        function.file = item->file;
        function.line = item->calls != ABSENT ? item->line : 0;
    }
    uint64_t key = id_pair(function.name, function.file);
    uint32_t earlier = id_map_get(&store->namesakes, key);
    function.variant = earlier == NO_ID ? 0 : earlier;
    id_map_set(&store->namesakes, key, function.variant + 1);
    function.cycle = item->cycle;
    return builder_function(store->builder, &function);
}

/* With -l, only a function's first line has calls, so a row with calls defines a function. */
static void add_line_owner(Store *store, const GprofItem *item) {
    uint64_t key = id_pair(item->symbol, item->file);
    if (item->calls == ABSENT || id_map_get(&store->line_owners, key) != NO_ID)
        return;
    FunctionId function = add_function(store, item);
    id_map_set(&store->line_owners, key, function);
    id_map_set(&store->line_owners, id_pair(item->symbol, NO_ID), function);
}

static FrameId add_frame(Store *store, const GprofItem *item) {
    if (!store->report->by_line) {
        FunctionId whole = add_function(store, item);
        FrameId start = gmon_places_start(store->places, whole);
        return start != NO_ID ? start : builder_entry(store->builder, whole);
    }
    /* The file distinguishes static functions of one name. A line from another file was inlined. */
    uint64_t any_file = id_pair(item->symbol, NO_ID);
    FunctionId function = id_map_get(&store->line_owners, id_pair(item->symbol, item->file));
    if (function == NO_ID)
        function = id_map_get(&store->line_owners, any_file);
    if (function == NO_ID) {
        function = add_function(store, item);
        id_map_set(&store->line_owners, any_file, function);
    }
    return builder_frame(store->builder, function, item->file, item->line);
}

static void add_frames(Store *store) {
    GprofReport *report = store->report;
    if (report->by_line) {
        ARRAY_EACH (node, report->nodes)
            add_line_owner(store, node);
        ARRAY_EACH (row, report->rows)
            add_line_owner(store, row);
    }
    ARRAY_EACH (row, report->rows) {
        GprofItem *item = row->partner == NO_ID ? row : &report->nodes.items[row->partner];
        row->frame = item->frame = add_frame(store, item);
    }
    ARRAY_EACH (node, report->nodes)
        if (node->partner == NO_ID)
            node->frame = add_frame(store, node);
}

static int64_t amount(Store *store, double time) {
    return isnan(time) ? ABSENT : builder_amount(store->builder, store->metric, time);
}

static void claim_excerpt(Store *store, const GprofItem *item) {
    Profile *profile = builder_profile(store->builder);
    profile->excerpts.items[item->excerpt].function = profile->frames.items[item->frame].function;
}

/* With -n or -N, a call graph entry holds only the propagated part of its function's time. */
static bool lacks_self_time(const Store *store, const GprofItem *item, const GprofItem *entry) {
    return item->self - entry->self > 1.5 * store->report->precision;
}

/* `item` is a flat profile row, or else the entry itself. */
static void add_row(Store *store, const GprofItem *item, const GprofItem *entry) {
    ReportRow row = report_row(item->frame);
    row.calls = item->calls == ABSENT && entry ? entry->calls : item->calls;
    row.self = store->timed ? amount(store, item->self) : row.calls;
    if (store->timed && item != entry)
        row.self_percent = item->percent;
    if (store->timed && entry && !store->report->by_line && !lacks_self_time(store, item, entry)) {
        row.total = amount(store, entry->self + entry->children);
        row.total_percent = store->graph_percents ? entry->percent : NAN;
    }
    gmon_places_add_row(store->timed ? store->places : NULL, store->builder, store->metric, row);
    claim_excerpt(store, item);
    if (entry)
        claim_excerpt(store, entry);
}

static void add_rows(Store *store) {
    GprofReport *report = store->report;
    ARRAY_EACH (row, report->rows) {
        const GprofItem *node = row->partner == NO_ID ? NULL : &report->nodes.items[row->partner];
        add_row(store, row, node && gprof_is_printed(node) ? node : NULL);
    }
    ARRAY_EACH (node, report->nodes)
        if (node->partner == NO_ID && gprof_is_printed(node))
            add_row(store, node, node);
}

static void add_arcs(Store *store) {
    const GprofReport *report = store->report;
    /* Arcs visit nodes at random, so a compact copy saves most cache misses. */
    struct {
        FrameId frame;
        FunctionId function;
    } *ends = memory_new(report->nodes.count, sizeof *ends);
    for (size_t node = 0; node < report->nodes.count; node++) {
        ends[node].frame = report->nodes.items[node].frame;
        ends[node].function =
            builder_profile(store->builder)->frames.items[ends[node].frame].function;
    }
    ARRAY_EACH (arc, report->arcs) {
        ArcId id =
            builder_arc(store->builder, ends[arc->caller].frame, ends[arc->callee].function, 0);
        builder_add_arc_calls(store->builder, id, arc->calls);
        if (store->timed && !report->by_line)
            builder_add_arc_cost(store->builder, id, store->metric, amount(store, arc->self),
                                 amount(store, arc->self + arc->children));
        else if (!store->timed && arc->caller != arc->callee)
            builder_add_arc_cost(store->builder, id, store->metric, arc->calls, ABSENT);
    }
    free(ends);
}

static bool has_time(const GprofReport *report) {
    bool found = report->last_cumulative > 0 || report->graph_total > 0;
    ARRAY_EACH (row, report->rows)
        found |= row->percent > 0;
    ARRAY_EACH (node, report->nodes)
        found |= node->self > 0 || node->children > 0;
    return found;
}

/* The whole that the printed percentages imply, or NAN. */
static double implied_total(const GprofReport *report) {
    double time = 0;
    double percent = 0;
    ARRAY_EACH (row, report->rows) {
        time += row->self;
        percent += row->percent;
    }
    ARRAY_EACH (node, report->nodes)
        if (node->percent > percent) {
            time = node->self + node->children;
            percent = node->percent;
        }
    return percent > 0 ? fmax(time * 100 / percent, report->last_cumulative) : NAN;
}

static double entries_self_time(const GprofReport *report) {
    double time = 0;
    ARRAY_EACH (node, report->nodes)
        time += gprof_is_printed(node) ? node->self : 0;
    return time;
}

static double find_total(Store *store) {
    const GprofReport *report = store->report;
    /* Rows are sorted by time, so the cumulative time is final once a row has 0%. */
    if (gprof_flat_is_whole(report) ||
        (report->rows.count && ARRAY_LAST(report->rows).percent == 0))
        return report->last_cumulative;
    if (!isnan(report->flat_total))
        return report->flat_total;
    if (!isnan(report->graph_total))
        return fmax(report->graph_total, report->last_cumulative);
    double listed = entries_self_time(report);
    double implied = implied_total(report);
    if (isnan(implied) || listed >= implied * 0.998)
        return listed;
    builder_warn_incomplete(store->builder,
                            "The report is partial and states no total, so the total is "
                            "estimated from its percentages. Open the whole report.");
    return implied;
}

static void compare_totals(Store *store, double total) {
    double graph_total = store->report->graph_total;
    store->graph_percents = !(fabs(graph_total - total) > total / 100 + store->report->precision);
    if (!store->graph_percents)
        builder_note(
            store->builder,
            "The call graph covers %.2f of the flat profile's %.2f: it leaves out "
            "functions such as mcount, was narrowed with -n or -N, or is from another run. "
            "Its times are kept, and all percentages refer to the flat profile.",
            graph_total, total);
}

static void add_time_metric(Store *store) {
    const GprofReport *report = store->report;
    Builder *builder = store->builder;
    Text unit =
        report->unit ? profile_text(builder_profile(builder), report->unit) : text_of(UNIT_SECONDS);
    Text name = text_is(unit, UNIT_SECONDS) ? text_of("time") : unit;
    store->metric = builder_metric(builder, name, unit,
                                   report->nodes.count ? SHAPE_ARCS_APPORTIONED : SHAPE_FLAT);
    double total = find_total(store);
    compare_totals(store, total);
    Metric *metric = builder_metric_at(builder, store->metric);
    metric->stated_total = total > 0 ? amount(store, total) : ABSENT;
    metric->totals_estimated = report->nodes.count > 0;
    if (report->sample_period > 0 && total / report->sample_period < 0x1p62)
        metric->sample_count = llround(total / report->sample_period);
    if (report->by_line && report->nodes.count)
        builder_note(builder, "This report is by source line (gprof -l), which passes no time on "
                              "to callers. Run gprof without -l for inclusive times.");
}

static void add_calls_metric(Store *store) {
    store->metric =
        builder_metric(store->builder, text_of("calls"), text_of("calls"),
                       store->report->nodes.count ? SHAPE_ARCS_CALLEE_SELF : SHAPE_FLAT);
    builder_metric_at(store->builder, store->metric)->counts_calls = true;
    builder_note(store->builder, "The report holds no time, so call counts are shown. gprof "
                                 "samples only CPU time in the program itself: try a longer run.");
}

static void add_unlisted_time(Store *store) {
    const Metric *metric = builder_metric_at(store->builder, store->metric);
    double rounding = store->report->precision;
    ARRAY_EACH (self, metric->self)
        rounding += *self > 0 ? store->report->precision / 2 : 0;
    builder_add_remainder(store->builder, store->metric, amount(store, rounding));
}

void gprof_store(Parse *parse, GprofReport *report, GmonPlaces *places) {
    Store store = {.parse = parse,
                   .builder = parse->builder,
                   .report = report,
                   .places = places,
                   .timed = has_time(report)};
    store.printed_strings = builder_profile(parse->builder)->strings.texts.count;
    if (store.timed)
        add_time_metric(&store);
    else
        add_calls_metric(&store);
    add_frames(&store);
    id_map_free(&store.namesakes);
    id_map_free(&store.line_owners);
    add_rows(&store);
    add_arcs(&store);
    if (store.timed && !gprof_flat_is_whole(report))
        add_unlisted_time(&store);
}
