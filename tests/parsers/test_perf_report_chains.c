/* The fixtures are reports of one recording of 312 samples. The expected counts come from its
 * stacks, as perf script lists them. */
#include "tests/support/profiles.h"

#define FORMAT "perf-report"
#define HEADING "# Overhead  Command  Shared Object  Symbol\n"
#define SAMPLES(seconds) ((seconds) / 0.001001001)

static const char *const FIXTURES[] = {
    "perf-report/children-graph.txt",   "perf-report/children-callee.txt",
    "perf-report/children-fractal.txt", "perf-report/by-symbol.txt",
    "perf-report/self-graph.txt",       "perf-report/self-fractal.txt",
    "perf-report/self-folded.txt",
};

static bool is_lower_bound(const Profile *profile, const char *caller, const char *callee) {
    const Metric *metric = &profile->metrics.items[0];
    for (size_t id = 0; id < metric->arc_at_least.count; id++) {
        Arc arc = profile->arcs.items[id];
        if (profile_function_of(profile, arc.caller) == stored(profile, NULL, caller).function &&
            &profile->functions.items[arc.callee] == stored(profile, NULL, callee).function)
            return metric->arc_at_least.items[id];
    }
    return false;
}

TEST(every_style_gives_the_recorded_arcs) {
    static const struct {
        const char *caller, *callee;
        double samples;
    } ARCS[] = {{"main", "bake", 143}, {"sift", "grind", 104}, {"bake", "grind", 38},
                {"main", "walk", 79},  {"walk", "walk", 70},   {"ping", "pong", 69}};
    for (size_t i = 0; i < COUNT_OF(FIXTURES); i++) {
        Profile *profile = profile_from_fixture(FORMAT, FIXTURES[i]);
        assert_int_equal(profile->metrics.items[0].shape, SHAPE_ARCS_PARTIAL);
        for (size_t arc = 0; arc < COUNT_OF(ARCS); arc++) {
            const char *caller = ARCS[arc].caller;
            const char *callee = ARCS[arc].callee;
            double samples = SAMPLES(stored_arc(profile, NULL, caller, callee).total);
            double missing = ARCS[arc].samples - samples;
            double allowed = is_lower_bound(profile, caller, callee) ? ARCS[arc].samples / 2 : 0.1;
            if (!(missing > -0.1 && missing < allowed))
                fail_msg("%s: %s to %s has %g samples", FIXTURES[i], caller, callee, samples);
        }
        profile_free(profile);
    }
}

TEST(children_make_arcs_exact_outside_recursion) {
    Profile *profile = profile_from_fixture(FORMAT, "perf-report/children-graph.txt");
    assert_false(is_lower_bound(profile, "sift", "grind"));
    assert_true(is_lower_bound(profile, "walk", "walk"));
    assert_near(SAMPLES(stored_arc(profile, NULL, "bake", "sift").self), 36, 0.1);
    assert_near(stored(profile, NULL, "sift").total_percent, 50.64, 1e-9);
    profile_free(profile);
}

TEST(old_chains_are_relative_and_callee_first) {
    Profile *profile = profile_from_text(FORMAT, HEADING "    80.00%  mill  mill  [.] grind\n"
                                                         "            |\n"
                                                         "            --- grind\n"
                                                         "               |\n"
                                                         "               |--75.00%-- sift\n"
                                                         "               |          main\n"
                                                         "                --25.00%-- [...]\n");
    assert_near(stored_arc(profile, NULL, "sift", "grind").self, 60, 1e-6);
    assert_near(stored_arc(profile, NULL, "main", "sift").total, 60, 1e-6);
    assert_int_equal(profile->arcs.count, 2);
    profile_free(profile);
}

TEST(the_browsers_chains_nest_by_indentation) {
    Profile *profile =
        profile_from_text(FORMAT, "Samples: 10  of event 'cycles', Event count (approx.): 1000\n"
                                  "-  80.00%  mill  mill  [.] grind      ◆\n"
                                  "   - grind                            ▒\n"
                                  "      - 75.00% sift                   ▒\n"
                                  "           main                       ▒\n"
                                  "      + 25.00% bake                   ▒\n"
                                  "+  20.00%  mill  mill  [.] sift       ▒\n");
    assert_near(stored_arc(profile, NULL, "main", "sift").total, 600, 0);
    assert_near(stored_arc(profile, NULL, "bake", "grind").total, 200, 0);
    assert_near(stored(profile, NULL, "sift").self, 200, 0);
    profile_free(profile);
}

static void assert_no_arcs(const char *report, const char *note) {
    Profile *profile = profile_from_text(FORMAT, report);
    assert_int_equal(profile->arcs.count, 0);
    assert_int_equal(profile->metrics.items[0].shape, SHAPE_FLAT);
    assert_true(has_note(profile, note));
    profile_free(profile);
}

TEST(ambiguous_chains_are_left_out) {
    assert_no_arcs("- 80.00% mill mill [.] grind\n- grind\n- 75.00% sift\n+ 25.00% bake\n",
                   "nesting");
    assert_no_arcs("90.00% 0.00% mill mill [.] sift\n|\n---sift\ngrind\n", "caller to callee");
    assert_no_arcs(HEADING "90.00%  mill  mill  [.] sift\n12 main;sift\n", "counts");
    assert_no_arcs(HEADING "9.00%  mill  mill  [.] sift\n9.00% main;sift\n5.00% main;sift;sift\n",
                   "more than their row");
}

TEST(chains_survive_pasting) {
    for (size_t i = 0; i < COUNT_OF(FIXTURES); i++)
        assert_survives_pasting(FORMAT, FIXTURES[i], NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_style_gives_the_recorded_arcs),
        cmocka_unit_test(children_make_arcs_exact_outside_recursion),
        cmocka_unit_test(old_chains_are_relative_and_callee_first),
        cmocka_unit_test(the_browsers_chains_nest_by_indentation),
        cmocka_unit_test(ambiguous_chains_are_left_out),
        cmocka_unit_test(chains_survive_pasting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
