/* The fixtures' figures are sums over the events that `jfr print --json` lists. */
#include "parsers/formats/jfr/wire.h"
#include "tests/support/profiles.h"
#include "tests/support/report.h"

#define JDK "jfr/jdk.jfr.gz"
#define ASYNC "jfr/async-profiler.jfr"
#define KNEAD "Bakery.knead(int)"

enum { AT_MAJOR_VERSION = 5, AT_TICKS_PER_SECOND = 56, AT_STATE = 64, AT_FLAGS = 67, HEADER_BYTES };

TEST(the_jdks_events_are_metrics) {
    Profile *profile = profile_from_fixture("jfr", JDK);
    assert_near(stored_total(profile, NULL), 109, 0);
    assert_near(stored(profile, NULL, KNEAD).self, 106, 0);
    assert_near(stored(profile, NULL, "Bakery.knead(String)").total, 3, 0);
    assert_near(stored(profile, "cpu-time", KNEAD).self, 1.09, 1e-9);
    assert_near(stored(profile, "monitor-enter", "Bakery.bake()").self, 0.487359513, 2e-9);
    assert_near(stored(profile, "gc", "GC Pause").self, 0.02985938, 3e-9);
    profile_free(profile);
}

/* The recording has events for new buffers too, which weigh 17,041,232 bytes. */
TEST(allocations_count_once) {
    Profile *profile = profile_from_fixture("jfr", JDK);
    assert_near(stored_total(profile, "allocated"), 18735896, 0);
    assert_near(stored_total(profile, "classes"), 18735896, 0);
    assert_true(stored(profile, "classes", "new byte[]").self > 1e7);
    assert_true(has_note(profile, "first samples"));
    profile_free(profile);
}

TEST(truncated_stacks_have_a_root_and_a_warning) {
    Profile *profile = profile_from_fixture("jfr", JDK);
    assert_near(stored(profile, NULL, "(truncated)").total, 11, 0);
    assert_int_equal(severity_of(profile, "10% of 'samples' is in truncated"), SEVERITY_DOUBT);
    profile_free(profile);
}

TEST(samples_have_lines_threads_and_times) {
    const char *json = json_report(WORDS("--group", "line", JDK));
    assert_near(json_field(json, "Bakery.java:9", "self"), 106, 0);
    json = json_report(WORDS("--group", "task", JDK));
    assert_near(json_field(json, "helper (22283/22306)", "self"), 48, 0);
    json = json_report(WORDS("--group", "thread", "--time", "0.7,", JDK));
    assert_int_equal(json_row_count(json), 1);
    assert_near(json_field(json, "helper", "self"), 33, 0);
}

TEST(async_profilers_events_are_metrics) {
    Profile *profile = profile_from_fixture("jfr", ASYNC);
    assert_near(stored(profile, NULL, KNEAD).self, 10, 0);
    assert_near(stored(profile, NULL, "Bakery$$Lambda.run()").total, 4, 0);
    Stored futex = stored(profile, "wall", "__futex_abstimed_wait_common");
    assert_near(futex.self, 50, 0);
    assert_string_equal(profile_string(profile, futex.function->module), "libc.so.6");
    assert_near(stored_total(profile, "allocated"), 58720256, 0);
    assert_int_equal(warning_count(profile), 0);
    profile_free(profile);
}

static Profile *read_changed(Buffer *bytes, size_t at, char byte) {
    bytes->bytes[at] = byte;
    return profile_from_bytes("jfr", buffer_text(bytes));
}

TEST(chunks_add_up_and_a_cut_keeps_the_whole_ones) {
    Buffer one = {0};
    Buffer two = {0};
    read_whole_file(ASYNC, &one);
    buffer_add(&two, buffer_text(&one));
    buffer_add(&two, buffer_text(&one));
    Profile *profile = profile_from_bytes("jfr", buffer_text(&two));
    assert_near(stored(profile, NULL, KNEAD).self, 20, 0);
    assert_int_equal(warning_count(profile), 0);
    profile_free(profile);
    profile = profile_from_bytes("jfr", text_before(buffer_text(&two), two.length - 100));
    assert_true(stored(profile, NULL, KNEAD).self >= 10);
    assert_int_equal(severity_of(profile, "cut off"), SEVERITY_INCOMPLETE);
    profile_free(profile);
    profile = read_changed(&two, one.length + HEADER_BYTES + 1, 0);
    assert_near(stored(profile, NULL, KNEAD).self, 10, 0);
    assert_int_equal(severity_of(profile, "damaged"), SEVERITY_INCOMPLETE);
    profile_free(profile);
    profile = read_changed(&one, AT_STATE, 3);
    assert_int_equal(severity_of(profile, "cut off"), SEVERITY_INCOMPLETE);
    profile_free(profile);
    buffer_free(&one);
    buffer_free(&two);
    assert_cuts_are_noticed(ASYNC);
}

/* The first has wall-clock samples, among which the JDK's must not be counted. */
TEST(joined_recordings_keep_their_own_settings) {
    Process joined = process_run_command(WORDS("gzip", "-dcf", ASYNC, JDK), NULL);
    Profile *profile = profile_from_bytes("jfr", buffer_text(&joined.out));
    assert_near(stored_total(profile, "samples"), 10 + 109, 0);
    assert_near(stored_total(profile, "wall"), 51, 0);
    profile_free(profile);
    process_free(&joined);
}

/* It throws three exceptions and two errors, for which the JDK writes seven events. */
TEST(an_error_counts_once) {
    Profile *profile = profile_from_fixture("jfr", "jfr/errors.jfr.gz");
    assert_near(stored(profile, "exceptions", "Burnt.main(String[])").total, 5, 0);
    profile_free(profile);
}

TEST(other_forms_are_named) {
    static const struct {
        size_t at, length;
        const char *words;
    } ZEROED[] = {{AT_MAJOR_VERSION, 1, "JDK 7 or 8"},
                  {AT_FLAGS, 1, "jfrconv"},
                  {AT_TICKS_PER_SECOND, 8, "clock"},
                  {HEADER_BYTES, 8, "it is damaged"}};
    for (size_t i = 0; i < COUNT_OF(ZEROED); i++) {
        Buffer bytes = {0};
        read_whole_file(ASYNC, &bytes);
        memset(bytes.bytes + ZEROED[i].at, 0, ZEROED[i].length);
        assert_refused(buffer_text(&bytes), ZEROED[i].words);
        buffer_free(&bytes);
    }
}

TEST(strings_become_utf8) {
    /* Latin-1, and Java's characters with a pair that stands for U+1F35E. */
    static const uint8_t BYTES[] = {5,    2,    'p',  0xe9, 4,    3,    0xac,
                                    0x41, 0xbc, 0xb0, 3,    0xde, 0xbe, 3};
    JfrCursor cursor = {BYTES, BYTES + sizeof BYTES, false};
    Buffer text = {0};
    while (jfr_left(&cursor))
        assert_false(jfr_take_string(&cursor, &text, &(uint64_t){0}));
    assert_string_equal(buffer_string(&text), "p\xc3\xa9\xe2\x82\xac\xf0\x9f\x8d\x9e");
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_jdks_events_are_metrics),
        cmocka_unit_test(allocations_count_once),
        cmocka_unit_test(truncated_stacks_have_a_root_and_a_warning),
        cmocka_unit_test(samples_have_lines_threads_and_times),
        cmocka_unit_test(async_profilers_events_are_metrics),
        cmocka_unit_test(chunks_add_up_and_a_cut_keeps_the_whole_ones),
        cmocka_unit_test(joined_recordings_keep_their_own_settings),
        cmocka_unit_test(an_error_counts_once),
        cmocka_unit_test(other_forms_are_named),
        cmocka_unit_test(strings_become_utf8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
