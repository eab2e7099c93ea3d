/* Stacks that are worked out from the copies that `perf record --call-graph dwarf` makes. */
#include "tests/support/kiln.h"
#include "tests/support/profiles.h"
#include "tests/support/random.h"
#include "tests/support/report.h"
#include "tests/support/screen.h"
#include "tests/support/shell.h"
#include "tests/support/tools.h"

TEST(it_needs_no_perf) {
    assert_string_equal(
        shell_output("p=$(command -v proftui); PATH=/none; "
                     "$p --symfs=$FIXTURES/kiln --output=folded - <$FIXTURES/kiln/kiln.data"),
        "# unit: 1/1000000000 seconds\n_start;main;mix 214428856\n_start;main;fire 2004008\n"
        "_start;main;fire;glaze 60120240\n");
}

static void assert_has_stack(const char *folded, const char *pattern_source) {
    Pattern *pattern = pattern_compile(pattern_source, &(Error){0});
    bool is_there = pattern_matches(pattern, text_of(folded));
    pattern_free(pattern);
    if (!is_there)
        fail_msg("%s is not in:\n%s", pattern_source, folded);
}

TEST(awkward_frames_are_unwound) {
    require_recording();
    const char *folded = shell_output(
        "cc -O2 -fomit-frame-pointer -o awkward $FIXTURES/kiln/awkward.c && " RECORD
        "--call-graph dwarf,16384 ./awkward && proftui --output=folded perf.data | grep 'spin '");
    assert_has_stack(folded, "(?m)^_start.*;main;.*raise.*;handle;spin ");
    assert_has_stack(folded, "(?m)^_start.*;main;realigned[^;]*;spin ");
    assert_has_stack(folded, "(?m)^_start.*;main;.*;compare;spin ");
    /* Only the inner part of this one was copied. */
    assert_has_stack(folded, "(?m)^\\[unknown\\](;deep){20,};spin ");
    assert_lacks(folded, "\nspin ");
}

TEST(code_without_rules_is_unwound_by_its_frame_pointer) {
    require_recording();
    const char *folded =
        shell_output("cc -O1 -fno-omit-frame-pointer -fno-asynchronous-unwind-tables -o bare "
                     "$FIXTURES/kiln/awkward.c && " RECORD "--call-graph dwarf ./bare && "
                     "proftui --output=folded perf.data");
    assert_has_stack(folded, "(?m)^_start.*;main;.*;spin ");
}

TEST(without_the_binary_the_cause_is_named) {
    const char *json = json_report(WORDS("--symfs=/none", "kiln/kiln.data"));
    assert_contains(json, "100% of the stacks could not be unwound");
    assert_lacks(json, "Record with --call-graph");
}

TEST(stacks_are_those_of_perf) {
    require_recording();
    const char *counts = shell_output(
        "cc -O2 -o awkward $FIXTURES/kiln/awkward.c && " RECORD "--call-graph dwarf ./awkward && "
        "fold() { proftui --output=folded --hide='libc\\.so' --focus='^(realigned|compare)' $1 | "
        "sed 's/^_start[^;]*//' | sort; }; fold perf.data >ours; perf script --no-inline | fold - "
        ">theirs; "
        "diff ours theirs && grep -c 'main;' ours");
    assert_true(strtol(counts, NULL, 10) >= 2);
}

TEST(a_recording_that_is_left_to_perf_has_stacks_and_lines) {
    require_recording();
    if (shell_run(RECORD "--threads true")->status)
        skip();
    const char *reports = shell_output("cc -O2 -g -o awkward $FIXTURES/kiln/awkward.c && " RECORD
                                       "--threads --call-graph dwarf -o many ./awkward && "
                                       "proftui --output=folded many && proftui --group=line many");
    assert_has_stack(reports, ";main;realigned[^;]*;spin ");
    assert_contains(reports, "awkward.c:12");
}

TEST(a_compiler_is_named_with_its_source) {
    require_recording();
    const char *json =
        shell_output(RECORD "cc -O2 -c $FIXTURES/kiln/awkward.c && "
                            "proftui perf.data --view=timeline --output=json | grep '\"cc1 ('");
    assert_contains(json, "/kiln/awkward.c\"");
}

/* Samples hold registers and stacks, which the unwinder must not trust. */
TEST(damaged_stacks_are_survived) {
    Buffer file = {0};
    read_whole_file("kiln/kiln.data", &file);
    for (uint64_t seed = 0; seed < 12; seed++) {
        Random random = {.seed = seed};
        for (int i = 0; i < 150; i++) {
            char *byte = &file.bytes[file.length / 3 + random_below(&random, file.length / 2)];
            *byte = (char)(*byte ? *byte + (char)random_below(&random, 16) : 0);
        }
        Process process = process_run(
            WORDS(KILN_ROOT, "--inline", scratch_file("damaged.data", buffer_text(&file))));
        assert_in_range(process.status, 0, 1);
        process_free(&process);
    }
    buffer_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_needs_no_perf),
        cmocka_unit_test(awkward_frames_are_unwound),
        cmocka_unit_test(stacks_are_those_of_perf),
        cmocka_unit_test(a_compiler_is_named_with_its_source),
        cmocka_unit_test(damaged_stacks_are_survived),
        cmocka_unit_test(code_without_rules_is_unwound_by_its_frame_pointer),
        cmocka_unit_test(without_the_binary_the_cause_is_named),
        cmocka_unit_test(a_recording_that_is_left_to_perf_has_stacks_and_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
