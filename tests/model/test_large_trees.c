/* Trees with enough rows to take the ways that only large ones take. */
#include "model/study/study.h"
#include "tests/support/profiles.h"

enum { FILES = 5, LINES = 7, FUNCTIONS = 1500 };

static void add_frame(Buffer *text, int function, const char *after) {
    buffer_printf(text, "space%d::Class%d::method%d (file%d.c:%d)%s", function % 2, function % 31,
                  function, function % FILES, 1 + function % LINES, after);
}

static Study *study_of_many_functions(void) {
    Buffer text = {0};
    for (int function = 0; function < FUNCTIONS; function++) {
        add_frame(&text, function % 3, ";");
        add_frame(&text, function / 2, ";");
        add_frame(&text, function, " ");
        buffer_printf(&text, "%d\n", 1 + function % 11);
    }
    Study *study =
        study_create((Profile *[]){profile_from_text("folded", buffer_string(&text))}, 0, 1);
    assert_true(study_apply(study, &(Query){0}, NULL, &(Error){0}));
    buffer_free(&text);
    return study;
}

static void describe_file(Tree *tree, size_t file, Buffer *out) {
    buffer_clear(out);
    Nodes lines =
        tree_children(tree, tree_children(tree, &tree->root, UNSORTED).items[file], UNSORTED);
    assert_int_equal(lines.count, LINES);
    for (size_t i = 0; i < lines.count; i++) {
        Nodes functions = tree_children(tree, lines.items[i], UNSORTED);
        for (size_t j = 0; j <= functions.count; j++) {
            const Node *node = j ? functions.items[j - 1] : lines.items[i];
            buffer_printf(out, "%s %g %g\n", node->label->name, node->costs.self.value,
                          node->costs.total.value);
        }
    }
}

TEST(a_file_has_the_same_lines_whether_or_not_it_is_opened_first) {
    Study *study = study_of_many_functions();
    Buffer first = {0};
    Buffer second = {0};
    for (size_t file = 0; file < FILES; file++) {
        Tree *tree = study_tree(study, (TreeRequest){.shape = TREE_LOCATIONS});
        Tree *other = study_tree(study, (TreeRequest){.shape = TREE_LOCATIONS});
        describe_file(tree, file, &first);
        describe_file(other, (file + 1) % FILES, &second);
        describe_file(other, file, &second);
        assert_string_equal(buffer_string(&first), buffer_string(&second));
        tree_free(tree);
        tree_free(other);
    }
    buffer_free(&first);
    buffer_free(&second);
    study_free(study);
}

TEST(names_with_long_common_starts_are_sorted) {
    Study *study = study_of_many_functions();
    Tree *tree = study_tree(study, (TreeRequest){.shape = TREE_FLAT});
    Nodes rows = tree_children(tree, &tree->root, (Order){SORT_NAME, false});
    assert_int_equal(rows.count, FUNCTIONS);
    for (size_t i = 1; i < rows.count; i++)
        assert_true(strcmp(rows.items[i - 1]->label->name, rows.items[i]->label->name) < 0);
    tree_free(tree);
    study_free(study);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_has_the_same_lines_whether_or_not_it_is_opened_first),
        cmocka_unit_test(names_with_long_common_starts_are_sorted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
