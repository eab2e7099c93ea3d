/* A file that is read in parts gives what it gives whole. */
#include "tests/support/profiles.h"
#include "tests/support/random.h"
#include "tests/support/screen.h"

#include "model/query/time_range.h"
#include "parsers/load/split.h"

enum { LARGE_ENOUGH = 25 << 20, PADDING = 3000 };

static void add_name(Random *random, Buffer *text) {
    buffer_printf(text, "f%u", random_below(random, 6));
    /* Long lines make a large file of few records, which keeps the test quick. */
    buffer_printf(text, "%0*d", PADDING, 0);
}

static void add_folded(Random *random, Buffer *text) {
    for (size_t depth = 1 + random_below(random, 2); depth-- > 0;
         buffer_add_string(text, depth ? ";" : ""))
        add_name(random, text);
    buffer_printf(text, " %u\n", 1 + random_below(random, 9));
}

static void add_sample(Random *random, Buffer *text) {
    buffer_printf(text, "worker %u    77/7%u     %zu.000000: %10u %s: \n", random_below(random, 2),
                  random_below(random, 3), text->length, 1 + random_below(random, 9),
                  text->length > LARGE_ENOUGH / 2 && random_below(random, 2) ? "faults" : "cycles");
    for (size_t depth = 1 + random_below(random, 2); depth-- > 0;
         buffer_add_string(text, "+0x1 (/m)\n")) {
        buffer_add_string(text, "\t          4010a0 ");
        add_name(random, text);
    }
    buffer_add_byte(text, '\n');
}

static double one_threads_middle_third(const Profile *profile) {
    RangeCosts costs = {0};
    assert_true(time_range_costs(profile, 0, (TimeRange){33, 66, true}, &costs, NULL, &(Error){0}));
    double sum = 0;
    for (SampleId id = 0; id < costs.self.count; id++)
        if (costs.self.items[id] != ABSENT && profile_sample_task(profile, id)->tid == 71)
            sum += (double)costs.self.items[id];
    range_costs_free(&costs);
    assert_true(sum > 0);
    return sum;
}

static void check(const char *name, const char *start, void (*add)(Random *, Buffer *),
                  const char *end) {
    Random random = {1, 0};
    Buffer text = {0};
    buffer_add_string(&text, start);
    while (text.length < LARGE_ENOUGH)
        add(&random, &text);
    buffer_add_string(&text, end);
    const char *path = scratch_file(name, buffer_text(&text));
    Profile *whole = profile_from_bytes(name, buffer_text(&text));
    ReadOptions read = {.detection.format = format_named(name), .parse.keep_times = true};
    Profile *parts =
        read_in_parts(path, text.length, buffer_text(&text), &read, &(LoadOptions){.jobs = 3});
    assert_int_equal(parts == NULL, end != NULL);
    if (!parts)
        parts = load_profile(&path, 1, &(LoadOptions){.jobs = 3}, &(Error){0});
    assert_same_profile(parts, whole);
    assert_int_equal(parts->notes.count, whole->notes.count);
    assert_int_equal(parts->metrics.items[0].sample_count, whole->metrics.items[0].sample_count);
    if (whole->times.count)
        assert_near(one_threads_middle_third(parts), one_threads_middle_third(whole), 0);
    profile_free(parts);
    profile_free(whole);
    buffer_free(&text);
}

TEST(folded_parts_share_the_unit) {
    check("folded", "# unit: 1/1000 seconds\n", add_folded, NULL);
}

TEST(an_event_may_start_in_a_later_part) {
    check("perf-script", "", add_sample, NULL);
}

TEST(anything_unusual_is_read_whole) {
    check("folded", "", add_folded, "f1;f2 1");
}

static void add_folded_and_a_unit(Random *random, Buffer *text) {
    size_t before = text->length;
    add_folded(random, text);
    if (before < LARGE_ENOUGH / 2 && text->length >= LARGE_ENOUGH / 2)
        buffer_add_string(text, "# unit: 1/500 seconds\n");
}

TEST(a_unit_that_some_part_would_miss_is_read_whole) {
    check("folded", "\n# unit: 1/1000 seconds\n", add_folded, "");
    check("folded", "\xef\xbb\xbf# unit: 1/1000 seconds\n", add_folded, "");
    check("folded", "# unit: 1/1000 seconds\n", add_folded_and_a_unit, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(folded_parts_share_the_unit),
        cmocka_unit_test(an_event_may_start_in_a_later_part),
        cmocka_unit_test(anything_unusual_is_read_whole),
        cmocka_unit_test(a_unit_that_some_part_would_miss_is_read_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
