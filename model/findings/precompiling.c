/* The headers that most units parse alike, and so could share. */
#include "model/findings/finder.h"

#include "model/costs/unit_graph.h"

enum { FROM_UNITS = 4, FROM_PERCENT = 10, LEAST_UNIT_COST = NANOSECONDS / 30 };
/* The project's own headers change more often, so they must be slow and in nearly every unit. */
enum { SYSTEM_SHARE_PERCENT = 50, OWN_SHARE_PERCENT = 80, LEAST_OWN_COST = NANOSECONDS / 50 };

typedef struct {
    int64_t cost, cost_below; /* the second with the headers that it was the first to include */
    int64_t most;             /* in one unit */
    size_t units;
    const GraphFile *file;
    const char *spelled; /* where the project's own code includes it */
    bool is_shared;
} Use;

/* A unit can load only one precompiled header, and gains nothing if its headers are quick. */
static bool could_gain(const CompiledUnit *unit) {
    int64_t cost = 0;
    for (uint32_t i = 1; i < unit->read_count; i++) {
        if (unit->reads[i].is_precompiled)
            return false;
        cost += read_cost(&unit->reads[i]);
    }
    return unit->task && cost >= LEAST_UNIT_COST;
}

static void count_unit(UnitGraph *loaded, const CompiledUnit *unit, Use *uses) {
    const IncludeGraph *graph = loaded->graph;
    int64_t *below = NEW(int64_t, unit->read_count);
    unit_graph_load(loaded, unit);
    for (uint32_t i = unit->read_count; i-- > 1;) {
        const FileRead *read = &unit->reads[i];
        Use *use = &uses[graph->files.items[read->file].path];
        below[i] += read_cost(read);
        below[loaded->edges.items[i - 1].from] += below[i];
        use->cost += read_cost(read);
        use->most = MAX(use->most, read_cost(read));
        use->file = &graph->files.items[read->file];
        use->units++;
        if (read->via != NO_ID && include_is_own(graph, &graph->includes.items[read->via])) {
            use->cost_below += below[i];
            use->spelled =
                include_graph_text(graph, graph->includes.items[read->via].spelled).start;
        }
    }
    free(below);
}

/* If one unit bears most of a header's cost, the others must have it precompiled already. */
static bool is_worth_sharing(const Use *use, size_t units) {
    const GraphFile *file = use->file;
    if (use->units < FROM_UNITS || (use->most >= LEAST_OWN_COST && use->most > use->cost / 4 * 3))
        return false;
    size_t share = file->is_system ? SYSTEM_SHARE_PERCENT : OWN_SHARE_PERCENT;
    return 100 * use->units >= share * units && !file->is_source &&
           (file->is_system || use->cost / (int64_t)use->units >= LEAST_OWN_COST);
}

static int compare_uses(const void *left, const void *right) {
    const Use *a = left;
    const Use *b = right;
    return a->cost_below != b->cost_below ? COMPARE(b->cost_below, a->cost_below)
                                          : strcmp(a->spelled, b->spelled);
}

/* Names the shared headers, except those with a negligible cost. */
static void name_headers(Use *uses, size_t count, int64_t whole, Finding *finding) {
    enum { NAMED_FROM_PERCENT = 1 };
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (uses[i].is_shared && uses[i].spelled &&
            uses[i].cost_below >= whole / 100 * NAMED_FROM_PERCENT)
            uses[kept++] = uses[i];
    qsort(uses, kept, sizeof *uses, compare_uses);
    finding->headers.count = kept;
    for (size_t i = 0; i < MIN(kept, (size_t)MOST_HEADERS_NAMED); i++)
        finding->headers.names[i] = uses[i].spelled;
}

void find_headers_to_precompile(Findings *findings, const Analysis *analysis) {
    const IncludeGraph *graph = &analysis->profile->includes;
    /* By path, since recordings that are added together each have their own files. */
    size_t count = graph->strings.texts.count;
    Use *uses = NEW(Use, count);
    UnitGraph loaded = unit_graph_create(graph);
    Finding finding = {.kind = FINDING_PCH};
    ARRAY_EACH (unit, graph->units) {
        if (!could_gain(unit))
            continue;
        count_unit(&loaded, unit, uses);
        finding.count++;
    }
    int64_t whole = 0;
    int64_t once = 0;
    for (Use *use = uses; use < uses + count; use++) {
        use->is_shared = is_worth_sharing(use, finding.count);
        whole += use->is_shared ? use->cost : 0;
        once += use->is_shared ? use->cost / (int64_t)use->units : 0;
    }
    name_headers(uses, count, whole, &finding);
    finding.amount = (double)whole / NANOSECONDS;
    finding.saving = figure_doubt(figure_of(analysis->metric, whole - once), AT_MOST);
    if (finding.headers.count && finding.saving.percent >= FROM_PERCENT &&
        finding.saving.value >= LEAST_SAVING_SECONDS)
        ARRAY_PUSH(findings->items, finding);
    unit_graph_free(&loaded);
    free(uses);
}
