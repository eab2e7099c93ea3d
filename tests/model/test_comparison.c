#include "model/study/study.h"
#include "tests/support/report.h"
#include "tests/support/screen.h"
#include "tests/support/toy_stacks.h"

static size_t assert_no_change(Study *study, TreeRequest request) {
    Tree *tree = study_tree(study, request);
    NodeList pending = {0};
    size_t seen = 0;
    ARRAY_PUSH(pending, &tree->root);
    while (pending.count) {
        Nodes children = tree_children(tree, pending.items[--pending.count], UNSORTED);
        for (size_t i = 0; i < children.count; i++, seen++) {
            const Change *change = children.items[i]->change;
            assert_int_equal(change->presence, IN_BOTH);
            assert_int_equal(change->total.figure.certainty, EXACT);
            assert_true(change->self.figure.value == 0 && change->total.figure.value == 0);
            assert_true(change->self.figure.percent == 0 && !change->total.noise_in_amount);
            ARRAY_PUSH(pending, children.items[i]);
        }
    }
    ARRAY_FREE(pending);
    tree_free(tree);
    return seen;
}

TEST(a_profile_against_itself_shows_no_change_in_any_view) {
    static const Group GROUPS[] = {GROUP_FUNCTION, GROUP_LINE, GROUP_FILE, GROUP_MODULE};
    for (uint64_t seed = 0; seed < 40; seed++) {
        Toy toy = toy_create(&(Random){seed, 0});
        Toy reversed;
        for (size_t i = 0; i < TOY_SAMPLES; i++)
            reversed.samples[i] = toy.samples[TOY_SAMPLES - 1 - i];
        Study *study = study_create(
            (Profile *[]){toy_profile(&toy), toy_profile(&reversed), toy_profile(&toy)},
            1 + seed % 2, 3);
        Query query = {.group = GROUPS[seed % 4], .fold_recursion = seed % 3 == 0};
        assert_true(study_apply(study, &query, NULL, &(Error){0}));
        const Label *function = study_find_row(study, GROUP_FUNCTION, (Subject){"f1", 0});
        Subject row = {NULL, study_related_row(study, function, query.group)->key};
        for (TreeShape shape = TREE_FLAT; shape <= TREE_CALLEES; shape++)
            assert_true(assert_no_change(study, (TreeRequest){shape, row}) > 0);
        assert_true(assert_no_change(study, (TreeRequest){TREE_LINES, {NULL, function->key}}) > 0);
        study_free(study);
    }
}

TEST(so_does_a_build_or_a_call_graph) {
    const char *cases[][3] = {{"build", "build", "unit"},
                              {"build", "build", "header"},
                              {"build", "build", "template"},
                              {"build", "build", "phase"},
                              {"build/.ninja_log", "timeline", "function"},
                              {"gprof/gnu.txt", "tree", "function"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *json = json_report(WORDS("--base", cases[i][0], cases[i][0], "--view",
                                             cases[i][1], "--group", cases[i][2]));
        assert_contains(json, "\"delta_total\": 0,");
        assert_lacks(json, "\"status\": \"");
        for (const char *at = json; (at = strstr(at, "\"delta_"));) {
            at = strchr(at, ' ');
            assert_true(strncmp(at, " 0,", 3) == 0 || strncmp(at, " null", 5) == 0);
        }
    }
}

static const char *compare(const char *before, const char *after, const char *option) {
    return json_report(WORDS("--format", "folded", "--base",
                             scratch_file("before", text_of(before)),
                             scratch_file("after", text_of(after)), option));
}

TEST(functions_match_across_rebuilds) {
    const char *pairs[][2] = {
        {"grind(/b1/src/mill.nqp:10)", "grind(/b2/src/mill.nqp:14)"},
        {"grind.isra.0", "grind.constprop.3"},
        {"grind.llvm.123456", "grind"},
        {"grind(int) [clone .cold]", "grind(int)"},
        {"mill::grind::h0123456789abcdef", "mill::grind::hfedcba9876543210"},
        {"_ZN4mill5grind17h0123456789abcdefE", "_ZN4mill5grind17hfedcba9876543210E"},
        {"f()::{lambda(int)#1}::operator()", "f()::{lambda(int)#2}::operator()"},
        {"main::$_0::operator()", "main::$_3::operator()"},
        {"Mill$$Lambda$14/0x0000000800c03000.run", "Mill$$Lambda$15/0x0000000800d04a00.run"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        char texts[2][200];
        snprintf(texts[0], sizeof *texts, "%s 5\n", pairs[i][0]);
        snprintf(texts[1], sizeof *texts, "%s 8\n", pairs[i][1]);
        const char *json = compare(texts[0], texts[1], NULL);
        assert_int_equal(json_row_count(json), 1);
        assert_contains(json, "\"delta_self\": 3,");
    }
}

TEST(different_functions_stay_apart) {
    const char *json = compare("f.isra.0 5\nf.cold 1\nsha1 2\n0x10 1\n",
                               "f.cold 2\nf.isra.1 9\nsha256 2\n0x20 1\n", NULL);
    assert_int_equal(json_row_count(json), 6);
    assert_near(json_field(json, "f.isra.1", "delta_self"), 4, 0);
    assert_near(json_field(json, "f.cold", "delta_self"), 1, 0);
    assert_near(json_field(json, "sha1", "delta_self"), -2, 0);
    assert_contains(json, "\"gone\"");
    assert_contains(json, "\"new\"");
}

TEST(lines_move_with_their_function) {
    const char *json =
        compare("f (a.c:10) 1\nf (a.c:12) 5\n", "f (a.c:12) 1\nf (a.c:14) 7\n", "--group=line");
    assert_int_equal(json_row_count(json), 2);
    assert_near(json_field(json, "a.c:14", "delta_self"), 2, 0);
    assert_near(json_field(json, "a.c:12", "delta_self"), 0, 0);
}

static const char *perf_report(const char *name, const char *samples, const char *rows) {
    char text[512];
    snprintf(text, sizeof text,
             "# Samples: %s of event 'cycles'\n# Event count (approx.): 1000000\n"
             "# Overhead  Shared Object  Symbol\n%s",
             samples, rows);
    return scratch_file(name, text_of(text));
}

TEST(a_row_missing_from_a_truncated_report_is_unknown) {
    const char *json = json_report(WORDS(
        "--base", perf_report("a", "1000", " 50.00%  [JIT] tid 1  [.] f\n"),
        perf_report("b", "1000", " 60.00%  [JIT] tid 2  [.] f\n 40.00%  [JIT] tid 2  [.] g\n")));
    assert_near(json_field(json, "f", "delta_self"), 100000, 0);
    assert_true(isnan(json_field(json, "g", "base_self")) &&
                isnan(json_field(json, "g", "delta_self")));
}

TEST(sampling_error_is_noise) {
    const char *rows[] = {" 50.00%  m  [.] f\n 50.00%  m  [.] g\n",
                          " 55.00%  m  [.] f\n 45.00%  m  [.] g\n"};
    const char *json = json_report(
        WORDS("--base", perf_report("a", "100", rows[0]), perf_report("b", "100", rows[1])));
    assert_near(json_field(json, "f", "self_noise"), 1, 0);
    json = json_report(
        WORDS("--base", perf_report("a", "10K", rows[0]), perf_report("b", "10K", rows[1])));
    assert_near(json_field(json, "f", "self_noise"), 0, 0);
}

TEST(runs_are_averaged_and_their_spread_is_noise) {
    const char *json = json_report(WORDS("--base", scratch_file("a1", text_of("m;f 10\nm;g 10\n")),
                                         "--base", scratch_file("a2", text_of("m;f 20\nm;g 12\n")),
                                         scratch_file("b1", text_of("m;f 21\nm;g 17\n")),
                                         scratch_file("b2", text_of("m;f 21\nm;g 17\n"))));
    assert_near(json_field(json, "f", "base_self"), 15, 0);
    assert_near(json_field(json, "f", "self_noise"), 1, 0);
    assert_near(json_field(json, "g", "delta_self"), 6, 0);
    assert_near(json_field(json, "g", "self_noise"), 0, 0);
}

TEST(different_units_compare_by_share_only) {
    const char *counts = "../../docs/examples/toy.folded";
    assert_fails(WORDS("--base", EXAMPLE, counts), 1,
                 "cannot compare seconds with samples; --shares");
    const char *json = json_report(WORDS("--base", EXAMPLE, counts, "--shares"));
    assert_true(isnan(json_field(json, "same_name", "delta_self")));
    assert_near(json_field(json, "same_name", "delta_self_pct"),
                json_field(json, "same_name", "self_pct") - 41.41, 1e-6);
}

TEST(the_gate_names_the_rows_responsible) {
    const char *before = scratch_file("before", text_of("m;f 100\nm;g 100\n"));
    const char *after = scratch_file("after", text_of("m;f 130\nm;g 90\n"));
    const char *cases[][3] = {{"10", ".", "0"},
                              {"9.9", ".", "3"},
                              {"10", "^f$", "3"},
                              {"0", "^g$", "0"},
                              {"10", "typo", "1"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Process process = process_run(
            WORDS("--base", before, after, "--fail-above", cases[i][0], "--filter", cases[i][1]));
        assert_int_equal(process.status, cases[i][2][0] - '0');
        assert_int_equal(strstr(buffer_string(&process.err), "+30%  f\n") != NULL,
                         process.status == 3);
        assert_lacks(buffer_string(&process.err), "  g\n");
        process_free(&process);
    }
    assert_fails(WORDS("--fail-above", "5", after), 2, "needs --base");
}

TEST(screens) {
    Screen *screen = screen_open(
        WORDS("--base", scratch_file("old", text_of("m;f (a.c:1) 100\nm;g 50\nm;lost 5\n")),
              scratch_file("new", text_of("m;f (a.c:1) 40\nm;g 60\nm;found 9\n"))));
    assert_golden("compare", screen_text(screen));
    assert_contains(screen_press(screen, "a"), "-60");
    assert_golden("compare-shares", screen_press(screen, "Esc % 2"));
    assert_contains(screen_press(screen, "% 4"), "▼f  -60");
    screen_close(screen);
}

TEST(a_name_pairs_with_and_without_its_parameters) {
    const char *bare =
        scratch_file("bare", text_of("main;mix 4\nmain;pour<int> 2\nmain;stir(int) 1\n"));
    const char *full = scratch_file(
        "full", text_of("main;mix(int) 5\nmain;void pour<int>(int) 3\nmain;stir(long) 1\n"));
    const char *json = json_report(WORDS("--base", bare, full));
    assert_near(json_field(json, "mix(int)", "base_self"), 4, 0);
    assert_near(json_field(json, "void pour<int>(int)", "base_self"), 2, 0);
    assert_near(json_field(json, "stir(long)", "base_self"), 0, 0);
    const char *spellings[] = {"mix", "mix(int)"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        json = json_report(WORDS("--base", bare, full, "--callers", spellings[i]));
        assert_near(json_field(json, "main", "base_total"), 4, 0);
        assert_near(json_field(json, "main", "total"), 5, 0);
    }
}

TEST(runs_that_name_the_same_code_keep_their_own_costs) {
    const char *first = scratch_file("first", text_of("main;mix 4\nmain;pour 2\n"));
    const char *second = scratch_file("second", text_of("main;mix 8\nmain;pour 0\n"));
    const char *third = scratch_file("third", text_of("main;pour 7\nmain;mix 1\n"));
    const char *json =
        json_report(WORDS("--base", first, "--base", second, first, third, "--filter=mix"));
    assert_int_equal(json_row_count(json), 1);
    assert_near(json_field(json, "mix", "base_self"), 6, 0);
    assert_near(json_field(json, "mix", "self"), 2.5, 0);
}

TEST(overloads_that_one_side_adds_up_get_a_warning) {
    const char *bare = scratch_file("added", text_of("main;mix 4\n"));
    const char *full = scratch_file("apart", text_of("main;mix(int) 1\nmain;mix(long) 3\n"));
    assert_contains(json_report(WORDS("--base", bare, full)), "overloads such as mix do not pair");
    assert_contains(json_report(WORDS("--base", full, bare)), "overloads such as mix do not pair");
    const char *json = json_report(WORDS("--base", bare, full, "--group-by", "^([^(]+)"));
    assert_contains(json, "\"warnings\": [],");
    assert_near(json_field(json, "mix", "self"), 4, 0);
    assert_near(json_field(json, "mix", "base_self"), 4, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_profile_against_itself_shows_no_change_in_any_view),
        cmocka_unit_test(so_does_a_build_or_a_call_graph),
        cmocka_unit_test(functions_match_across_rebuilds),
        cmocka_unit_test(different_functions_stay_apart),
        cmocka_unit_test(lines_move_with_their_function),
        cmocka_unit_test(a_row_missing_from_a_truncated_report_is_unknown),
        cmocka_unit_test(sampling_error_is_noise),
        cmocka_unit_test(runs_are_averaged_and_their_spread_is_noise),
        cmocka_unit_test(different_units_compare_by_share_only),
        cmocka_unit_test(the_gate_names_the_rows_responsible),
        cmocka_unit_test(screens),
        cmocka_unit_test(a_name_pairs_with_and_without_its_parameters),
        cmocka_unit_test(runs_that_name_the_same_code_keep_their_own_costs),
        cmocka_unit_test(overloads_that_one_side_adds_up_get_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
