/* Inputs that are read through gprof and perf. */
#include "tests/support/report.h"
#include "tests/support/screen.h"
#include "tests/support/tools.h"

#include <sys/stat.h>
#include <unistd.h>

static const char *in_scratch(const char *name) {
    static Buffer paths[4];
    static size_t turn;
    Buffer *path = &paths[turn++ % COUNT_OF(paths)];
    buffer_clear(path);
    buffer_printf(path, "%.*s/%s",
                  TEXT_ARGS(text_directory(text_of(scratch_file("mark", text_of(""))))), name);
    return buffer_string(path);
}

static void run_in_scratch(const char *script) {
    Process process = process_run_command(
        WORDS("sh", "-c", "cd \"$0\" && eval \"$1\"", in_scratch(""), script), NULL);
    assert_string_equal(buffer_string(&process.err), "");
    assert_int_equal(process.status, 0);
    process_free(&process);
}

TEST(gmon_out_opens_with_its_program) {
    require_tool("cc");
    require_tool("gprof");
    scratch_file(
        "p.c", text_of("void step(void) {}\nint main() { for (int i = 0; i < 7; i++) step(); }\n"));
    run_in_scratch("cc -pg -o './@my prog' p.c && './@my prog'");
    assert_near(json_field(json_report(WORDS(in_scratch("@my prog"), in_scratch("gmon.out"))),
                           "step", "calls"),
                7, 0);
    assert_fails(WORDS(in_scratch("gmon.out")), 1, "the program that wrote it is needed");
    assert_fails(WORDS(in_scratch("@my prog")), 1, "it is a program");
    run_in_scratch("cp './@my prog' a.out && touch -d 2001-01-01 gmon.out");
    assert_contains(json_report(WORDS(in_scratch("gmon.out"))), "newer than its gmon.out");
    setenv("GPROF", "no-such-gprof", 1);
    assert_fails(WORDS(in_scratch("gmon.out")), 1, "install binutils");
    setenv("GPROF", "false", 1);
    assert_fails(WORDS(in_scratch("gmon.out")), 1, "false failed");
    unsetenv("GPROF");
}

static void use_fake_perf(const char *script) {
    Buffer text = {0};
    buffer_printf(&text, "#!/bin/sh\n%s\n", script);
    assert_int_equal(chmod(scratch_file("bin/perf", buffer_text(&text)), 0700), 0);
    buffer_free(&text);
}

TEST(what_only_perf_decodes_goes_through_it) {
    char *path = memory_copy_string(getenv("PATH"));
    scratch_file("threads; x/data", text_of("PERFILE2"));
    setenv("PATH", in_scratch("bin"), 1);
    assert_fails(WORDS(in_scratch("threads; x")), 1,
                 "run 'perf script -i FILE > script.txt' where it is installed");
    use_fake_perf("test -d \"$4\" && printf 'mill 1 1.0: 5 cycles:\\n\\t10 grind (/m)\\n\\t20 "
                  "main (/m)\\n\\n'");
    const char *json = json_report(WORDS(in_scratch("threads; x")));
    assert_near(json_field(json, "main", "total"), 5, 0);
    assert_contains(json, "Read through perf script");
    use_fake_perf("printf 'mill 1 1.0: 5 cycles:\\n\\t10 grind (/m)\\n\\n'; echo cannot unwind "
                  ">&2; exit 1");
    assert_fails(WORDS(in_scratch("threads; x")), 1, "perf failed: cannot unwind");
    setenv("PATH", path, 1);
    free(path);
}

TEST(gmon_out_has_source_lines_if_its_program_has) {
    require_tool("cc");
    require_tool("gprof");
    scratch_file("hot.c",
                 text_of("#include <time.h>\nvoid spin(void) {\n"
                         "    for (volatile int i = 0; i < 9000000; i++) {}\n}\n"
                         "int main(void) { while (clock() < CLOCKS_PER_SEC / 5) spin(); }\n"));
    run_in_scratch("cc -pg -o plain hot.c && cc -pg -g -o hot hot.c && ./hot && touch gmon.out");
    char *program = memory_copy_string(in_scratch("hot"));
    char *recording = memory_copy_string(in_scratch("gmon.out"));
    double self = json_field(json_report(WORDS(program, recording)), "spin", "self");
    const char *json = json_report(WORDS(program, recording, "--filter=spin"));
    assert_near(json_field(json, "spin", "self"), self, 1e-9);
    assert_near(json_field(json, "spin", "total"), self, 0.011);
    json = json_report(WORDS(program, recording, "--group=line"));
    assert_true(self > 0 && json_field(json, in_scratch("hot.c:3"), "self") > self * 0.7);
    assert_fails(WORDS(in_scratch("plain"), recording, "--annotate=spin"), 1,
                 "plain has no debug information. Build it with -g");
    free(recording);
    free(program);
}

TEST(advice_on_source_lines_fits_the_input) {
    assert_fails(WORDS(EXAMPLE, "--annotate=main"), 1, "the program with its gmon.out");
    assert_fails(WORDS("perf-report/self-graph.txt", "--annotate=grind"), 1,
                 "open perf.data itself");
    assert_fails(WORDS("bakery/before.folded", "--annotate=main"), 1, "The profiler recorded none");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gmon_out_opens_with_its_program),
        cmocka_unit_test(what_only_perf_decodes_goes_through_it),
        cmocka_unit_test(gmon_out_has_source_lines_if_its_program_has),
        cmocka_unit_test(advice_on_source_lines_fits_the_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
