/* What a trace holds besides its slices: samples and asynchronous events. */
#include "tests/support/profiles.h"
#include "tests/support/report.h"

#define DEVTOOLS "trace/devtools.json"
#define assert_microseconds(actual, expected) assert_near((actual)*1e6, expected, 1e-4)

/* One process has samples at 100, 200, 400, 700 and 800, in chunks that are out of order. The other
 * uses the same ids, and has them at 0, 350 and 300. */
TEST(chunks_make_a_profile_for_each_process) {
    Profile *profile = profile_from_fixture("trace", DEVTOOLS);
    assert_microseconds(stored_total(profile, NULL), 900);
    assert_microseconds(stored(profile, "sampled", "knead").self, 600);
    assert_microseconds(stored(profile, "sampled", "bake").total, 700);
    assert_microseconds(stored(profile, "sampled", "(idle)").self, 350);
    assert_near(stored_total(profile, "samples"), 8, 0);
    assert_true(has_note(profile, "--metric sampled"));
    assert_int_equal(warning_count(profile), 0);
    profile_free(profile);
}

TEST(samples_have_lines_threads_and_times_but_no_calls) {
    const char *json = json_report(WORDS("--metric", "sampled", "--group", "line", DEVTOOLS));
    assert_microseconds(json_field(json, "/opt/bakery/a.js:7", "self"), 300);
    json = json_report(WORDS("--metric", "samples", "--group", "task", DEVTOOLS));
    assert_near(json_field(json, "CrRendererMain (7/8)", "self"), 5, 0);
    json = json_report(WORDS("--metric", "sampled", "--time", "0.00025,0.00045", DEVTOOLS));
    assert_microseconds(json_field(json, "knead", "self"), 200);
    assert_true(isnan(json_field(json, "knead", "calls")));
    assert_true(
        isnan(json_field(json_report(WORDS("--metric", "sampled", DEVTOOLS)), "knead", "calls")));
}

TEST(hermes_names_its_frames_by_id) {
    Profile *profile = profile_from_fixture("trace", "trace/hermes.json");
    Stored knead = stored(profile, NULL, "knead");
    assert_microseconds(knead.self, 400);
    assert_int_equal(knead.functions, 1);
    assert_int_equal(knead.function->line, 5);
    assert_microseconds(stored(profile, NULL, "bake").total, 400);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

#define WHOLE_PROFILE(name)                                                                        \
    "{'ph':'I','name':'CpuProfile','ts':9,'args':{'data':{'cpuProfile':{'startTime':0,'nodes':[{'" \
    "id':1,"                                                                                       \
    "'callFrame':{'functionName':'" name "'}}],'samples':[1,1],'timeDeltas':[1,5]}}}}"

TEST(a_thread_that_two_profilers_sampled_counts_once) {
    Profile *profile =
        profile_from_json("trace", "[" WHOLE_PROFILE("mix") "," WHOLE_PROFILE("stir") "]");
    assert_microseconds(stored_total(profile, NULL), 5);
    assert_microseconds(stored(profile, NULL, "mix").self, 5);
    assert_true(has_note(profile, "two profilers"));
    profile_free(profile);
}

TEST(asynchronous_events_are_never_added_to_slices) {
    const char *json = json_report(WORDS("--metric", "async", DEVTOOLS));
    assert_microseconds(json_field(json, "RunTask", "self"), 700 + 500);
    assert_microseconds(json_field(json, "fetch", "self"), 300);
    assert_near(json_field(json, "RunTask", "calls"), 2, 0);
    assert_near(json_field(json_report(WORDS(DEVTOOLS)), "RunTask", "calls"), 1, 0);
}

#define MARK(phase, name, time, rest)                                                              \
    "{'ph':'" #phase "','name':'" name "','ts':" #time "," rest "}"

TEST(asynchronous_events_nest_by_category_and_id) {
    static const struct {
        const char *events;
        double order_self;
    } CASES[] = {
#define ORDER_AROUND(rest)                                                                         \
    "[" MARK(b, "order", 0, "'cat':'a','id':1") "," MARK(b, "knead", 10, rest) "," MARK(           \
        e, "", 40, rest) "," MARK(e, "order", 100, "'cat':'a','id':1,'pid':2") "]"
        {ORDER_AROUND("'cat':'a','id':1"), 70},
        {ORDER_AROUND("'cat':'a','id2':{'global':1}"), 70},
        {ORDER_AROUND("'cat':'a','id':2"), 100},
        {ORDER_AROUND("'cat':'b','id':1"), 100},
        {ORDER_AROUND("'cat':'a','id':1,'scope':'s'"), 100},
        {"[" MARK(S, "order", 0, "'id':1") "," MARK(S, "knead", 10, "'id':1") "," MARK(
             F, "knead", 40, "'id':1") "," MARK(F, "order", 100, "'id':1") "]",
         100},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Profile *profile = profile_from_json("trace", CASES[i].events);
        assert_microseconds(stored(profile, "async", "order").self, CASES[i].order_self);
        assert_microseconds(stored(profile, NULL, "knead").self, 30);
        assert_int_equal(profile->notes.count, 0);
        profile_free(profile);
    }
}

TEST(asynchronous_events_without_a_partner_are_noted) {
    Profile *profile = profile_from_json(
        "trace", "[" MARK(b, "order", 0, "'id':1") "," MARK(b, "knead", 10, "'id':1") "," MARK(
                     e, "bake", 20, "'id':1") "," MARK(e, "knead", 40, "'id':1") "]");
    assert_microseconds(stored(profile, NULL, "order").total, 40);
    assert_true(has_note(profile, "Asynchronous events that never end"));
    assert_true(has_note(profile, "never begin are left out: 1"));
    profile_free(profile);
}

TEST(survives_pasting_and_cuts) {
    assert_survives_pasting("trace", DEVTOOLS, NULL);
    assert_cuts_are_noticed(DEVTOOLS);
    assert_cuts_are_noticed("trace/hermes.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chunks_make_a_profile_for_each_process),
        cmocka_unit_test(samples_have_lines_threads_and_times_but_no_calls),
        cmocka_unit_test(hermes_names_its_frames_by_id),
        cmocka_unit_test(a_thread_that_two_profilers_sampled_counts_once),
        cmocka_unit_test(asynchronous_events_are_never_added_to_slices),
        cmocka_unit_test(asynchronous_events_nest_by_category_and_id),
        cmocka_unit_test(asynchronous_events_without_a_partner_are_noted),
        cmocka_unit_test(survives_pasting_and_cuts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
