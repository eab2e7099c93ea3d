/* Massif's figures are those that ms_print gives for the peak. */
#include "tests/support/profiles.h"
#include "tests/support/report.h"

#define MASSIF "massif/massif.out"
#define V8 "heapprofile/bakery.heapprofile"

#define SNAPSHOT(number, bytes, tree)                                                              \
    "snapshot=" #number "\ntime=0\nmem_heap_B=" #bytes "\nheap_tree=" tree "\n"
#define TREE(bytes, place)                                                                         \
    "n1: " #bytes " (heap allocation functions)\n n0: " #bytes " 0x1: " place "\n"
#define PEAK SNAPSHOT(0, 100, "peak") TREE(100, "mix (a.c:1)")

TEST(massifs_peak_is_turned_round) {
    Profile *profile = profile_from_fixture("massif", MASSIF);
    assert_near(stored_total(profile, NULL), 69208, 0);
    assert_near(stored(profile, NULL, "sack").self, 49100, 0);
    assert_near(stored(profile, NULL, "flour").total, 40000, 0);
    assert_near(stored(profile, NULL, "main").self, 20000, 0);
    assert_near(stored(profile, NULL, "main").total, 69000, 0);
    assert_near(stored(profile, NULL, "(not listed)").self, 8, 0);
    assert_near(stored(profile, NULL, "(not listed)").total, 108, 0);
    assert_near(stored(profile, NULL, "(allocator overhead)").self, 100, 0);
    assert_int_equal(warning_count(profile), 0);
    profile_free(profile);
    assert_near(json_field(json_report(WORDS("--group", "line", MASSIF)), "heap.c:13", "self"),
                20000, 0);
}

/* Massif marks a peak only when memory is freed. */
TEST(a_heap_that_grows_on_shows_its_largest_tree) {
    Profile *profile = profile_from_text(
        "massif", PEAK SNAPSHOT(1, 500, "detailed") TREE(500, "Oven::heat(int) (in /lib/oven.so)"));
    Stored heat = stored(profile, NULL, "Oven::heat(int)");
    assert_near(heat.self, 500, 0);
    assert_string_equal(profile_string(profile, heat.function->module), "/lib/oven.so");
    assert_true(has_note(profile, "may have grown on"));
    assert_int_equal(warning_count(profile), 0);
    profile_free(profile);
}

TEST(massifs_faults_get_a_warning) {
    static const char *const CASES[][2] = {
        {PEAK SNAPSHOT(1, 500, "empty"), "not the peak: snapshot 1 has 500 bytes"},
        {PEAK PEAK, "Another report"},
        {PEAK "snapshot=1\ntime=4\n", "cut off"},
        {PEAK " n0: 7 0x2: stir (a.c:2)\n", "lost lines"},
        {SNAPSHOT(0, 100, "peak") "n2: 100 (heap)\n n0: 60 0x1: mix (a.c:1)\n n0: 40 0x2: st",
         "cut off"},
        {SNAPSHOT(0, 100, "peak") "n2: 100 (heap)\n n0: 60 0x1: mix (a.c:1)\n" SNAPSHOT(1, 5,
                                                                                        "empty"),
         "lost lines"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Profile *profile = profile_from_text("massif", CASES[i][0]);
        assert_near(stored_total(profile, NULL), 100, 0);
        assert_true(has_note(profile, CASES[i][1]));
        assert_int_equal(warning_count(profile), 1);
        profile_free(profile);
    }
    assert_refused(text_of(SNAPSHOT(0, 100, "empty")), "--detailed-freq=1");
}

TEST(a_tree_deeper_than_massif_makes_is_refused) {
    Buffer text = {0};
    buffer_add_string(&text, SNAPSHOT(0, 9, "peak"));
    buffer_repeat(&text, "n1: 9 0x1: mix (a.c:1)\n", 600);
    assert_refused(buffer_text(&text), "more than 500 deep");
    buffer_free(&text);
}

TEST(v8s_nodes_hold_bytes) {
    Profile *profile = profile_from_fixture("heapprofile", V8);
    Stored shape = stored(profile, "heap", "shape");
    assert_near(shape.self, 1108416, 0);
    assert_int_equal(shape.function->line, 4);
    assert_near(stored(profile, NULL, "bake").total, 1108416 + 800016, 0);
    assert_int_equal(profile->metrics.items[0].sample_count, 10);
    profile_free(profile);
    assert_near(json_field(json_report(WORDS("-n", V8)), "stack", "samples"), 1, 0);
    assert_refused(text_of("{\"head\":{\"selfSize\":0,\"children\":[]}}"), "no sampled allocation");
}

TEST(survives_pasting_and_cuts) {
    assert_survives_pasting("massif", MASSIF, NULL);
    assert_survives_pasting("heapprofile", V8, "cat-n grep-n");
    assert_cuts_are_noticed(V8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(massifs_peak_is_turned_round),
        cmocka_unit_test(a_heap_that_grows_on_shows_its_largest_tree),
        cmocka_unit_test(massifs_faults_get_a_warning),
        cmocka_unit_test(a_tree_deeper_than_massif_makes_is_refused),
        cmocka_unit_test(v8s_nodes_hold_bytes),
        cmocka_unit_test(survives_pasting_and_cuts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
