#include "model/base/id_map.h"
#include "parsers/formats/gcc/gcc_report.h"

/* Times are printed to a hundredth of a second. */
enum { TIME_STEP = NANOSECONDS / 100 };

static const char *const METRIC_NAMES[GCC_COLUMNS] = {"usr", "sys", "wall", "ggc"};

typedef struct {
    Builder *builder;
    const GccRow *rows;
    size_t row_count;
    StringId unit;
    bool mixed;
} Unit;

static void store_row(const Unit *unit, const GccRow *row, MetricId metric, int64_t figure) {
    Builder *builder = unit->builder;
    if (row->kind == GCC_DETAIL) {
        if (row->parent != NO_ID && !unit->mixed) {
            ArcId arc = builder_arc(builder, builder_entry(builder, row->parent), row->function, 0);
            builder_add_arc_cost(builder, arc, metric, figure, ABSENT);
        }
    } else if (row->kind != GCC_TOTAL) {
        ReportRow stored = report_row(builder_entry(builder, row->function));
        stored.task = builder_named_task(builder, unit->unit);
        *(row->kind == GCC_PASS ? &stored.self : &stored.total) = figure;
        builder_add_row(builder, metric, &stored);
    }
}

static void store_column(const Unit *unit, GccColumn column, MetricId metric) {
    Builder *builder = unit->builder;
    int64_t sums[GCC_TOTAL + 1] = {0};
    bool has_total = false;
    for (const GccRow *row = unit->rows; row < unit->rows + unit->row_count; row++) {
        if (row->figures[column] == ABSENT)
            continue;
        store_row(unit, row, metric, row->figures[column]);
        sums[row->kind] = builder_sum(builder, sums[row->kind], row->figures[column]);
        has_total |= row->kind == GCC_TOTAL;
    }
    /* Phases come first and add up to the total, so their sum replaces a TOTAL that was cut off. */
    int64_t unlisted = sums[has_total ? GCC_TOTAL : GCC_PHASE] - sums[GCC_PASS];
    if (unlisted > 0) {
        GccRow rest = {.kind = GCC_PASS, .function = builder_unlisted(builder)};
        store_row(unit, &rest, metric, unlisted);
    } else if (has_total && column != GCC_MEMORY &&
               -unlisted > (int64_t)unit->row_count * TIME_STEP) {
        builder_warn(builder, "Some passes add up to more than their table's TOTAL. Percentages "
                              "are of the passes' sum; the phases are right.");
    }
}

/* NO_ID when no table has the column. */
static MetricId add_metric(Builder *builder, const GccReport *report, GccColumn column) {
    size_t figures = 0;
    bool has_arcs = false;
    ARRAY_EACH (row, report->rows) {
        figures += row->figures[column] != ABSENT;
        has_arcs |= row->parent != NO_ID;
    }
    if (!figures)
        return NO_ID;
    if (column == GCC_USR && figures < report->rows.count)
        builder_warn(
            builder,
            "Some tables give wall time only, so usr and sys leave them out. Use --metric wall.");
    MetricId id = builder_metric(builder, text_of(METRIC_NAMES[column]),
                                 text_of(column == GCC_MEMORY ? UNIT_BYTES : UNIT_SECONDS),
                                 has_arcs ? SHAPE_ARCS_CALLEE_SELF : SHAPE_FLAT);
    Metric *metric = builder_metric_at(builder, id);
    metric->build = BUILD_PASSES;
    metric->omits_rows = true;
    return id;
}

/* Each compile gets a name of its own. `uses` counts the tables that had each name. */
static StringId name_unit(Builder *builder, const GccTable *table, size_t number, IdMap *uses) {
    Buffer name = {0};
    if (table->mixed || !table->unit) {
        buffer_printf(&name, "%s %zu", table->mixed ? "mixed units" : "unit", number);
    } else if (table->is_scan) {
        return table->unit;
    } else {
        uint32_t before = id_map_get(uses, table->unit);
        uint32_t use = before == NO_ID ? 1 : before + 1;
        id_map_set(uses, table->unit, use);
        buffer_add(&name, profile_text(builder_profile(builder), table->unit));
        if (use > 1)
            buffer_printf(&name, " (%u)", use);
    }
    StringId id = builder_string(builder, buffer_text(&name));
    buffer_free(&name);
    return id;
}

static void warn_of_overload(Builder *builder, const GccReport *report) {
    enum { WALL_PER_CPU = 2, LEAST_SECONDS_WAITED = 3 };
    double wall = 0;
    double cpu = 0;
    ARRAY_EACH (row, report->rows) {
        if (row->kind != GCC_TOTAL || row->figures[GCC_USR] == ABSENT)
            continue;
        wall += (double)row->figures[GCC_WALL] / NANOSECONDS;
        cpu += ((double)row->figures[GCC_USR] + (double)row->figures[GCC_SYS]) / NANOSECONDS;
    }
    if (wall > WALL_PER_CPU * cpu && wall - cpu >= LEAST_SECONDS_WAITED)
        builder_warn(builder,
                     "The machine was overloaded: the compiles took %.0f s of wall time for %.*f s "
                     "of CPU. Go by usr, and build with fewer jobs or more memory.",
                     wall, cpu < 10, cpu);
}

void gcc_store(Builder *builder, const GccReport *report) {
    MetricId metrics[GCC_COLUMNS];
    for (GccColumn column = 0; column < GCC_COLUMNS; column++)
        metrics[column] = add_metric(builder, report, column);
    IdMap uses = {0};
    for (size_t i = 0; i < report->tables.count; i++) {
        const GccTable *table = &report->tables.items[i];
        size_t end = i + 1 < report->tables.count ? table[1].first_row : report->rows.count;
        if (end == table->first_row)
            continue;
        Unit unit = {builder, &report->rows.items[table->first_row], end - table->first_row,
                     name_unit(builder, table, i + 1, &uses), table->mixed};
        for (GccColumn column = 0; column < GCC_COLUMNS; column++)
            if (metrics[column] != NO_ID)
                store_column(&unit, column, metrics[column]);
    }
    id_map_free(&uses);
    warn_of_overload(builder, report);
}
