/* Records this program with the real perf, and holds the result against perf's own report. */
#include "tests/support/json_rows.h"
#include "tests/support/report.h"
#include "tests/support/screen.h"
#include "tests/support/tools.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STEPS = 30000000 };

#define WORKER __attribute__((noinline))
#define RECORD "perf", "record", "--no-buildid-cache", "-e", "cpu-clock:u", "-o"

static char *program;

static WORKER void work_in_both(void) {
    for (volatile int step = 0; step < STEPS;)
        step++;
}

static WORKER void work_in_child(void) {
    work_in_both();
    for (volatile int step = 0; step < STEPS * 2;)
        step++;
}

static WORKER void work_in_parent(void) {
    work_in_both();
    for (volatile int step = 0; step < STEPS / 2;)
        step++;
}

static void *run_thread(void *unused) {
    work_in_both();
    return unused;
}

static int work(void) {
    pid_t child = fork();
    if (child == 0) {
        work_in_child();
        _exit(0);
    }
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_thread, NULL) != 0)
        return 1;
    work_in_parent();
    pthread_join(thread, NULL);
    return child < 0 || waitpid(child, NULL, 0) != child;
}

static bool succeeds(const char *const *command) {
    Process process = process_run_command(command, NULL);
    bool succeeded = process.status == 0;
    process_free(&process);
    return succeeded;
}

static double take_percent(Text *row) {
    Text word = text_take_word(row);
    double percent = NAN;
    assert_true(text_take_decimal(&word, &percent));
    return percent;
}

/* `chains` and `more` are options of perf record. */
static const char *record(const char *chains, const char *more) {
    const char *path = scratch_file("perf.data", text_of(""));
    if (!succeeds(WORDS(RECORD, path, more, "true")))
        skip();                             /* perf can be built without zstd */
    scratch_file("perf.data", text_of("")); /* or perf would keep it as perf.data.old */
    assert_true(succeeds(WORDS(RECORD, path, chains, more, program, "work")));
    return path;
}

static Process perf_report(const char *path, const char *sort, const char *option) {
    Process report = process_run_command(
        WORDS("perf", "report", "-i", path, "--stdio", "-q", "-g", "none", sort, option), NULL);
    assert_int_equal(report.status, 0);
    return report;
}

static void assert_agrees(const char *chains, const char *compression) {
    const char *path = record(chains, compression);
    Process report = perf_report(path, "--sort=symbol", NULL);
    const char *json = json_report(WORDS("--output", "json", path));
    size_t compared = 0;
    for (Text rest = buffer_text(&report.out); rest.length;) {
        Text row = text_take_until(&rest, '\n');
        size_t name_at = text_find(row, "work_in_");
        if (name_at == TEXT_NOT_FOUND)
            continue;
        Text from_name = text_from(row, name_at);
        Buffer name = {0};
        buffer_add(&name, text_take_word(&from_name));
        if (strcmp(chains, "-g") == 0) {
            double total = take_percent(&row);
            assert_near(json_field(json, buffer_string(&name), "total_pct"), total, 0.05);
        }
        double self = take_percent(&row);
        assert_near(json_field(json, buffer_string(&name), "self_pct"), self, 0.05);
        buffer_free(&name);
        compared++;
    }
    assert_int_equal(compared, 3);
    process_free(&report);
}

TEST(rows_agree) {
    assert_agrees("-q", "-q");
}

TEST(compressed_rows_agree) {
    assert_agrees("-q", "-z");
}

TEST(stacks_agree) {
    assert_agrees("-g", "-q");
}

TEST(compressed_stacks_agree) {
    assert_agrees("-g", "-z");
}

static double take_seconds(Text *row) {
    int64_t period = 0;
    assert_true(text_to_digits(text_take_word(row), &period));
    return (double)period / NANOSECONDS;
}

/* The self cost of the rows whose `field` is `id`; with no field, of all rows. */
static double cost_where(yajl_val report, const char *field, double id) {
    double sum = 0;
    yajl_val row = NULL;
    for (size_t i = 0; (row = member_item(report, "rows", i)); i++)
        sum += !field || member_number(row, field) == id ? member_number(row, "self") : 0;
    return sum;
}

/* Both programs are given the option, and must then keep the same time. perf filters wrongly unless
 * its rows are split by thread. */
static void assert_selection_agrees(const char *path, const char *option) {
    Process report = perf_report(path, "--fields=period,pid,symbol", option);
    const char *json = json_report(WORDS(path, option));
    double sum = 0, in_both = 0;
    for (Text rest = buffer_text(&report.out); rest.length;) {
        Text row = text_trim(text_take_until(&rest, '\n'));
        double seconds = row.length ? take_seconds(&row) : 0;
        sum += seconds;
        in_both += text_contains(row, "work_in_both") ? seconds : 0;
    }
    if (in_both)
        assert_near(json_field(json, "work_in_both", "self"), in_both, 1e-9);
    yajl_val ours = json_parse_report(json);
    assert_true(sum > 0 && sum < member_number(ours, "total"));
    assert_near(cost_where(ours, NULL, 0), sum, 1e-9);
    yajl_tree_free(ours);
    process_free(&report);
}

TEST(threads_and_processes_agree) {
    const char *path = record("-q", "-q");
    yajl_val tasks = json_parse_report(json_report(WORDS(path, "--group=task")));
    Process report = perf_report(path, "--fields=period,pid", NULL); /* a row for each thread */
    size_t compared = 0;
    char option[32];
    for (Text rest = buffer_text(&report.out); rest.length;) {
        Text row = text_trim(text_take_until(&rest, '\n'));
        if (!row.length)
            continue;
        compared++;
        double seconds = take_seconds(&row);
        int64_t tid = 0;
        assert_true(text_take_digits(&row, &tid));
        assert_near(cost_where(tasks, "tid", (double)tid), seconds, 1e-9);
        snprintf(option, sizeof option, "--tid=%ld", (long)tid);
        assert_selection_agrees(path, option);
    }
    assert_int_equal(compared, 3);
    yajl_val processes = json_parse_report(json_report(WORDS(path, "--group=process")));
    assert_null(member_item(processes, "rows", 2));
    for (size_t i = 0; i < 2; i++) {
        double pid = member_number(member_item(processes, "rows", i), "pid");
        assert_near(cost_where(processes, "pid", pid), cost_where(tasks, "pid", pid), 1e-9);
        snprintf(option, sizeof option, "--pid=%.0f", pid);
        assert_selection_agrees(path, option);
    }
    yajl_tree_free(processes);
    yajl_tree_free(tasks);
    process_free(&report);
}

TEST(ranges_agree) {
    const char *path = record("-q", "-q");
    assert_selection_agrees(path, "--time=0%-40%");
    assert_selection_agrees(path, "--time=25%/3");
    assert_selection_agrees(path, "--time=70%-100%");
}

/* The pattern matches this file's name, and no function's. */
static void assert_one_answer(const char *path) {
    Screen *screen = screen_open(WORDS(path, "--focus=perf_record[.]c$"));
    char *first = strdup(screen_text(screen));
    *strstr(first, "Callers") = '\0'; /* what follows depends on the cursor */
    assert_contains(first, "work_in_child");
    assert_contains(screen_press(screen, "3 1"), first);
    free(first);
    screen_close(screen);
    first = strdup(strstr(json_report(WORDS(path, "--filter=perf_record.[c]$")), "\"rows\""));
    assert_contains(first, "work_in_child");
    assert_string_equal(
        strstr(json_report(WORDS(path, "--filter=perf_record.[c]$|zz/")), "\"rows\""), first);
    free(first);
}

TEST(a_query_has_one_answer) {
    assert_one_answer(record("-g", "-q"));
}

TEST(a_query_has_one_answer_on_unwound_stacks) {
    assert_one_answer(record("--call-graph=dwarf,1024", "-F200"));
}

static void assert_outlives_its_file(const char *path) {
    Screen *screen = screen_open(WORDS(path, "--symbols=work_in_child"));
    char *source = strdup(screen_press(screen, "a"));
    assert_contains(source, "work_in_both();");
    screen_close(screen);
    screen = screen_open(WORDS(path, "--symbols=work_in_child"));
    scratch_file("perf.data", text_of(""));
    assert_true(succeeds(WORDS(RECORD, path, "true")));
    assert_string_equal(screen_press(screen, "a"), source);
    screen_close(screen);
    free(source);
}

TEST(recording_over_an_open_profile_changes_nothing) {
    assert_outlives_its_file(record("-g", "-q"));
    assert_outlives_its_file(record("--call-graph=dwarf,1024", "-F200"));
}

int main(int count, char **arguments) {
    if (count > 1)
        _exit(work()); /* the leak checker would start a process of its own */
    program = arguments[0];
    require_tool_or_exit("perf");
    if (!succeeds(WORDS(RECORD, scratch_file("perf.data", text_of("")), "true")))
        return EXIT_SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_agree),
        cmocka_unit_test(compressed_rows_agree),
        cmocka_unit_test(stacks_agree),
        cmocka_unit_test(compressed_stacks_agree),
        cmocka_unit_test(threads_and_processes_agree),
        cmocka_unit_test(ranges_agree),
        cmocka_unit_test(a_query_has_one_answer),
        cmocka_unit_test(a_query_has_one_answer_on_unwound_stacks),
        cmocka_unit_test(recording_over_an_open_profile_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
