/* Inputs that are read through gprof and perf. */
#include "tests/support/report.h"
#include "tests/support/screen.h"
#include "tests/support/tmux.h"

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

TEST(source_lines_are_resolved_when_first_needed) {
    scratch_file("threads/data", text_of("PERFILE2"));
    use_fake_perf("printf 'mill 1 1.0: 5 cycles:\\n\\t10 grind (/m)\\n'\n"
                  "case $* in *srcline*) touch $HOME/asked; echo '  mill.c:6';; esac");
    Buffer command = {0};
    buffer_printf(&command, "PATH=%s:$PATH; proftui %s", in_scratch("bin"), in_scratch("threads"));
    Tmux *tmux = tmux_start((TmuxOptions){.command = buffer_string(&command)});
    tmux_wait_for(tmux, "grind");
    buffer_clear(&command);
    buffer_printf(&command, "%s/asked", tmux_home(tmux));
    assert_int_equal(access(buffer_string(&command), F_OK), -1);
    tmux_press(tmux, "f a");
    assert_contains(tmux_wait_for(tmux, "mill.c:6"), "focus grind");
    assert_int_equal(access(buffer_string(&command), F_OK), 0);
    tmux_press(tmux, "BSpace");
    tmux_wait_for(tmux, "[1 Flat]");
    tmux_press(tmux, "q");
    assert_int_equal(tmux_exit_status(tmux), 0);
    tmux_close(tmux);
    buffer_free(&command);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gmon_out_opens_with_its_program),
        cmocka_unit_test(what_only_perf_decodes_goes_through_it),
        cmocka_unit_test(source_lines_are_resolved_when_first_needed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
