/* Holds the saving of each line against a search of the graph with that line cut. */
#include "model/costs/unit_graph.h"
#include "tests/support/testing.h"

enum { MOST_FILES = 14, MOST_REPEATS = 16, ROUNDS = 3000 };

static unsigned below(unsigned *seed, unsigned limit) {
    return (unsigned)((uint64_t)rand_r(seed) * limit / ((uint64_t)RAND_MAX + 1));
}

static IncludeId add_include(IncludeGraph *graph, FileId from, FileId to) {
    ARRAY_PUSH(graph->includes, (Include){from, to, .line = 1});
    return (IncludeId)graph->includes.count - 1;
}

/* Each file costs a bit of its own, so a sum tells which files are in it. */
static IncludeGraph random_graph(unsigned *seed) {
    IncludeGraph graph = {0};
    FileRead reads[MOST_FILES];
    IncludeId repeats[MOST_REPEATS];
    CompiledUnit unit = {reads, repeats, 1 + below(seed, MOST_FILES),
                         .repeat_count = below(seed, MOST_REPEATS)};
    for (FileId file = 0; file < unit.read_count; file++) {
        ARRAY_PUSH(graph.files, (GraphFile){0});
        bool is_forced = !file || !below(seed, 10);
        reads[file] =
            (FileRead){file, is_forced ? NO_ID : add_include(&graph, below(seed, file), file),
                       .parsing = 1U << file};
    }
    for (uint32_t i = 0; i < unit.repeat_count; i++) {
        repeats[i] =
            add_include(&graph, below(seed, unit.read_count), below(seed, unit.read_count));
        if (!below(seed, 6))
            ARRAY_PUSH(graph.inactive, repeats[i]);
    }
    include_graph_add_unit(&graph, unit);
    return graph;
}

static unsigned lost_without(const UnitGraph *loaded, const UnitEdge *cut) {
    unsigned reached = 1;
    for (size_t round = 0; round < MOST_FILES; round++)
        ARRAY_EACH (edge, loaded->edges)
            reached |= edge != cut && reached >> edge->from & 1 ? 1U << edge->to : 0;
    return ~reached & ((1U << loaded->files.count) - 1);
}

TEST(a_line_takes_with_it_what_nothing_else_reaches) {
    unsigned seed = 1;
    size_t savings = 0;
    for (int round = 0; round < ROUNDS; round++) {
        IncludeGraph graph = random_graph(&seed);
        const CompiledUnit *unit = graph.units.items;
        UnitGraph loaded = unit_graph_create(&graph);
        unit_graph_load(&loaded, unit);
        unit_graph_weigh(&loaded, unit);
        assert_int_equal(loaded.edges.count,
                         unit->read_count - 1 + unit->repeat_count - graph.inactive.count);
        ARRAY_EACH (edge, loaded.edges) {
            bool saves = unit_graph_depends_on(&loaded, edge);
            assert_int_equal(saves ? loaded.files.items[edge->to].parsing / 1000 : 0,
                             lost_without(&loaded, edge));
            savings += saves;
        }
        unit_graph_free(&loaded);
        include_graph_free(&graph);
    }
    assert_true(savings > ROUNDS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_takes_with_it_what_nothing_else_reaches)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
