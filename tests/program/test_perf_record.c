/* Records this program with the real perf, and holds the result against perf's own report. */
#include "tests/support/report.h"
#include "tests/support/screen.h"
#include "tests/support/tools.h"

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

static int work(void) {
    pid_t child = fork();
    if (child == 0) {
        work_in_child();
        _exit(0);
    }
    work_in_parent();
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

/* `chains` and `compression` are options of perf record. */
static void assert_agrees(const char *chains, const char *compression) {
    const char *path = scratch_file("perf.data", text_of(""));
    if (!succeeds(WORDS(RECORD, path, compression, "true")))
        skip();                             /* perf can be built without zstd */
    scratch_file("perf.data", text_of("")); /* or perf would keep it as perf.data.old */
    assert_true(succeeds(WORDS(RECORD, path, chains, compression, program, "work")));
    Process report = process_run_command(
        WORDS("perf", "report", "-i", path, "--stdio", "-q", "-g", "none", "--sort", "symbol"),
        NULL);
    assert_int_equal(report.status, 0);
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

int main(int count, char **arguments) {
    if (count > 1)
        return work();
    program = arguments[0];
    require_tool_or_exit("perf");
    if (!succeeds(WORDS(RECORD, scratch_file("perf.data", text_of("")), "true")))
        return EXIT_SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_agree),
        cmocka_unit_test(compressed_rows_agree),
        cmocka_unit_test(stacks_agree),
        cmocka_unit_test(compressed_stacks_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
