/* Searches and expansions of trees that have far more paths than their profiles have lines. */
#include "model/study/study.h"
#include "model/trees/opening.h"
#include "tests/support/profiles.h"

enum { MEMBERS = 30, DEPTH = 3000 };

/* main calls f0, and f0 to f29 all call each other. */
static Profile *dense_cycle(void) {
    Buffer text = {0};
    buffer_add_string(&text, "events: Ir\nfn=main\n1 1\ncfn=f0\ncalls=1 1\n1 300\n");
    for (int caller = 0; caller < MEMBERS; caller++) {
        buffer_printf(&text, "fn=f%d\n1 10\n", caller);
        for (int callee = 0; callee < MEMBERS; callee++)
            if (callee != caller)
                buffer_printf(&text, "cfn=f%d\ncalls=1 1\n1 10\n", callee);
    }
    Profile *profile = profile_from_text("callgrind", buffer_string(&text));
    buffer_free(&text);
    return profile;
}

/* main calls walk, which recurs, and has a cost of 1 at each level. */
static Profile *deep_recursion(void) {
    Error error = {0};
    Builder *builder = builder_create(&error);
    MetricId metric = builder_metric(builder, text_of("samples"), text_of("samples"), SHAPE_STACKS);
    StackId stack = ROOT_STACK;
    for (int depth = 0; depth <= DEPTH; depth++) {
        Function function = {.name = builder_string(builder, text_of(depth ? "walk" : "main"))};
        stack = builder_stack(builder, stack,
                              builder_entry(builder, builder_function(builder, &function)));
        builder_add_cost(builder, builder_sample(builder, stack, 0), metric, depth > 0);
    }
    return builder_finish(builder);
}

static Outline inverted_under(Study *study, const char *filter) {
    assert_true(study_apply(study, &(Query){0}, filter, &(Error){0}));
    Outline outline = {.options.filtered = filter != NULL};
    outline_set_tree(&outline, study_tree(study, (TreeRequest){.shape = TREE_INVERTED}));
    return outline;
}

TEST(a_search_through_a_dense_cycle_tries_no_dead_ends) {
    Study *study = study_create((Profile *[]){dense_cycle()}, 0, 1);
    Outline outline = inverted_under(study, "main");
    for (int backward = 0; backward < 2; backward++) {
        Node *node = &outline.tree->root;
        for (int i = 0; i < 20; i++) {
            const Node *last = node;
            assert_int_equal(outline_next_match(&outline, &node, backward), SEARCH_FOUND);
            assert_string_equal(node->label->name, "main");
            assert_ptr_not_equal(node, last);
            assert_true(!node->parent->depth || node->costs.self.value <= 10);
        }
    }
    assert_in_range(outline.tree->node_count, 1, 100 * MEMBERS * MEMBERS);
    outline_free(&outline);
    study_free(study);
}

static void cancel(void *progress) {
    ((Progress *)progress)->cancelled = true;
}

TEST(searches_and_expansions_can_be_stopped) {
    Study *study = study_create((Profile *[]){deep_recursion()}, 0, 1);
    Outline outline = inverted_under(study, "walk");
    Progress progress = {.on_step = cancel, .watcher = &progress};
    outline.options.progress = &progress;
    Node *node = &outline.tree->root;
    assert_int_equal(outline_next_match(&outline, &node, true), SEARCH_ABANDONED);
    assert_false(outline_open_all(&outline, &outline.tree->root, SIZE_MAX));
    assert_in_range(outline_open_hot_path(&outline, &outline.tree->root)->depth, 0, 1);
    assert_in_range(outline.tree->node_count, 1, 9);
    outline_free(&outline);
    study_free(study);
}

TEST(a_deep_recursion_is_inverted_exactly_and_still_leads_to_its_matches) {
    Study *study = study_create((Profile *[]){deep_recursion()}, 0, 1);
    Outline outline = inverted_under(study, NULL);
    assert_true(outline_open_all(&outline, &outline.tree->root, SIZE_MAX));
    assert_true(study_apply(study, &(Query){0}, "main", &(Error){0}));
    outline_refresh(&outline, (OutlineOptions){.filtered = true});
    assert_int_equal(outline.rows.count, 2 * DEPTH);
    ARRAY_EACH (row, outline.rows) {
        bool is_main = strcmp((*row)->label->name, "main") == 0;
        assert_near((*row)->costs.self.value, is_main ? 1 : DEPTH + 1 - (*row)->depth, 0);
    }
    outline_free(&outline);
    study_free(study);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_through_a_dense_cycle_tries_no_dead_ends),
        cmocka_unit_test(searches_and_expansions_can_be_stopped),
        cmocka_unit_test(a_deep_recursion_is_inverted_exactly_and_still_leads_to_its_matches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
