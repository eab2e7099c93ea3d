/* The JSON stream, and the V8 and speedscope formats on top of it. */
#include "model/profile/limits.h"
#include "tests/support/profiles.h"

#define NODE(id, name, rest)                                                                       \
    "{\"id\":" #id ",\"callFrame\":{\"functionName\":\"" name "\"}" rest "}"
#define ONE_NODE "\"nodes\":[" NODE(1, "f", "") "]"
#define TIMED "{" ONE_NODE ",\"samples\":[1],\"timestamps\":[10,30]}"
#define FRAMES "{\"shared\":{\"frames\":[{\"name\":\"a\"},{\"name\":\"b\"}]},"

static void assert_self(const char *format, const char *text, const char *name, double self,
                        const char *note) {
    Profile *profile = profile_from_text(format, text);
    assert_near(stored(profile, NULL, name).self, self, 1e-12);
    assert_true(note ? has_note(profile, note) : !profile->notes.count);
    profile_free(profile);
}

TEST(a_v8_sample_lasts_until_the_next_in_time) {
    Profile *profile = profile_from_fixture("cpuprofile", "cpuprofile/nodes.cpuprofile");
    Stored knead = stored(profile, "time", "knead");
    assert_near(knead.self, 200e-6, 1e-12);
    assert_near(stored(profile, "time", "(anonymous)").total, 400e-6, 1e-12);
    assert_near(stored_total(profile, "time"), 500e-6, 1e-12);
    assert_near(stored_total(profile, "samples"), 4, 0);
    assert_int_equal(stored(profile, NULL, "(root)").functions, 0);
    assert_int_equal(knead.function->line, 10);
    assert_string_equal(profile_string(profile, knead.function->file), "/my app/a.js");
    Buffer dump = {0};
    dump_profile(profile, &dump);
    assert_contains(buffer_string(&dump), "a.js:11] [(anonymous)||/my app/a.js:1] 66667 ");
    assert_contains(buffer_string(&dump), "a.js:12] [(anonymous)||/my app/a.js:1] 133333 ");
    buffer_free(&dump);
    profile_free(profile);
}

TEST(broken_v8_links_are_noted) {
    assert_self("cpuprofile",
                "{\"samples\":[1,2],\"nodes\":[" NODE(1, "f", ",\"parent\":2") "," NODE(
                    2, "g", ",\"parent\":1") "]}",
                "g", 1, "tree");
    assert_self("cpuprofile", "{" ONE_NODE ",\"samples\":[1,99999999999]}", "(unknown)", 1,
                "lacks");
}

TEST(a_deep_head_tree_loads) {
    Buffer text = {0};
    buffer_add_string(&text, "{\"head\":");
    buffer_repeat(&text, "{\"functionName\":\"f\",\"children\":[", 100000);
    buffer_add_string(&text, "{\"functionName\":\"leaf\",\"id\":7}");
    buffer_repeat(&text, "]}", 100000);
    buffer_add_string(&text, ",\"samples\":[7],\"timestamps\":[10,30]}");
    assert_self("cpuprofile", buffer_string(&text), "leaf", 20e-6, NULL);
    buffer_free(&text);
}

TEST(a_long_array_may_come_first) {
    Buffer text = {0};
    buffer_add_string(&text, "{\"samples\":[1");
    buffer_repeat(&text, ",       1", 1000000);
    buffer_add_string(&text, "]," ONE_NODE "}");
    assert_self("cpuprofile", buffer_string(&text), "f", 1000001, "counted");
    buffer_free(&text);
}

TEST(speedscope_profiles_are_threads_and_units_are_metrics) {
    Profile *profile = profile_from_fixture("speedscope", "speedscope/mixed.json");
    assert_int_equal(profile->metrics.count, 2);
    assert_int_equal(profile->notes.count, 0);
    assert_int_equal(stored(profile, "time", "knead").functions, 1);
    assert_near(stored(profile, "time", "knead").self, 4.5, 0);
    assert_near(stored(profile, "time", "bake").total, 6.5, 0);
    assert_near(stored_total(profile, "time"), 7, 0);
    assert_near(stored_total(profile, "bytes"), 64, 0);
    assert_string_equal(profile_string(profile, profile_sample_task(profile, 0)->name), "one");
    profile_free(profile);
}

TEST(odd_speedscope_profiles_are_read_or_noted) {
    assert_self("speedscope", FRAMES "\"profiles\":[{\"samples\":[[0]],\"weights\":[0.25]}]}", "a",
                0.25, NULL);
    assert_self("speedscope", FRAMES "\"profiles\":[{\"samples\":[[9]],\"weights\":[2]}]}",
                "(frame 9)", 2, "by number");
    assert_self("speedscope",
                FRAMES "\"profiles\":[{\"endValue\":5,\"events\":[{\"type\":\"O\",\"at\":1,"
                       "\"frame\":0},{\"type\":\"C\",\"at\":2,\"frame\":1}]}]}",
                "a", 4, "do not nest");
}

TEST(a_cut_gives_what_is_whole) {
    assert_self("cpuprofile", "{" ONE_NODE ",\"samples\":[1,1,1\n", "f", 2, "cut off");
    assert_self("speedscope", FRAMES "\"profiles\":[{\"samples\":[[0],[0]],\"weights\":[3,4", "a",
                3, "cut off");
}

TEST(surroundings_and_bad_utf8_are_tolerated) {
    assert_self("cpuprofile",
                "\xef\xbb\xbf{\"log\":1} {\"x\" y\n{\"nodes\":[" NODE(
                    1, "\xff", "") "],\"samples\":[1]} bye {",
                "\xff", 1, "counted");
    assert_survives_pasting("cpuprofile", "cpuprofile/nodes.cpuprofile", NULL);
    assert_survives_pasting("speedscope", "speedscope/mixed.json", NULL);
}

TEST(faults_and_limits_are_named) {
    assert_refused(text_of("{" ONE_NODE ",?}"), "malformed at byte 54");
    assert_refused(text_of("{" ONE_NODE ",\"samples\":[[1]]}"), "malformed");
    Buffer text = {0};
    buffer_add_string(&text, "{" ONE_NODE ",\"x\":");
    size_t start = text.length;
    buffer_repeat(&text, "[", LIMIT_JSON_DEPTH);
    assert_refused(buffer_text(&text), "nested");
    buffer_truncate(&text, start);
    buffer_add_byte(&text, '"');
    buffer_repeat(&text, "0123456789abcdef", LIMIT_LINE_BYTES / 16 + 1);
    assert_refused(buffer_text(&text), "longer than");
    buffer_free(&text);
}

TEST(other_json_is_not_claimed) {
    assert_refused(text_of("{\"nodes\":[{\"id\":1}],\"samples\":[1]}"), "no known");
    assert_refused(text_of("{\"profiles\":[{\"name\":\"dev\"}]}"), "no known");
    assert_refused(text_of("{\"data\":{" ONE_NODE "}}"), "no known");
}

TEST(a_far_end_is_not_charged_to_the_last_sample) {
    assert_self("cpuprofile",
                "{" ONE_NODE ",\"samples\":[1,1],\"timestamps\":[100,300],\"endTime\":500}", "f",
                200e-6, "long after");
    assert_self("cpuprofile",
                "{" ONE_NODE ",\"samples\":[1,1],\"timestamps\":[100,300],\"endTime\":0.0005}", "f",
                400e-6, NULL);
}

TEST(a_second_document_is_noted) {
    assert_self("cpuprofile", TIMED "\n" TIMED, "f", 20e-6, "Another JSON");
    assert_self("cpuprofile", TIMED "{\"a\":[1]} {\"b\" ?} {\"c\":", "f", 20e-6, NULL);
}

TEST(numbers_that_are_none_are_named) {
    assert_refused(text_of("{" ONE_NODE ",\"endTime\":NaN}"), "NaN or Infinity");
    assert_refused(text_of("{" ONE_NODE ",\"endTime\": -Infinity}"), "NaN or Infinity");
    assert_refused(text_of(FRAMES "\"profiles\":[{\"samples\":[[0]],\"weights\":[null]}]}"),
                   "valid weight");
}

#define OPEN(frame, at) "{\"type\":\"O\",\"frame\":" #frame ",\"at\":" #at "}"
#define CLOSE(frame, at) "{\"type\":\"C\",\"frame\":" #frame ",\"at\":" #at "}"
#define EVENTED(first, second, third, fourth)                                                      \
    FRAMES "\"profiles\":[{\"unit\":\"seconds\",\"events\":[" first "," second "," third           \
           "," fourth "]}]}"

TEST(speedscope_events_keep_their_time_in_any_order) {
    static const char *const ORDERS[] = {
        EVENTED(OPEN(1, 3), CLOSE(1, 4), OPEN(0, 0), CLOSE(0, 3)),
        EVENTED(OPEN(0, 0), OPEN(1, 3), CLOSE(0, 3), CLOSE(1, 4)),
        /* b is inside a: written first, and closed last. */
        EVENTED(OPEN(1, 0), CLOSE(1, 1), OPEN(0, 0), CLOSE(0, 4)),
        EVENTED(OPEN(0, 0), OPEN(1, 3), CLOSE(0, 4), CLOSE(1, 4)),
    };
    for (size_t i = 0; i < COUNT_OF(ORDERS); i++) {
        assert_self("speedscope", ORDERS[i], "a", 3, NULL);
        assert_self("speedscope", ORDERS[i], "b", 1, NULL);
    }
    assert_self("speedscope", EVENTED(OPEN(0, 0), OPEN(1, 1), CLOSE(0, 3), CLOSE(1, 4)), "b", 2,
                "do not nest");
}

TEST(an_unescaped_backslash_is_named) {
    assert_refused(text_of("{\"shared\":{\"frames\":[{\"name\":\"C:\\mill\"}]},\"profiles\":[]}"),
                   "a backslash is not escaped");
}

TEST(an_overlap_from_rounding_loses_no_frame) {
    assert_self("speedscope",
                EVENTED(OPEN(0, 0), CLOSE(0, 0.30000000000000004), OPEN(1, 0.3), CLOSE(1, 9)), "b",
                8.7, NULL);
    assert_self("speedscope", EVENTED(OPEN(0, 0), OPEN(1, 1), CLOSE(0, 3), CLOSE(1, 3.000001)), "b",
                2, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_v8_sample_lasts_until_the_next_in_time),
        cmocka_unit_test(broken_v8_links_are_noted),
        cmocka_unit_test(a_deep_head_tree_loads),
        cmocka_unit_test(a_long_array_may_come_first),
        cmocka_unit_test(speedscope_profiles_are_threads_and_units_are_metrics),
        cmocka_unit_test(odd_speedscope_profiles_are_read_or_noted),
        cmocka_unit_test(a_cut_gives_what_is_whole),
        cmocka_unit_test(surroundings_and_bad_utf8_are_tolerated),
        cmocka_unit_test(faults_and_limits_are_named),
        cmocka_unit_test(other_json_is_not_claimed),
        cmocka_unit_test(a_far_end_is_not_charged_to_the_last_sample),
        cmocka_unit_test(a_second_document_is_noted),
        cmocka_unit_test(numbers_that_are_none_are_named),
        cmocka_unit_test(speedscope_events_keep_their_time_in_any_order),
        cmocka_unit_test(an_unescaped_backslash_is_named),
        cmocka_unit_test(an_overlap_from_rounding_loses_no_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
