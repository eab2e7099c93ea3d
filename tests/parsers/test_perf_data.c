/* The recordings are built in memory. They map files that do not exist, so an address shows where
 * it was resolved by the module in its name. */
#include "parsers/formats/perf/data/events.h"
#include "parsers/formats/perf/data/maps.h"
#include "tests/support/profiles.h"
#include "tests/support/random.h"
#include "tests/support/report.h"
#include "tests/support/screen.h"

#include <zstd.h>

#define A "[unknown] (a)"
#define B "[unknown] (b)"
#define IN_KERNEL ((uint64_t)-128)
#define IN_USER ((uint64_t)-512)
#define WORDS64(...)                                                                               \
    ((Text){(const char *)(const uint64_t[]){__VA_ARGS__}, sizeof((uint64_t[]){__VA_ARGS__})})

enum { CLOCK = 0, FAULTS = 2, FILE_HEADER_BYTES = 104, ATTRIBUTES_BYTES = sizeof(Attributes) };
enum { USUAL = SAMPLE_IDENTIFIER | SAMPLE_IP | SAMPLE_TID | SAMPLE_TIME | SAMPLE_PERIOD };

/* Event n has the id n + 1. */
typedef struct {
    Attributes events[3];
    size_t event_count;
    Buffer data, file;
} Recording;

static uint64_t halves(uint32_t first, uint32_t second) {
    uint64_t word = 0;
    memcpy(&word, (uint32_t[]){first, second}, sizeof word);
    return word;
}

static Attributes *add_event(Recording *recording, uint64_t config, uint64_t more_fields) {
    Attributes *event = &recording->events[recording->event_count++];
    *event = (Attributes){TYPE_SOFTWARE, ATTRIBUTES_BYTES, config,
                          .sample_type = USUAL | more_fields, .flags = ATTR_SAMPLE_ID_ALL};
    return event;
}

static void add_record(Buffer *out, uint32_t type, uint16_t misc, Text head, Text tail) {
    RecordHeader header = {type, misc, (uint16_t)(sizeof header + head.length + tail.length)};
    buffer_add(out, (Text){(const char *)&header, sizeof header});
    buffer_add(out, head);
    buffer_add(out, tail);
}

static void add_side_band(Recording *recording, uint32_t type, uint16_t misc, uint64_t time,
                          Text fields, const char *name) {
    char padded[24] = {0};
    memcpy(padded, name, strlen(name) + 1);
    Buffer body = {0};
    buffer_add(&body, fields);
    buffer_add(&body, (Text){padded, sizeof padded});
    add_record(&recording->data, type, misc, buffer_text(&body), WORDS64(0, time, 1));
    buffer_free(&body);
}

static void add_map(Recording *recording, uint64_t time, uint32_t pid, uint64_t start,
                    const char *path) {
    add_side_band(recording, RECORD_MMAP2, MODE_USER, time,
                  WORDS64(halves(pid, pid), start, 0x1000, 0, 0, 0, 0, 5), path);
}

static void add_exec(Recording *recording, uint64_t time, uint32_t pid, const char *name) {
    add_side_band(recording, RECORD_COMM, MISC_COMM_EXEC, time, WORDS64(halves(pid, pid)), name);
}

static void add_fork(Recording *recording, uint64_t time, uint32_t pid, uint32_t parent) {
    add_record(&recording->data, RECORD_FORK, 0,
               WORDS64(halves(pid, parent), halves(pid, parent), time), WORDS64(0, time, 1));
}

static void add_sample(Recording *recording, uint64_t time, uint32_t pid, uint64_t address,
                       uint64_t period) {
    add_record(&recording->data, RECORD_SAMPLE, MODE_USER,
               WORDS64(1, address, halves(pid, pid), time, period), text_of(""));
}

static void add_round(Recording *recording) {
    add_record(&recording->data, RECORD_FINISHED_ROUND, 0, text_of(""), text_of(""));
}

/* Process 7, called "app", with a at 0x1000 and b at 0x2000. */
static Recording started(uint64_t more_fields) {
    Recording recording = {0};
    add_event(&recording, FAULTS, more_fields);
    add_exec(&recording, 1, 7, "app");
    add_map(&recording, 2, 7, 0x1000, "/missing/a");
    add_map(&recording, 3, 7, 0x2000, "/missing/b");
    return recording;
}

static Recording two_samples(void) {
    Recording recording = started(0);
    add_sample(&recording, 10, 7, 0x1010, 3);
    add_sample(&recording, 11, 7, 0x2010, 5);
    return recording;
}

static Text attributes_of(const Recording *recording, size_t index) {
    return (Text){(const char *)&recording->events[index], ATTRIBUTES_BYTES};
}

static Text as_pipe(Recording *recording) {
    Buffer *out = &recording->file;
    buffer_clear(out);
    buffer_add(out, WORDS64(0x32454c4946524550, 16));
    for (size_t i = 0; i < recording->event_count; i++)
        add_record(out, RECORD_ATTR, 0, attributes_of(recording, i), WORDS64(i + 1));
    buffer_add(out, buffer_text(&recording->data));
    return buffer_text(out);
}

/* A finished file names its host, and its first event "faults:u". */
static Text as_file(Recording *recording, bool is_finished) {
    Buffer *out = &recording->file;
    uint64_t count = recording->event_count;
    uint64_t entry = ATTRIBUTES_BYTES + 16;
    uint64_t table = FILE_HEADER_BYTES + 8 * count;
    uint64_t data = table + entry * count;
    buffer_clear(out);
    buffer_add(out,
               WORDS64(0x32454c4946524550, FILE_HEADER_BYTES, entry, table, entry * count, data,
                       is_finished ? recording->data.length : 0, 0, 0, 1 << 3 | 1 << 12, 0, 0, 0));
    for (size_t i = 0; i < count; i++)
        buffer_add(out, WORDS64(i + 1));
    for (size_t i = 0; i < count; i++) {
        buffer_add(out, attributes_of(recording, i));
        buffer_add(out, WORDS64(FILE_HEADER_BYTES + 8 * i, 8));
    }
    buffer_add(out, buffer_text(&recording->data));
    if (is_finished) {
        uint64_t host = out->length + 32;
        buffer_add(out, WORDS64(host, 8, host + 8, 32));
        buffer_add(out, (Text){"\4\0\0\0box", 8});
        buffer_add(out, WORDS64(halves(1, 0), halves(1, 8)));
        buffer_add_string(out, "faults:u");
        buffer_add(out, WORDS64(1));
    }
    return buffer_text(out);
}

static void discard(Recording *recording) {
    buffer_free(&recording->data);
    buffer_free(&recording->file);
}

static Profile *open_and_discard(Recording *recording, Text bytes) {
    Profile *profile = profile_from_bytes("perf-data", bytes);
    discard(recording);
    return profile;
}

static Buffer compressed(Text bytes) {
    char packed[4096];
    size_t size = ZSTD_compress(packed, sizeof packed, bytes.start, bytes.length, 1);
    assert_false(ZSTD_isError(size));
    Buffer out = {0};
    buffer_add(&out, (Text){packed, size});
    return out;
}

/* Pieces so small that every record straddles several. */
static void compress_data(Recording *recording, RecordType type) {
    Buffer packed = compressed(buffer_text(&recording->data));
    buffer_clear(&recording->data);
    for (Text rest = buffer_text(&packed); rest.length; rest = text_from(rest, 7)) {
        Text piece = text_before(rest, 7);
        char padded[8] = {0};
        memcpy(padded, piece.start, piece.length);
        if (type == RECORD_COMPRESSED)
            add_record(&recording->data, type, 0, piece, text_of(""));
        else
            add_record(&recording->data, type, 0, WORDS64(piece.length), (Text){padded, 8});
    }
    buffer_free(&packed);
}

static void assert_costs(const Profile *profile, const char *metric, double a, double b) {
    assert_near(stored(profile, metric, A).self, a, 0);
    assert_near(stored(profile, metric, B).self, b, 0);
}

static const char *thread_of(const Profile *profile, SampleId sample) {
    return profile_string(profile, profile_sample_task(profile, sample)->name);
}

TEST(a_file_gives_rows_names_and_facts) {
    Recording recording = two_samples();
    Profile *profile = open_and_discard(&recording, as_file(&recording, true));
    assert_costs(profile, "faults:u", 3, 5);
    assert_int_equal(profile->metrics.items[0].shape, SHAPE_FLAT);
    assert_int_equal(profile->metrics.items[0].sample_count, 2);
    assert_string_equal(thread_of(profile, 0), "app");
    assert_string_equal(profile_string(profile, profile->facts.items[0].value), "box");
    assert_false(has_note(profile, "not checked") || has_note(profile, "cut off"));
    profile_free(profile);
}

TEST(a_pipe_names_events_in_records) {
    Recording recording = two_samples();
    add_record(&recording.data, RECORD_EVENT_UPDATE, 0, WORDS64(2, 1), text_of("renamed"));
    add_record(&recording.data, RECORD_TRACING_DATA, 0, WORDS64(halves(8, 0)), text_of(""));
    buffer_add(&recording.data, WORDS64(0));
    add_sample(&recording, 12, 7, 0x1010, 1);
    Profile *profile = open_and_discard(&recording, as_pipe(&recording));
    assert_costs(profile, "renamed", 4, 5);
    profile_free(profile);
}

TEST(a_file_compressed_as_a_whole_lacks_its_features) {
    Recording recording = two_samples();
    Buffer packed = compressed(as_file(&recording, true));
    Profile *profile = open_and_discard(&recording, buffer_text(&packed));
    assert_costs(profile, "page-faults", 3, 5);
    assert_true(has_note(profile, "Build ids were not checked"));
    profile_free(profile);
    buffer_free(&packed);
}

TEST(compressed_records_are_one_stream) {
    const RecordType types[] = {RECORD_COMPRESSED, RECORD_COMPRESSED2};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        Recording recording = two_samples();
        compress_data(&recording, types[i]);
        Profile *profile = open_and_discard(&recording, as_file(&recording, true));
        assert_costs(profile, NULL, 3, 5);
        assert_false(has_note(profile, "cut off"));
        profile_free(profile);
    }
}

TEST(a_killed_recording_gives_what_it_holds) {
    Recording recording = two_samples();
    add_sample(&recording, 12, 7, 0x1010, 100);
    buffer_truncate(&recording.data, recording.data.length - 3);
    Profile *profile = open_and_discard(&recording, as_file(&recording, false));
    assert_costs(profile, "page-faults", 3, 5);
    assert_true(has_note(profile, "did not finish"));
    profile_free(profile);
}

TEST(records_apply_in_time_order_across_rounds) {
    Recording recording = started(0);
    add_round(&recording);
    add_sample(&recording, 30, 7, 0x1010, 5);
    add_round(&recording);
    add_map(&recording, 20, 7, 0x1000, "/missing/b");
    add_sample(&recording, 10, 7, 0x1010, 3);
    add_round(&recording);
    Profile *profile = open_and_discard(&recording, as_pipe(&recording));
    assert_costs(profile, NULL, 3, 5);
    profile_free(profile);
}

TEST(a_child_has_its_parents_maps_until_it_execs) {
    Recording recording = started(0);
    add_fork(&recording, 10, 8, 7);
    add_map(&recording, 11, 7, 0x1000, "/missing/b");
    add_sample(&recording, 12, 8, 0x1010, 1);
    add_exec(&recording, 13, 8, "cc1");
    add_sample(&recording, 14, 8, 0x1010, 2);
    add_sample(&recording, 15, 7, 0x1010, 4);
    add_fork(&recording, 16, 8, 7);
    add_sample(&recording, 17, 8, 0x1010, 8);
    Profile *profile = open_and_discard(&recording, as_pipe(&recording));
    assert_costs(profile, NULL, 1, 12);
    assert_near(stored(profile, NULL, "[unknown]").self, 2, 0);
    assert_string_equal(thread_of(profile, 0), "app");
    assert_string_equal(thread_of(profile, 1), "cc1");
    profile_free(profile);
}

TEST(a_process_has_its_last_name_its_parent_and_its_own_life) {
    const uint64_t second = NANOSECONDS;
    Recording recording = started(0);
    add_sample(&recording, 1 * second, 7, 0x1010, 1);
    add_fork(&recording, 2 * second, 8, 7);
    add_sample(&recording, 3 * second, 8, 0x1010, 2);
    add_exec(&recording, 4 * second, 8, "cc1");
    add_sample(&recording, 5 * second, 8, 0x1010, 8);
    add_fork(&recording, 6 * second, 8, 7);
    add_exec(&recording, 7 * second, 8, "cc1");
    add_sample(&recording, 8 * second, 8, 0x1010, 4);
    const char *path = scratch_file("perf.data", as_file(&recording, true));
    discard(&recording);
    assert_rows(WORDS(path, "--group=process"), "cc1 (8) 10/10, cc1 (8) #2 4/4, app (7) 1/1");
    assert_rows(WORDS(path, "--group=process", "--time=3,6"), "cc1 (8) 8/8");
    Screen *screen = screen_open(WORDS(path, "--group=process"));
    assert_contains(screen_text(screen), "started by app (7)");
    screen_close(screen);
}

TEST(a_main_thread_that_only_waits_names_its_process) {
    Recording recording = started(0);
    add_side_band(&recording, RECORD_COMM, 0, 4, WORDS64(halves(7, 9)), "worker");
    add_record(&recording.data, RECORD_SAMPLE, MODE_USER, WORDS64(1, 0x1010, halves(7, 9), 5, 3),
               text_of(""));
    const char *path = scratch_file("perf.data", as_file(&recording, true));
    discard(&recording);
    assert_rows(WORDS(path, "--group=process"), "app (7) 3/3");
    assert_rows(WORDS(path, "--group=task"), "worker (7/9) 3/3");
}

TEST(later_maps_replace_what_they_overlap) {
    enum { SPACE = 64 };
    Random random = {1, 0};
    Maps *maps = NULL;
    uint64_t offsets[SPACE] = {0};
    for (uint64_t step = 1; step < 300; step++) {
        uint64_t start = random_below(&random, SPACE);
        uint64_t end = start + random_below(&random, MIN(SPACE - start, 12) + 1);
        maps_add(&maps, (Mapping){start, end, step * SPACE, NULL});
        for (uint64_t address = start; address < end; address++)
            offsets[address] = step * SPACE + address - start;
        for (uint64_t address = 0; address < SPACE; address++) {
            const Mapping *found = maps_find(maps, address);
            assert_int_equal(found ? address - found->start + found->offset : 0, offsets[address]);
        }
    }
    maps_free(maps);
}

TEST(a_chain_crosses_from_the_kernel_even_during_exec) {
    const uint64_t module = 0xffffffffc0000000;
    Recording recording = started(SAMPLE_CALLCHAIN);
    add_side_band(&recording, RECORD_MMAP, MODE_KERNEL, 0, WORDS64(UINT64_MAX, module, 0x1000, 0),
                  "/missing/driver.ko");
    add_exec(&recording, 9, 7, "next");
    add_record(&recording.data, RECORD_SAMPLE, MODE_KERNEL, WORDS64(1, module, halves(7, 7), 10, 3),
               WORDS64(5, IN_KERNEL, module, IN_USER, 0x2010, 0x1010));
    Profile *profile = open_and_discard(&recording, as_pipe(&recording));
    assert_int_equal(profile->metrics.items[0].shape, SHAPE_STACKS);
    assert_int_equal(profile->stacks.count, 4);
    assert_ptr_equal(profile_function_of(profile, profile->stacks.items[1].frame),
                     stored(profile, NULL, A).function);
    assert_near(stored(profile, NULL, B).total, 3, 0);
    const Function *leaf = profile_function_of(profile, profile_sample_frame(profile, 0));
    assert_contains(profile_string(profile, leaf->module), "driver");
    profile_free(profile);
}

static void add_deep_sample(Recording *recording, uint64_t time, uint32_t pid, uint64_t period) {
    uint64_t chain[21] = {COUNT_OF(chain) - 1, IN_USER};
    for (size_t i = 2; i < COUNT_OF(chain); i++)
        chain[i] = 0x1000 + i;
    add_record(&recording->data, RECORD_SAMPLE, MODE_USER,
               WORDS64(1, 0, halves(pid, pid), time, period),
               (Text){(const char *)chain, sizeof chain});
}

TEST(a_repeated_chain_follows_its_process_and_its_maps) {
    Recording recording = started(SAMPLE_CALLCHAIN);
    add_map(&recording, 4, 8, 0x1000, "/missing/b");
    add_deep_sample(&recording, 10, 7, 1);
    add_deep_sample(&recording, 11, 7, 2);
    add_deep_sample(&recording, 12, 8, 4);
    add_map(&recording, 13, 7, 0x1000, "/missing/b");
    add_deep_sample(&recording, 14, 7, 8);
    Profile *profile = open_and_discard(&recording, as_pipe(&recording));
    assert_near(stored(profile, NULL, A).total, 3, 0);
    assert_near(stored(profile, NULL, B).total, 12, 0);
    assert_int_equal(profile->stacks.count, 1 + 2 * 19);
    profile_free(profile);
}

TEST(each_event_but_a_dummy_is_a_metric) {
    Recording recording = started(0);
    add_event(&recording, CLOCK, 0);
    add_event(&recording, SOFTWARE_DUMMY, 0);
    for (uint64_t id = 3; id > 0; id--)
        add_record(&recording.data, RECORD_SAMPLE, MODE_USER,
                   WORDS64(id, 0x1010, halves(7, 7), 10, id * NANOSECONDS), text_of(""));
    Profile *profile = open_and_discard(&recording, as_pipe(&recording));
    assert_int_equal(profile->metrics.count, 2);
    assert_near(stored_total(profile, "cpu-clock"), 2, 0);
    assert_int_equal(profile->default_metric, profile_find_metric(profile, text_of("page-faults")));
    profile_free(profile);
}

TEST(a_group_member_gets_what_it_counted_since_the_last_sample) {
    Recording recording = started(SAMPLE_READ);
    recording.events[0].read_format = READ_GROUP | READ_ID | READ_TIME_ENABLED | READ_LOST;
    add_event(&recording, FAULTS, 0);
    add_record(&recording.data, RECORD_SAMPLE, MODE_USER, WORDS64(1, 0x1010, halves(7, 7), 10, 9),
               WORDS64(2, 99, 10, 1, 0, 4, 2, 0));
    add_record(&recording.data, RECORD_SAMPLE, MODE_USER, WORDS64(1, 0x2010, halves(7, 7), 11, 9),
               WORDS64(2, 99, 30, 1, 0, 5, 2, 0));
    Profile *profile = open_and_discard(&recording, as_pipe(&recording));
    assert_costs(profile, "page-faults", 10, 20);
    assert_costs(profile, "page-faults #2", 4, 1);
    profile_free(profile);
}

TEST(losses_and_damage_are_noted) {
    Recording recording = two_samples();
    add_record(&recording.data, RECORD_LOST, 0, WORDS64(1, 6), text_of(""));
    add_record(&recording.data, RECORD_LOST_SAMPLES, 0, WORDS64(6), text_of(""));
    add_record(&recording.data, RECORD_SAMPLE, MODE_USER, WORDS64(1), text_of(""));
    buffer_add(&recording.data, WORDS64(0));
    Profile *profile = open_and_discard(&recording, as_pipe(&recording));
    assert_costs(profile, NULL, 3, 5);
    assert_true(has_note(profile, "lost 6 of the samples (75.0%)"));
    assert_true(has_note(profile, "1 of the records"));
    assert_true(has_note(profile, "damaged size"));
    profile_free(profile);
}

TEST(the_stacks_of_other_machines_are_left_to_perf) {
    enum { ABI_64 = 2, OF_ARM = 0x1 };
    Recording recording = started(SAMPLE_REGISTERS_USER | SAMPLE_STACK_USER);
    recording.events[0].user_registers = OF_ARM;
    add_record(&recording.data, RECORD_SAMPLE, MODE_USER, WORDS64(1, 0x1010, halves(7, 7), 9, 3),
               WORDS64(ABI_64, 0, 0));
    assert_refused(as_file(&recording, true), "DWARF call graphs outside x86-64");
    discard(&recording);
}

TEST(a_compiler_that_maps_a_source_is_named_with_it) {
    Recording recording = started(0);
    add_exec(&recording, 4, 8, "clang-17");
    add_map(&recording, 5, 8, 0x1000, "/src/oven.cpp");
    add_map(&recording, 6, 8, 0x2000, "/src/included.cpp");
    add_map(&recording, 7, 7, 0x3000, "/src/read.cpp");
    add_sample(&recording, 10, 7, 0x1010, 3);
    add_sample(&recording, 11, 8, 0x9000, 5);
    const char *path = scratch_file("clang.data", as_pipe(&recording));
    assert_rows(WORDS(path, "--group=process", "--filter=oven"), "clang-17 (8) 5/5");
    assert_rows(WORDS(path, "--group=process", "--filter=included|read"), "");
    discard(&recording);
}

TEST(what_is_not_decoded_is_named) {
    Recording recording = two_samples();
    recording.events[0].sample_type = USUAL | SAMPLE_BRANCH_STACK;
    recording.events[0].branch_sample_type = BRANCH_CALL_STACK;
    assert_refused(as_pipe(&recording), "LBR call graphs");
    recording.events[0].sample_type = USUAL | SAMPLE_FIRST_UNKNOWN;
    assert_refused(as_pipe(&recording), "samples of this layout");
    recording.events[0].sample_type = USUAL | SAMPLE_RAW;
    recording.events[0].config = SOFTWARE_BPF_OUTPUT;
    assert_refused(as_pipe(&recording), "off-CPU");
    recording.events[0].sample_type = USUAL;
    add_record(&recording.data, RECORD_AUXTRACE_INFO, 0, WORDS64(0), text_of(""));
    assert_refused(as_pipe(&recording), "hardware traces");
    assert_refused(text_of("2ELIFREP"), "other byte order");
    discard(&recording);
}

static void assert_read_or_explained(Text bytes) {
    Error error = {0};
    Input *input = input_from_memory(bytes, &error);
    Profile *profile = read_profile(input, format_named("perf-data"), &error);
    assert_true((profile != NULL) != error_is_set(&error));
    profile_free(profile);
    input_close(input);
}

TEST(any_cut_or_damaged_byte_is_survived) {
    for (int variant = 0; variant < 3; variant++) {
        Recording recording = started(SAMPLE_CALLCHAIN);
        add_record(&recording.data, RECORD_SAMPLE, MODE_USER,
                   WORDS64(1, 0x1010, halves(7, 7), 9, 3), WORDS64(3, IN_USER, 0x1010, 0x2010));
        if (variant == 2)
            compress_data(&recording, RECORD_COMPRESSED2);
        Text bytes = variant ? as_pipe(&recording) : as_file(&recording, true);
        for (size_t i = 0; i < bytes.length; i++) {
            assert_read_or_explained(text_before(bytes, i));
            recording.file.bytes[i] = (char)~bytes.start[i];
            assert_read_or_explained(bytes);
            recording.file.bytes[i] = (char)~bytes.start[i];
        }
        discard(&recording);
    }
}

static void add_event_name(Buffer *out, uint64_t id, const char *name) {
    char padded[24] = {0};
    memcpy(padded, name, strlen(name) + 1);
    add_record(out, RECORD_EVENT_UPDATE, 0, WORDS64(2, id), (Text){padded, sizeof padded});
}

TEST(both_kinds_of_core_are_one_metric_by_default) {
    Recording recording = started(0);
    add_event(&recording, FAULTS, 0);
    add_event_name(&recording.data, 1, "cpu_atom/cycles/P");
    add_event_name(&recording.data, 2, "cpu_core/cycles/P");
    add_sample(&recording, 10, 7, 0x1010, 3);
    add_record(&recording.data, RECORD_SAMPLE, MODE_USER, WORDS64(2, 0x2010, halves(7, 7), 11, 997),
               text_of(""));
    Profile *profile = open_and_discard(&recording, as_pipe(&recording));
    assert_near(stored_total(profile, NULL), 1000, 0);
    assert_near(stored(profile, "cpu_atom/cycles/P", A).self, 3, 0);
    assert_int_equal(severity_of(profile, "That is 100% of the samples"), SEVERITY_DOUBT);
    profile_free(profile);
}

TEST(a_cut_before_any_sample_is_named_as_the_cause) {
    Recording recording = two_samples();
    Buffer packed = compressed(buffer_text(&recording.data));
    buffer_clear(&recording.data);
    add_record(&recording.data, RECORD_COMPRESSED, 0, buffer_text(&packed), text_of(""));
    Text whole = as_pipe(&recording);
    assert_refused(text_before(whole, whole.length - 10), "cut off before any whole sample");
    buffer_free(&packed);
    discard(&recording);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_gives_rows_names_and_facts),
        cmocka_unit_test(a_pipe_names_events_in_records),
        cmocka_unit_test(a_file_compressed_as_a_whole_lacks_its_features),
        cmocka_unit_test(compressed_records_are_one_stream),
        cmocka_unit_test(a_killed_recording_gives_what_it_holds),
        cmocka_unit_test(records_apply_in_time_order_across_rounds),
        cmocka_unit_test(a_child_has_its_parents_maps_until_it_execs),
        cmocka_unit_test(a_process_has_its_last_name_its_parent_and_its_own_life),
        cmocka_unit_test(a_main_thread_that_only_waits_names_its_process),
        cmocka_unit_test(later_maps_replace_what_they_overlap),
        cmocka_unit_test(a_chain_crosses_from_the_kernel_even_during_exec),
        cmocka_unit_test(a_repeated_chain_follows_its_process_and_its_maps),
        cmocka_unit_test(each_event_but_a_dummy_is_a_metric),
        cmocka_unit_test(a_group_member_gets_what_it_counted_since_the_last_sample),
        cmocka_unit_test(losses_and_damage_are_noted),
        cmocka_unit_test(the_stacks_of_other_machines_are_left_to_perf),
        cmocka_unit_test(a_compiler_that_maps_a_source_is_named_with_it),
        cmocka_unit_test(what_is_not_decoded_is_named),
        cmocka_unit_test(any_cut_or_damaged_byte_is_survived),
        cmocka_unit_test(both_kinds_of_core_are_one_metric_by_default),
        cmocka_unit_test(a_cut_before_any_sample_is_named_as_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
