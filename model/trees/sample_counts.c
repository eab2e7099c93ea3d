#include "model/trees/sample_counts.h"

#include <math.h>

typedef struct {
    Node *cost, *count; /* the second may be NULL */
} Pair;

typedef struct {
    Tree *costs, *counts;
    Analysis *counter;
} Join;

static bool is_in_samples(const Profile *profile, const Metric *metric) {
    return text_is(profile_text(profile, metric->unit), "samples");
}

Analysis *sample_counts_analyse(const Analysis *analysis) {
    const Profile *profile = analysis->profile;
    const Metric *counted = analysis->metric;
    Query query = analysis->query;
    query.weighs_by_count = counted->counts.count > 0;
    /* Some formats have a metric that counts the samples of the others. */
    if (!query.weighs_by_count && !is_in_samples(profile, counted)) {
        MetricId id = profile_find_metric(profile, text_of("samples"));
        if (id == NO_ID || profile->metrics.items[id].magnitude != counted->sample_count)
            return NULL;
        counted = &profile->metrics.items[id];
    }
    return analysis_create(analysis->runs, analysis->run,
                           (MetricId)(counted - profile->metrics.items), &query, NULL, NULL,
                           &(Error){0});
}

/* The counts were analysed as if they were costs in the metric's stored unit, so they are scaled
 * back. */
static Figure as_count(const Join *join, Figure figure) {
    const Analysis *counter = join->counter;
    double scale = counter->query.weighs_by_count ? (double)counter->metric->per_unit : 1;
    return (Figure){round(figure.value * scale), 0, figure.certainty};
}

static void add_pair(Tree *tree, Node *parent, Pair pair) {
    const Join *join = tree->state;
    Node *node = tree_add_copy(tree, parent, pair.cost);
    node->state = ARENA_NEW(&tree->arena, Pair, 1);
    *(Pair *)node->state = pair;
    Figure figures[MOST_NAMED_FIGURES] = {0};
    for (size_t i = 0; i < node->figure_count; i++)
        figures[i] = node->figures[i].figure;
    /* Without stacks, totals and arcs are printed costs, which were never counted. */
    bool has_stacks = pair.count && analysis_has_stacks(join->counter);
    if (has_stacks ||
        (pair.count && (!join->counter->query.weighs_by_count || !join->costs->caveat)))
        figures[tree->figure_count - 2] = as_count(join, pair.count->costs.self);
    if (has_stacks)
        figures[tree->figure_count - 1] = as_count(join, pair.count->costs.total);
    tree_add_figures(tree, node, figures);
}

static void load_children(Tree *tree, Node *node) {
    const Join *join = tree->state;
    const Pair *above = node->state;
    Nodes counts = above->count ? tree_children(join->counts, above->count, UNSORTED) : (Nodes){0};
    IdMap index_of_key = {0};
    for (uint32_t i = 0; i < counts.count; i++)
        id_map_set(&index_of_key, node_key(counts.items[i]), i);
    Nodes costs = tree_children(join->costs, above->cost, UNSORTED);
    for (size_t i = 0; i < costs.count; i++) {
        uint32_t index = id_map_get(&index_of_key, node_key(costs.items[i]));
        add_pair(tree, node,
                 (Pair){costs.items[i], index < counts.count ? counts.items[index] : NULL});
    }
    tree->deep_effort = join->costs->deep_effort;
    id_map_free(&index_of_key);
}

static Match match(Tree *tree, Node *node) {
    return tree_match(((const Join *)tree->state)->costs, ((const Pair *)node->state)->cost);
}

static void release(Tree *tree) {
    const Join *join = tree->state;
    tree_free(join->costs);
    tree_free(join->counts);
    analysis_free(join->counter);
}

Tree *sample_counts_join(Tree *costs, Tree *counts, Analysis *counter) {
    static const TreeKind KIND = {load_children, match, release};
    Tree *tree = tree_create(&KIND, sizeof(Join));
    *(Join *)tree->state = (Join){costs, counts, counter};
    tree_describe_like(tree, costs);
    FigureName *names = ARENA_NEW(&tree->arena, FigureName, costs->figure_count + 2U);
    for (size_t i = 0; i < costs->figure_count; i++)
        names[i] = costs->figure_names[i];
    names[tree->figure_count++] = (FigureName){.name = FIGURE_SAMPLES, .unit = "samples"};
    names[tree->figure_count++] = (FigureName){.name = FIGURE_TOTAL_SAMPLES, .unit = "samples"};
    tree->figure_names = names;
    if (!counter && !tree->caveat)
        tree->caveat = "The profile does not say how many samples each row has.";
    tree->root.state = ARENA_NEW(&tree->arena, Pair, 1);
    *(Pair *)tree->root.state = (Pair){&costs->root, counts ? &counts->root : NULL};
    return tree;
}
