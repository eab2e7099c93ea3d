/* Holds the model against a naive aggregator that works on lists of names. */
#include "model/study/study.h"
#include "tests/support/testing.h"
#include "tests/support/toy_stacks.h"

#include <stdio.h>

enum { SEEDS = 150 };

typedef struct {
    char names[TOY_DEPTH][16];
    size_t depth;
    double cost;
} Named;

typedef struct {
    Study *study;
    Query query;
    Named stacks[TOY_SAMPLES];
    double kept, frameless;
} Case;

static void apply_naively(ToySample *sample, StepKind kind, uint32_t function) {
    size_t kept = 0;
    bool found = false;
    for (size_t i = 0; i < sample->depth; i++) {
        found |= sample->frames[i].function == function;
        if (kind != STEP_HIDE || sample->frames[i].function != function)
            sample->frames[kept++] = sample->frames[i];
    }
    sample->depth = kept;
    if (kind != STEP_HIDE && found != (kind == STEP_FOCUS))
        *sample = (ToySample){0};
}

static Named name_frames(const ToySample *sample, const Query *query) {
    Named named = {.cost = (double)sample->cost};
    for (size_t i = 0; i < sample->depth; i++) {
        char *name = named.names[named.depth];
        uint32_t function = sample->frames[i].function;
        if (query->group == GROUP_LINE)
            snprintf(name, sizeof *named.names, "s%u.c:%u", function % 10,
                     sample->frames[i].line % 10);
        else
            snprintf(name, sizeof *named.names, query->group == GROUP_MODULE ? "m%u" : "f%u",
                     query->group == GROUP_MODULE ? function % 3 : function);
        bool folds = query->fold_recursion || query->group != GROUP_FUNCTION;
        named.depth += !(folds && named.depth && strcmp(name, named.names[named.depth - 1]) == 0);
    }
    return named;
}

/* Sometimes adds a step that keeps a range of time, or one thread. */
static void select_samples(Query *query, Toy *toy, Random *random) {
    static const struct {
        const char *spelled;
        size_t from, to;
    } RANGES[] = {{"3,20", 3, 20}, {",7.5", 0, 8}, {"12,", 12, TOY_SAMPLES}, {"25%-75%", 8, 22}};
    size_t choice = random_below(random, 3 * COUNT_OF(RANGES));
    if (choice < COUNT_OF(RANGES) && !query_time(query)) {
        assert_true(query_keep_time(query, RANGES[choice].spelled, &(Error){0}));
        for (size_t i = 0; i < TOY_SAMPLES; i++)
            if (i < RANGES[choice].from || i >= RANGES[choice].to)
                toy->samples[i] = (ToySample){0};
    } else if (choice == COUNT_OF(RANGES)) {
        assert_true(query_keep_ids(query, GROUP_TASK, "1", &(Error){0}));
        for (size_t i = 0; i < TOY_SAMPLES; i++)
            if (toy->samples[i].thread != 1)
                toy->samples[i] = (ToySample){0};
    }
}

static Case make_case(uint64_t seed) {
    static const char *const PATTERNS[TOY_FUNCTIONS] = {"^f0$", "^f1$", "^f2$",
                                                        "^f3$", "^f4$", "^f5$"};
    static const Group GROUPS[] = {GROUP_FUNCTION, GROUP_FUNCTION, GROUP_LINE, GROUP_MODULE};
    Random random = {seed, 0};
    Toy toy = toy_create(&random);
    Case made = {.study = study_create((Profile *[]){toy_profile(&toy)}, 0, 1)};
    made.query.group = GROUPS[random_below(&random, COUNT_OF(GROUPS))];
    made.query.fold_recursion = random_below(&random, 2);
    select_samples(&made.query, &toy, &random);
    for (size_t steps = random_below(&random, 4); steps > 0; steps--) {
        StepKind kind = STEP_FOCUS + random_below(&random, 3);
        uint32_t function = random_below(&random, TOY_FUNCTIONS);
        query_add_step(&made.query,
                       (Step){kind, GROUP_FUNCTION, PICK_PATTERN, PATTERNS[function], 0});
        for (size_t i = 0; i < TOY_SAMPLES; i++)
            apply_naively(&toy.samples[i], kind, function);
        select_samples(&made.query, &toy, &random);
    }
    for (size_t i = 0; i < TOY_SAMPLES; i++) {
        made.stacks[i] = name_frames(&toy.samples[i], &made.query);
        made.kept += made.stacks[i].cost;
        made.frameless += made.stacks[i].depth ? 0 : made.stacks[i].cost;
    }
    assert_true(study_apply(made.study, &made.query, NULL, &(Error){0}));
    return made;
}

/* The first or last occurrence, or -1. */
static int find(const Named *stack, const char *name, bool last) {
    int found = -1;
    for (int i = 0; i < (int)stack->depth; i++)
        if (strcmp(stack->names[i], name) == 0 && (last || found < 0))
            found = i;
    return found;
}

/* Whether the node's path lies in the stack, going `direction` from just after `start`. */
static bool follows(const Named *stack, int start, int direction, const Node *node) {
    for (; node->depth; node = node->parent) {
        int at = start + direction * (int)node->depth;
        if (at < 0 || at >= (int)stack->depth || strcmp(stack->names[at], node->label->name) != 0)
            return false;
    }
    return true;
}

static double naive_total(const Case *test, TreeRequest request, const Node *node) {
    double total = 0;
    for (const Named *stack = test->stacks; stack < test->stacks + TOY_SAMPLES; stack++) {
        bool upward = request.shape == TREE_CALLERS || request.shape == TREE_INVERTED;
        int start = upward ? (int)stack->depth : -1;
        if (request.subject.name && (start = find(stack, request.subject.name, upward)) < 0)
            continue;
        total += follows(stack, start, upward ? -1 : 1, node) ? stack->cost : 0;
    }
    return total;
}

/* Checks every node, and returns the sum of the top level. */
static double check_tree(const Case *test, TreeRequest request) {
    Tree *tree = study_tree(test->study, request);
    NodeList pending = {0};
    ARRAY_PUSH(pending, &tree->root);
    double top = 0;
    while (pending.count) {
        Node *node = pending.items[--pending.count];
        Nodes children = tree_children(tree, node, UNSORTED);
        double below = 0;
        for (size_t i = 0; i < children.count; i++) {
            Node *child = children.items[i];
            assert_near(child->costs.total.value,
                        child->label->is_placeholder ? test->frameless
                                                     : naive_total(test, request, child),
                        0);
            below += child->costs.total.value;
            ARRAY_PUSH(pending, child);
        }
        assert_true(!node->depth || node->expandable == (children.count > 0));
        if (!node->depth)
            top = below;
        else if (request.shape == TREE_TOP_DOWN || request.shape == TREE_CALLEES)
            assert_near(node->costs.self.value + below, node->costs.total.value, 0);
    }
    ARRAY_FREE(pending);
    tree_free(tree);
    return top;
}

static void check_row(const Case *test, const Node *row) {
    const char *name = row->label->name;
    double self = 0;
    double total = 0;
    double without_caller = 0;
    double without_callee = 0;
    for (const Named *stack = test->stacks; stack < test->stacks + TOY_SAMPLES; stack++) {
        int last = find(stack, name, true);
        if (last < 0)
            continue;
        total += stack->cost;
        self += last + 1 == (int)stack->depth ? stack->cost : 0;
        without_caller += last == 0 ? stack->cost : 0;
        without_callee += find(stack, name, false) + 1 == (int)stack->depth ? stack->cost : 0;
    }
    assert_near(row->costs.self.value, self, 0);
    assert_near(row->costs.total.value, total, 0);
    assert_true(total <= test->kept);
    assert_near(check_tree(test, (TreeRequest){TREE_CALLERS, {name, 0}}) + without_caller, total,
                0);
    assert_near(check_tree(test, (TreeRequest){TREE_CALLEES, {name, 0}}) + without_callee, total,
                0);
}

TEST(rows_callers_and_callees_agree_with_the_reference) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Case test = make_case(seed);
        Tree *flat = study_tree(test.study, (TreeRequest){TREE_FLAT});
        Nodes rows = tree_children(flat, &flat->root, UNSORTED);
        double sum = 0;
        for (size_t i = 0; i < rows.count; i++) {
            sum += rows.items[i]->costs.self.value;
            if (!rows.items[i]->label->is_placeholder)
                check_row(&test, rows.items[i]);
        }
        assert_near(sum, test.kept, 0);
        tree_free(flat);
        study_free(test.study);
    }
}

TEST(whole_trees_agree_with_the_reference) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Case test = make_case(seed);
        assert_near(check_tree(&test, (TreeRequest){TREE_TOP_DOWN}), test.kept, 0);
        assert_near(check_tree(&test, (TreeRequest){TREE_INVERTED}), test.kept, 0);
        study_free(test.study);
    }
}

TEST(hiding_conserves_the_total) {
    static const char *const PATTERNS[] = {"f0", "f[1-3]", "m1", "."};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Case test = make_case(seed);
        query_add_step(&test.query,
                       (Step){STEP_HIDE, GROUP_FUNCTION, PICK_PATTERN, PATTERNS[seed % 4], 0});
        assert_true(study_apply(test.study, &test.query, NULL, &(Error){0}));
        assert_near(study_summary(test.study)->kept.value, test.kept, 0);
        study_free(test.study);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_callers_and_callees_agree_with_the_reference),
        cmocka_unit_test(whole_trees_agree_with_the_reference),
        cmocka_unit_test(hiding_conserves_the_total),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
