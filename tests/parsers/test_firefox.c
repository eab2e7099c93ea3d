#include "tests/support/kiln.h"
#include "tests/support/profiles.h"
#include "tests/support/report.h"

#define GECKO "firefox/gecko.json"
#define SAMPLY "firefox/samply.json"

TEST(samplys_addresses_get_the_names_and_lines_that_perf_data_does) {
    const char *json = json_report(WORDS(KILN_ROOT, SAMPLY));
    assert_near(json_field(json, "mix", "self"), 107, 0);
    assert_near(json_field(json, "fire", "total"), 31, 0);
    json = json_report(WORDS(KILN_ROOT, "--group", "line", SAMPLY));
    assert_near(json_field(json, "/opt/kiln/clay.h:2", "self"), 40, 0);
    assert_near(json_field(json_report(WORDS(KILN_ROOT, "--inline", SAMPLY)), "wedge", "self"), 40,
                0);
}

TEST(a_missing_binary_gets_a_warning) {
    const char *json = json_report(WORDS("--symfs=bakery", SAMPLY));
    assert_near(json_field(json, "[unknown] (kiln)", "self"), 138, 0);
    assert_contains(json, "No readable binary was found for /opt/kiln/kiln");
    assert_contains(json, "That is 100% of the samples");
}

/* Its `lineNumber` is only the line that was sampled first. */
TEST(pythons_functions_have_no_line_of_their_own) {
    Profile *profile = profile_from_fixture("firefox", "firefox/python.json");
    Stored knead = stored(profile, NULL, "knead");
    assert_near(knead.self, 3, 0);
    assert_near(knead.total, 19, 0);
    assert_int_equal(knead.function->line, 0);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
    const char *json = json_report(WORDS("--group", "line", "firefox/python.json"));
    assert_near(json_field(json, "bakery.py:2", "self"), 19, 0);
}

TEST(geckos_rows_are_read_by_their_schemas) {
    Profile *profile = profile_from_fixture("firefox", GECKO);
    Stored knead = stored(profile, NULL, "knead");
    assert_near(stored_total(profile, NULL), 7, 0);
    assert_near(knead.self, 2, 0);
    assert_string_equal(profile_string(profile, knead.function->file), "/opt/bakery/rye bread.js");
    assert_int_equal(knead.function->line, 7);
    assert_near(stored(profile, NULL, "(anonymous)").total, 3, 0);
    assert_near(stored(profile, NULL, "[unknown] (libmill.so)").self, 1, 0);
    assert_near(stored(profile, NULL, "wait").self, 1, 0);
    assert_near(stored(profile, NULL, "(no stack)").self, 1, 0);
    assert_near(stored(profile, "cpu-time", "knead").self, 0.0009, 1e-12);
    assert_true(has_note(profile, "--metric cpu-time"));
    assert_int_equal(warning_count(profile), 0);
    profile_free(profile);
}

TEST(processes_share_a_clock) {
    assert_rows(WORDS("--group", "task", "--time", "0.5,", GECKO), "Worker (420/421) 2/2");
}

TEST(the_newest_form_shares_its_tables) {
    Profile *profile = profile_from_fixture("firefox", "firefox/shared.json");
    Stored knead = stored(profile, NULL, "knead");
    assert_near(knead.self, 4, 0);
    assert_string_equal(profile_string(profile, knead.function->file), "src/dough.rs");
    assert_string_equal(profile_string(profile, knead.function->module), "/opt/bakery/oven");
    Stored shift = stored(profile, NULL, "shift");
    assert_near(shift.total, 5, 0);
    assert_int_equal(shift.function->file, 0);
    assert_int_equal(shift.function->module, 0);
    assert_near(stored_total(profile, "native-heap"), 60, 0);
    assert_int_equal(profile->period.end, 20000000);
    profile_free(profile);
    const char *json =
        json_report(WORDS("--metric=native-heap", "--time=0,0.0005", "firefox/shared.json"));
    assert_near(json_field(json, "knead", "self"), 100, 0);
}

#define THREAD(samples, stacks)                                                                    \
    "'threads':[{'samples':{" samples "},'stackTable':{" stacks "},'frameTable':{'func':[0]},"     \
    "'funcTable':{'name':[0]},'stringArray':['mix']}]}"
#define ONE_STACK "'prefix':[null],'frame':[0]"

TEST(weights_have_their_units) {
    Profile *profile = profile_from_json(
        "firefox", "{" THREAD("'stack':[0],'weight':[2.5],'weightType':'tracing-ms'", ONE_STACK));
    assert_near(stored(profile, "time", "mix").self, 0.0025, 1e-12);
    profile_free(profile);
}

TEST(faults_get_a_warning) {
    static const char *const CASES[][2] = {
        {"{" THREAD("'stack':[7]", ONE_STACK), "rows that they lack"},
        {"{" THREAD("'stack':[0]", "'prefix':[0],'frame':[0]"), "rows that they lack"},
        {"{" THREAD("'stack':[0]", "'prefixOffset':[1],'frame':[0]"), "rows that they lack"},
        {"{" THREAD("'stack':[0]", "'prefix':[null],'frame':[3]"), "rows that they lack"},
        {"{'meta':{'preprocessedProfileVersion':99}," THREAD("'stack':[0]", ONE_STACK),
         "version 99"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Profile *profile = profile_from_json("firefox", CASES[i][0]);
        assert_near(stored_total(profile, NULL), 1, 0);
        assert_int_equal(severity_of(profile, CASES[i][1]), SEVERITY_DOUBT);
        profile_free(profile);
    }
    assert_refused(text_of("{\"threads\":[{\"samples\":{\"stack\":[0]},\"frameTable\":{}}]}"),
                   "lack their stacks");
}

TEST(survives_pasting_and_cuts) {
    assert_survives_pasting("firefox", GECKO, NULL);
    assert_cuts_are_noticed(GECKO);
    assert_cuts_are_noticed("firefox/python.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samplys_addresses_get_the_names_and_lines_that_perf_data_does),
        cmocka_unit_test(a_missing_binary_gets_a_warning),
        cmocka_unit_test(pythons_functions_have_no_line_of_their_own),
        cmocka_unit_test(geckos_rows_are_read_by_their_schemas),
        cmocka_unit_test(processes_share_a_clock),
        cmocka_unit_test(the_newest_form_shares_its_tables),
        cmocka_unit_test(weights_have_their_units),
        cmocka_unit_test(faults_get_a_warning),
        cmocka_unit_test(survives_pasting_and_cuts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
