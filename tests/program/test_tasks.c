/* Processes and threads, in each format that names them. */
#include "tests/support/report.h"
#include "tests/support/screen.h"

#define BAKERY "bakery/script.txt"
#define PROCESSES "--group=process"
#define TASKS "--group=task"
#define THREADS "--group=thread"

static const char *file_of(const char *text) {
    return scratch_file("input", text_of(text));
}

TEST(rows_carry_their_ids) {
    assert_near(json_field(json_report(WORDS(BAKERY, PROCESSES)), "baker (100)", "pid"), 100, 0);
    const char *json = json_report(WORDS(BAKERY, TASKS));
    assert_near(json_field(json, "oven (100/102)", "pid"), 100, 0);
    assert_near(json_field(json, "oven (100/102)", "tid"), 102, 0);
}

TEST(shares_stay_those_of_the_whole) {
    assert_near(json_field(json_report(WORDS(BAKERY, "--tid=102")), "exp", "self_pct"), 20, 0);
    const char *json = json_report(WORDS(BAKERY, "--tid=102", "--percentage=relative"));
    assert_near(json_field(json, "exp", "self_pct"), 62.5, 0);
}

TEST(a_process_goes_by_its_last_name) {
    const char *path = file_of("g++ 5/5 1.0: 1 cycles: 10 drive (/bin/g++)\n"
                               "cc1plus 5/5 2.0: 8 cycles: 20 parse (/bin/cc1plus)\n"
                               "cc1plus 6/6 3.0: 4 cycles: 20 parse (/bin/cc1plus)\n");
    assert_rows(WORDS(path, PROCESSES), "cc1plus (5) 9/9, cc1plus (6) 4/4");
    assert_rows(WORDS(path, THREADS), "cc1plus 12/12, g++ 1/1");
    assert_rows(WORDS(path, "--pid=5"), "parse 8/-, drive 1/-");
}

TEST(a_name_that_comes_back_is_the_last) {
    const char *path = file_of("bash 5/5 1.0: 1 cycles: 10 f (/bin/bash)\n"
                               "env 5/5 2.0: 1 cycles: 20 g (/bin/env)\n"
                               "bash 5/5 3.0: 8 cycles: 10 f (/bin/bash)\n");
    assert_rows(WORDS(path, PROCESSES), "bash (5) 10/10");
    assert_rows(WORDS(path, TASKS), "bash (5/5) 10/10");
}

TEST(without_its_main_thread_a_process_goes_by_the_lowest_id) {
    const char *path = file_of("gc 5/9 1.0: 1 cycles: 10 f (/vm)\n"
                               "vm 5/6 2.0: 1 cycles: 10 f (/vm)\n"
                               "jit 5/7 3.0: 1 cycles: 10 f (/vm)\n");
    assert_rows(WORDS(path, PROCESSES), "vm (5) 3/3");
}

TEST(a_second_list_of_ids_replaces_the_first) {
    assert_rows(WORDS(BAKERY, PROCESSES, "--pid=100", "--pid=200"), "courier (200) 30/30");
}

TEST(a_lone_id_in_perf_script_is_a_thread) {
    const char *path = file_of("worker 11 1.0: 3 cycles: 10 spin (/app)\n"
                               "worker 12 2.0: 2 cycles: 10 spin (/app)\n");
    assert_rows(WORDS(path, TASKS), "worker (11) 3/3, worker (12) 2/2");
    assert_true(isnan(json_field(json_report(WORDS(path, TASKS)), "worker (11)", "pid")));
    assert_rows(WORDS(path, "--tid=12"), "spin 2/-");
    assert_contains(json_report(WORDS(path, PROCESSES)), "-F +pid");
    assert_lacks(json_report(WORDS(path, TASKS)), "-F +pid");
}

TEST(perf_report_sorted_by_pid) {
    const char *path = file_of("# Samples: 100 of event 'cycles'\n"
                               "# Event count (approx.): 1000\n"
                               "# Overhead      Pid:Command  Symbol\n"
                               "# ........  ...............  ......\n"
                               "    60.00%       11:worker   [.] spin\n"
                               "    40.00%       12:worker   [.] spin\n");
    assert_rows(WORDS(path, TASKS), "worker (11) 600/600, worker (12) 400/400");
    assert_rows(WORDS(path, "--tid=12"), "spin 400/-");
}

TEST(a_trace_names_processes_and_threads_at_any_place) {
    const char *path = file_of(
        "[{\"ph\":\"X\",\"pid\":1,\"tid\":2,\"ts\":0,\"dur\":5e6,\"name\":\"paint\"},"
        "{\"ph\":\"X\",\"pid\":1,\"tid\":3,\"ts\":0,\"dur\":2e6,\"name\":\"paint\"},"
        "{\"ph\":\"X\",\"pid\":4,\"tid\":2,\"ts\":0,\"dur\":1e6,\"name\":\"fetch\"},"
        "{\"ph\":\"M\",\"pid\":1,\"name\":\"process_name\",\"args\":{\"name\":\"Browser\"}},"
        "{\"ph\":\"M\",\"pid\":1,\"tid\":2,\"name\":\"thread_name\",\"args\":{\"name\":\"UI\"}}]");
    assert_rows(WORDS(path, PROCESSES), "Browser (1) 7/7, process (4) 1/1");
    assert_rows(WORDS(path, TASKS), "UI (1/2) 5/5, Browser (1/3) 2/2, thread (4/2) 1/1");
    assert_rows(WORDS(path, "--pid=1", "--tid=2"), "paint 5/5");
}

#define SAMPLED(name, weight)                                                                      \
    "{\"type\":\"sampled\",\"unit\":\"none\",\"name\":\"" name "\",\"samples\":[[0]],"             \
    "\"weights\":[" weight "]}"
#define SPEEDSCOPE(profiles)                                                                       \
    "{\"$schema\":\"https://www.speedscope.app/file-format-schema.json\","                         \
    "\"shared\":{\"frames\":[{\"name\":\"spin\"}]},\"profiles\":[" profiles "]}"

TEST(each_speedscope_profile_is_a_task) {
    const char *path = file_of(SPEEDSCOPE(SAMPLED("pool", "3") "," SAMPLED("pool", "2")));
    assert_rows(WORDS(path, TASKS), "pool 3/3, pool #2 2/2");
    assert_rows(WORDS(path, THREADS), "pool 5/5");
    path = file_of(SPEEDSCOPE(SAMPLED("Process 7 Thread 8 \\\"MainThread\\\"", "3")));
    assert_rows(WORDS(path, TASKS), "MainThread (7/8) 3/3");
}

TEST(the_roots_of_folded_stacks_name_tasks) {
    static const struct {
        const char *stack, *task;
    } CASES[] = {
        {"P7;T8;a.py:f:1 3\n", "thread (7/8) 3/3"},
        {"P7;T0:8;a.py:f:1 3\n", "thread (7/8) 3/3"},
        {"process 7:\"python a.py\";thread (8): Main;f (a.py:1) 3\n", "Main (7/8) 3/3"},
        {"[pool-1 tid=8];Job.run 3\n", "pool-1 (8) 3/3"},
        {"my-app-7/8;main 3\n", "my-app (7/8) 3/3"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_rows(WORDS(file_of(CASES[i].stack), TASKS), CASES[i].task);
    assert_rows(WORDS(file_of("my-app-7/8;main 3\n")), "main 3/3, my-app-7/8 0/3");
}

TEST(callgrind_keeps_each_threads_calls) {
    const char *path = file_of("version: 1\ncreator: callgrind-3.19\npid: 7\ncmd: ./app 1\n"
                               "thread: 1\nevents: Ir\nfn=main\n1 10\ncfn=step\ncalls=1 5\n1 20\n"
                               "fn=step\n5 20\ntotals: 30\n"
                               "thread: 2\nevents: Ir\nfn=run\n9 1\ncfn=step\ncalls=4 5\n9 60\n"
                               "fn=step\n5 60\ntotals: 61\n");
    assert_rows(WORDS(path, PROCESSES), "app (7) 91/91");
    assert_rows(WORDS(path, TASKS), "app (7/2) 61/61, app (7/1) 30/30");
    assert_rows(WORDS(path), "step 80/80, main 10/30, run 1/61");
    assert_rows(WORDS(path, "--tid=1"), "step 20/20, main 10/30");
    assert_near(json_field(json_report(WORDS(path, "--tid=2")), "step", "calls"), 4, 0);
    assert_int_equal(json_row_count(json_report(WORDS(path, "--tid=2", "--callers=step"))), 1);
}

TEST(xprof_threads_of_one_name_stay_apart) {
    const char *path = file_of("Flat profile of 1.00 secs (30 total ticks): pool\n"
                               "Compiled + native Method\n100.0% 30 + 0 Job.run\n"
                               "100.0% 30 + 0 Total compiled\n\n"
                               "Flat profile of 1.00 secs (10 total ticks): pool\n"
                               "Compiled + native Method\n100.0% 10 + 0 Job.run\n"
                               "100.0% 10 + 0 Total compiled\n");
    assert_rows(WORDS(path, TASKS), "pool 30/30, pool #2 10/10");
    assert_rows(WORDS(path, THREADS), "pool 40/40");
}

TEST(pprof_labels_hold_the_ids_of_an_export) {
    Process export = process_run(WORDS(BAKERY, "--output=pprof"));
    const char *path = scratch_file("export", buffer_text(&export.out));
    assert_rows(WORDS(path, TASKS),
                "baker (100/101) 650/650, oven (100/102) 320/320, courier (200/200) 30/30");
    assert_rows(WORDS(path, "--pid=200"), "deliver 30/30");
    process_free(&export);
}

TEST(compared_processes_pair_by_name) {
    const char *before = scratch_file("before", text_of("cc1 5/5 1.0: 10 cycles: 1 f (/cc1)\n"
                                                        "cc1 6/6 2.0: 20 cycles: 1 f (/cc1)\n"));
    const char *after = file_of("cc1 91/91 1.0: 25 cycles: 1 f (/cc1)\n"
                                "cc1 90/90 2.0: 11 cycles: 1 f (/cc1)\n");
    const char *json = json_report(WORDS("--base", before, after, PROCESSES));
    assert_int_equal(json_row_count(json), 2);
    assert_near(json_field(json, "cc1 (90)", "delta_self"), 1, 0);
    assert_near(json_field(json, "cc1 (91)", "delta_self"), 5, 0);
}

#define COMPILE(pid, cycles) "cc1 " pid "/" pid " 1.0: " cycles " cycles: 1 f (/cc1)\n"

static const char *two_compiles(void) {
    return scratch_file("before", text_of(COMPILE("5", "10") COMPILE("6", "20")));
}

TEST(an_equal_pid_does_not_make_a_pair) {
    const char *after = file_of(COMPILE("6", "10") COMPILE("7", "20"));
    const char *json = json_report(WORDS("--base", two_compiles(), after, PROCESSES));
    assert_near(json_field(json, "cc1 (6)", "delta_self"), 0, 0);
    assert_near(json_field(json, "cc1 (7)", "delta_self"), 0, 0);
}

TEST(an_id_from_one_side_keeps_its_pair) {
    const char *after = file_of(COMPILE("90", "11") COMPILE("91", "25"));
    static const struct {
        const char *ids;
        double change;
    } CASES[] = {{"--pid=91", 5}, {"--pid=5", 1}, {"--tid=90", 1}, {"--pid=5,91", 15}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *json = json_report(WORDS("--base", two_compiles(), after, CASES[i].ids));
        assert_near(json_field(json, "f", "delta_self"), CASES[i].change, 0);
    }
    after = file_of(COMPILE("90", "11"));
    assert_fails(WORDS("--base", two_compiles(), after, "--pid=90"), 2, "no pair");
}

TEST(ids_that_the_profile_lacks_are_refused) {
    assert_fails(WORDS(BAKERY, "--pid=101"), 2, "no process with the id 101");
    assert_fails(WORDS(BAKERY, "--tid=7,8"), 2, "no thread with the id 7,8");
    assert_rows(WORDS(BAKERY, PROCESSES, "--pid=7,200"), "courier (200) 30/30");
    const char *two_events = file_of(COMPILE("5", "10") "cc1 6/6 2.0: 1 faults: 1 f (/cc1)\n");
    assert_fails(WORDS(two_events, "--metric=faults", "--pid=5"), 2, "has cost in 'faults'");
    assert_fails(WORDS("bakery/after.folded", "--pid=1"), 2, "no process");
    assert_fails(WORDS(BAKERY, "--tid=one"), 2, "one");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_carry_their_ids),
        cmocka_unit_test(shares_stay_those_of_the_whole),
        cmocka_unit_test(a_process_goes_by_its_last_name),
        cmocka_unit_test(a_name_that_comes_back_is_the_last),
        cmocka_unit_test(without_its_main_thread_a_process_goes_by_the_lowest_id),
        cmocka_unit_test(a_second_list_of_ids_replaces_the_first),
        cmocka_unit_test(a_lone_id_in_perf_script_is_a_thread),
        cmocka_unit_test(perf_report_sorted_by_pid),
        cmocka_unit_test(a_trace_names_processes_and_threads_at_any_place),
        cmocka_unit_test(each_speedscope_profile_is_a_task),
        cmocka_unit_test(the_roots_of_folded_stacks_name_tasks),
        cmocka_unit_test(callgrind_keeps_each_threads_calls),
        cmocka_unit_test(xprof_threads_of_one_name_stay_apart),
        cmocka_unit_test(pprof_labels_hold_the_ids_of_an_export),
        cmocka_unit_test(compared_processes_pair_by_name),
        cmocka_unit_test(an_equal_pid_does_not_make_a_pair),
        cmocka_unit_test(an_id_from_one_side_keeps_its_pair),
        cmocka_unit_test(ids_that_the_profile_lacks_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
