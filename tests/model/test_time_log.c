#include "model/profile/time_log.h"
#include "tests/support/random.h"
#include "tests/support/testing.h"

#include <errno.h>

/* Enough for two blocks on disk and a third in memory. */
enum { ENTRIES = 700000 };

static uint64_t any_size(Random *random) {
    uint64_t bits = (uint64_t)random_below(random, UINT32_MAX) << 32 | random_below(random, 1000);
    return bits >> random_below(random, 8);
}

static TimedCost any_entry(Random *random) {
    TimedCost entry = {.time = (int64_t)any_size(random)};
    entry.cost = (int64_t)any_size(random);
    entry.sample = random_below(random, UINT32_MAX);
    entry.metric = random_below(random, 1000);
    entry.kind = random_below(random, TIMED_SAMPLE + 1);
    return entry;
}

static void assert_reads_back(const TimeLog *log) {
    Random random = {1, 0};
    TimeReader reader = time_log_read(log);
    size_t count = 0;
    for (TimedCost read; time_log_next(&reader, &read); count++) {
        TimedCost added = any_entry(&random);
        assert_true(read.time == added.time && read.cost == added.cost &&
                    read.sample == added.sample && read.metric == added.metric &&
                    read.kind == added.kind);
    }
    assert_int_equal(time_log_close(&reader), 0);
    assert_int_equal(count, ENTRIES);
}

TEST(a_long_log_waits_on_disk_and_loses_nothing) {
    Random random = {1, 0};
    TimeLog log = {0};
    for (size_t i = 0; i < ENTRIES; i++)
        time_log_add(&log, any_entry(&random));
    assert_int_equal(log.entries.block_sizes.count, 2);
    assert_in_range(log.entries.newest.length, 1, 8 << 20);
    assert_reads_back(&log);
    assert_reads_back(&log);
    time_log_free(&log);
}

TEST(a_full_disk_is_reported_to_the_reader) {
    Random random = {1, 0};
    TimeLog log = {.entries.file = fopen("/dev/full", "w")};
    for (size_t i = 0; i < ENTRIES; i++)
        time_log_add(&log, any_entry(&random));
    TimeReader reader = time_log_read(&log);
    assert_false(time_log_next(&reader, &(TimedCost){0}));
    assert_int_equal(time_log_close(&reader), ENOSPC);
    time_log_free(&log);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_log_waits_on_disk_and_loses_nothing),
        cmocka_unit_test(a_full_disk_is_reported_to_the_reader),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
