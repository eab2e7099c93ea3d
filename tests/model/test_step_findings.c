/* The findings that come from when a build's steps ran. */
#include "tests/support/report.h"
#include "tests/support/screen.h"

#include <inttypes.h>

typedef struct {
    const char *command;
    double start, end, cpu, waiting;
    int64_t memory;
    int status;
} RanStep;

typedef struct {
    int64_t time;
    size_t step;
    bool starts;
} Moment;

static int64_t nanoseconds(double seconds) {
    return llround(seconds * NANOSECONDS);
}

static int compare_moments(const void *left, const void *right) {
    const Moment *a = left, *b = right;
    return a->time != b->time ? COMPARE(a->time, b->time) : COMPARE(a->step, b->step);
}

/* The steps are in the order of their starts, on a machine with 1 GB. If one fails, make does. */
static const char *findings_of(int cores, const RanStep *steps, size_t count) {
    ARRAY(Moment) moments = {0};
    int status = 0;
    for (size_t i = 0; i < count; i++) {
        status |= steps[i].status;
        ARRAY_PUSH(moments, (Moment){nanoseconds(steps[i].start), i, true});
        ARRAY_PUSH(moments, (Moment){nanoseconds(steps[i].end), i, false});
    }
    ARRAY_SORT(moments, compare_moments);
    Buffer text = {0};
    buffer_printf(&text,
                  "proftui-recording 2\nbuild %d /w make\nmemory 1000000000\nfork 0 0 - 1\n"
                  "exec 0 0 /w /make make\n",
                  cores);
    ARRAY_EACH (moment, moments) {
        const RanStep *step = &steps[moment->step];
        size_t id = moment->step + 1;
        if (moment->starts)
            buffer_printf(&text, "fork %zu %" PRId64 " 0 %zu\nexec %zu %" PRId64 " /w /p %s\n", id,
                          moment->time, id + 1, id, moment->time, step->command);
        else
            buffer_printf(&text, "exit %zu %" PRId64 " %d %" PRId64 " %" PRId64 " %" PRId64 "\n",
                          id, moment->time, step->status, nanoseconds(step->cpu),
                          nanoseconds(step->waiting), step->memory);
    }
    buffer_printf(&text, "exit 0 %" PRId64 " %d 0 0 0\nend %d -\n", ARRAY_LAST(moments).time,
                  status, status);
    const char *path = scratch_file("steps.rec", buffer_text(&text));
    buffer_free(&text);
    ARRAY_FREE(moments);
    return json_report(WORDS("--view=findings", path));
}

#define FINDINGS(cores, ...)                                                                       \
    findings_of(cores, (RanStep[]){__VA_ARGS__}, sizeof((RanStep[]){__VA_ARGS__}) / sizeof(RanStep))
#define IN_TURN                                                                                    \
    {"cc -c a.c", 0, 1, 1}, {"cc -c b.c", 1, 2, 1}, {"cc -c c.c", 2, 3, 1}, {                      \
        "cc -c d.c", 3, 4, 1                                                                       \
    }
#define IN_PAIRS                                                                                   \
    {"cc -c a.c", 0, 1, 1}, {"cc -c b.c", 0, 1, 1}, {"cc -c c.c", 1, 2, 1}, {                      \
        "cc -c d.c", 1, 2, 1                                                                       \
    }

TEST(a_healthy_build_has_none) {
    assert_int_equal(json_row_count(FINDINGS(2, IN_PAIRS, {"cc a.o -o x", 2, 2.1, 0.1})), 0);
    assert_int_equal(json_row_count(FINDINGS(1, IN_TURN)), 0);
    assert_int_equal(json_row_count(FINDINGS(8, {"cc -c a.c", 0, 9, 9})), 0);
}

TEST(one_job_at_a_time) {
    const char *json = FINDINGS(2, IN_TURN);
    assert_int_equal(json_row_count(json), 1);
    assert_contains(json, "\"kind\": \"serial\"");
    assert_near(json_field(json, "The build ran one job at a time on 2 cores; use -j2", "saving"),
                2, 1e-9);
    assert_near(json_field(FINDINGS(8, IN_TURN),
                           "The build ran one job at a time on 8 cores; use -j8", "saving"),
                3, 1e-9);
}

TEST(one_step_that_holds_the_rest_up) {
    const char *json = FINDINGS(2, IN_PAIRS, {"cc a.o -o x", 2, 6, 4});
    assert_near(json_field(json, "link x ran alone; try a faster linker", "saving"), 2, 1e-9);
    assert_int_equal(json_row_count(FINDINGS(2, IN_PAIRS, {"cc a.o -o x", 2, 6, 8})), 0);
    json = FINDINGS(2, {"cc -c a.c", 0, 30, 30}, {"cc -c b.c", 0, 1, 1}, {"cc -c c.c", 1, 2, 1});
    assert_int_equal(json_row_count(json), 1);
    assert_near(json_field(json, "a.c ran alone; split it or make it smaller", "saving"), 14, 1e-9);
}

TEST(the_job_that_a_failed_build_waits_for_is_no_straggler) {
    RanStep slow = {"cc -c e.c", 2, 9, 7};
    assert_contains(FINDINGS(2, IN_PAIRS, slow, {"cc -c f.c", 2, 3, 1}), "e.c ran alone");
    assert_int_equal(
        json_row_count(FINDINGS(2, IN_PAIRS, slow, {"cc -c f.c", 2, 3, 1, .status = 1})), 0);
    assert_contains(FINDINGS(2, IN_PAIRS, slow, {"cc a.o -o x", 9, 9.1, 0.1, .status = 1}),
                    "e.c ran alone");
}

TEST(too_many_jobs_have_no_figure) {
    const char *json = FINDINGS(1, {"cc -c a.c", 0, 3, 1, 2}, {"cc -c b.c", 0, 3, 1, 2},
                                {"cc -c c.c", 0, 3, 1, 2});
    assert_true(isnan(json_field(json, "3 jobs at once waited for 1 core; use -j1", "saving")));
    assert_contains(FINDINGS(2, {"cc -c a.c", 0, 3, 1, 2}), "that something else was using");
    assert_contains(
        FINDINGS(2, {"cc -c a.c", 0, 1, 1, 0, 600000000}, {"cc -c b.c", 0, 1, 1, 0, 600000000}),
        "2 jobs at once may not fit in memory");
}

TEST(work_that_is_done_again) {
    const char *json = FINDINGS(2, IN_PAIRS, {"cc -fPIC -c a.c", 2, 3, 1}, {"cc -c e.c", 2, 3, 1});
    assert_near(json_field(json, "a.c was compiled 2 times", "saving"), 1, 1e-9);
    assert_int_equal(
        json_row_count(FINDINGS(1, {"cc -c conftest.c", 0, 1, 1}, {"cc -c conftest.c", 1, 2, 1})),
        0);
    static RanStep many[1200];
    for (size_t i = 0; i < COUNT_OF(many); i++)
        many[i] = (RanStep){"sed", (double)i / 100, (double)(i + 1) / 100, 0.01};
    assert_near(json_field(findings_of(2, many, COUNT_OF(many)), "sed ran 1,200 times", "saving"),
                12, 1e-6);
}

TEST(other_inputs_have_findings_or_say_why_not) {
    const char *log =
        scratch_file("log", text_of("# ninja log v5\n0\t1000\t1\ta.o\t1111111111111111\n"
                                    "1000\t2000\t2\tb.o\t2222222222222222\n"
                                    "2000\t3000\t3\tc.o\t3333333333333333\n"));
    assert_true(isnan(json_field(json_report(WORDS("--view=findings", log)),
                                 "The build ran one job at a time", "saving")));
    assert_fails(WORDS("--view=findings", EXAMPLE), 1, "Only a build has findings");
    assert_fails(WORDS("--view=findings", "--base", log, log), 1, "of one build");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_healthy_build_has_none),
        cmocka_unit_test(one_job_at_a_time),
        cmocka_unit_test(one_step_that_holds_the_rest_up),
        cmocka_unit_test(the_job_that_a_failed_build_waits_for_is_no_straggler),
        cmocka_unit_test(too_many_jobs_have_no_figure),
        cmocka_unit_test(work_that_is_done_again),
        cmocka_unit_test(other_inputs_have_findings_or_say_why_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
