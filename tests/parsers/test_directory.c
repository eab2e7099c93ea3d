#include "parsers/load/load.h"
#include "tests/support/profiles.h"
#include "tests/support/screen.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define OTHER_TRACE "[{\"ph\":\"X\",\"ts\":0,\"dur\":5,\"name\":\"bake\"}]"
#define NINJA_LOG "# ninja log v5\n0\t250\t1\toven.o\tabc\n"

static const char *add_file(const char *name, const char *content) {
    return scratch_file(name, text_of(content));
}

/* The clang fixture, less its last `cut` bytes. It takes 10 ms. */
static const char *add_trace(const char *name, size_t cut) {
    Buffer trace = {0};
    read_whole_file("trace/oven.cpp.json", &trace);
    const char *path = scratch_file(name, text_before(buffer_text(&trace), trace.length - cut));
    buffer_free(&trace);
    return path;
}

static void add_link(const char *name, const char *target) {
    const char *path = add_file(name, "");
    assert_int_equal(unlink(path), 0);
    assert_int_equal(symlink(target, path), 0);
}

static Profile *load_around(const char *file, LoadOptions options, Error *error) {
    Buffer directory = {0};
    buffer_add(&directory, text_directory(text_of(file)));
    const char *path = buffer_string(&directory);
    Profile *profile = load_profile(&path, 1, &options, error);
    buffer_free(&directory);
    return profile;
}

static Profile *open_around(const char *file, LoadOptions options) {
    Error error = {0};
    Profile *profile = load_around(file, options, &error);
    assert_string_equal(error.message, "");
    return profile;
}

static const char *unit_of(const Profile *profile, size_t sample) {
    return profile_string(profile, profile_sample_task(profile, sample)->name);
}

TEST(each_trace_is_read_once_under_its_own_path) {
    const char *top = add_trace("tree/z.cpp.json", 0);
    add_trace("tree/lib/deep/a.cpp.json", 0);
    add_file("tree/compile_commands.json", "[{\"file\":\"z.cpp\"}]");
    add_link("tree/alias.json", "z.cpp.json");
    add_link("tree/lib/up", "..");
    add_link("tree/self.json", "self.json");
    const char *pipe = add_file("tree/pipe.json", "");
    assert_int_equal(unlink(pipe) | mkfifo(pipe, 0600), 0);
    Progress progress = {0};
    Profile *profile = open_around(top, (LoadOptions){.progress = &progress});
    assert_near(stored_total(profile, NULL), 0.02, 1e-9);
    assert_string_equal(unit_of(profile, 0), "lib/deep/a.cpp");
    assert_string_equal(unit_of(profile, profile->samples.count - 1), "z.cpp");
    assert_int_equal(profile->notes.count, 1);
    assert_true(progress.done > 0 && progress.done == progress.expected);
    profile_free(profile);
}

TEST(named_files_are_units_and_share_a_note) {
    const char *paths[] = {add_trace("named/a.cpp.json.gz", 0), add_trace("named/b.json", 0)};
    Error error = {0};
    Profile *profile = load_profile(paths, 2, &(LoadOptions){0}, &error);
    assert_string_equal(unit_of(profile, 0), "a.cpp");
    assert_int_equal(profile->notes.count, 1);
    profile_free(profile);
}

TEST(broken_and_foreign_traces_are_named_and_left_out) {
    add_trace("broken/cut.json", 200);
    add_file("broken/bad.json", "{\"traceEvents\":[{\"ph\":\"X\",\"ts\":1,,}]}");
    add_file("broken/steps.json", OTHER_TRACE);
    Profile *profile = open_around(add_trace("broken/good.json", 0), (LoadOptions){0});
    assert_near(stored_total(profile, NULL), 0.01, 1e-9);
    assert_true(has_note(profile, "cut.json: it is cut off"));
    assert_true(has_note(profile, "bad.json: its JSON is malformed"));
    assert_true(has_note(profile, "steps.json"));
    profile_free(profile);
}

TEST(other_traces_are_read_where_there_is_no_build) {
    Profile *profile = open_around(add_file("other/a.json", OTHER_TRACE), (LoadOptions){0});
    assert_near(stored_total(profile, NULL), 5e-6, 1e-12);
    profile_free(profile);
}

TEST(the_number_of_threads_changes_nothing) {
    const char *last = NULL;
    Buffer name = {0};
    for (int i = 0; i < 60; i++) {
        buffer_clear(&name);
        buffer_printf(&name, "many/%d.json", i);
        last = add_trace(buffer_string(&name), 0);
    }
    buffer_free(&name);
    Profile *serial = open_around(last, (LoadOptions){.jobs = 1});
    Profile *parallel = open_around(last, (LoadOptions){.jobs = 5});
    assert_near(stored_total(parallel, NULL), 0.6, 1e-9);
    assert_same_profile(parallel, serial);
    assert_memory_equal(parallel->samples.items, serial->samples.items,
                        serial->samples.count * sizeof(Sample));
    profile_free(serial);
    profile_free(parallel);
}

static void cancel(void *progress) {
    ((Progress *)progress)->cancelled = true;
}

TEST(loading_can_be_cancelled) {
    add_trace("cancel/a.json", 0);
    Progress progress = {.on_step = cancel, .watcher = &progress};
    Error error = {0};
    LoadOptions options = {.progress = &progress};
    assert_null(load_around(add_trace("cancel/b.json", 0), options, &error));
    assert_contains(error.message, "cancelled");
}

TEST(an_empty_build_names_the_flag) {
    Error error = {0};
    assert_null(load_around(add_file("empty/package.json", "{}"), (LoadOptions){0}, &error));
    assert_contains(error.message, "-ftime-trace");
}

TEST(the_ninja_log_is_the_only_metric_or_the_second) {
    const char *log = add_file("logged/.ninja_log", NINJA_LOG);
    Profile *profile = open_around(log, (LoadOptions){0});
    assert_near(stored_total(profile, NULL), 0.25, 1e-9);
    profile_free(profile);
    add_trace("logged/oven.json", 0);
    profile = open_around(log, (LoadOptions){0});
    assert_near(stored_total(profile, NULL), 0.01, 1e-9);
    assert_near(stored_total(profile, "ninja"), 0.25, 1e-9);
    profile_free(profile);
}

#define TARGET "CMakeFiles/app.dir/"

static const char *add_unit(const char *build, const char *source) {
    Buffer name = {0};
    buffer_printf(&name, "%s/" TARGET "%s.o", build, source);
    add_file(buffer_string(&name), "");
    buffer_truncate(&name, name.length - strlen("o"));
    buffer_add_string(&name, "json");
    const char *path = add_trace(buffer_string(&name), 0);
    buffer_free(&name);
    return path;
}

TEST(probes_and_sources_no_longer_built_are_left_out) {
    const char *top = add_file("now/build.ninja", "build " TARGET "a.cpp.o: cxx /src/a.cpp\n");
    add_unit("now", "a.cpp");
    add_unit("now", "gone.cpp");
    add_trace("now/CMakeFiles/3.25.1/CompilerIdCXX/a.json", 0);
    add_file("now/dep/" TARGET "build.make", "dep/" TARGET "b.cpp.o: /src/b.cpp\n");
    add_unit("now/dep", "b.cpp");
    add_file("now/app", "");
    add_trace("now/app.time-trace", 0);
    Profile *profile = open_around(top, (LoadOptions){0});
    assert_near(stored_total(profile, NULL), 0.03, 1e-9);
    assert_true(has_note(profile, "no longer built are left out: 1, starting with gone.cpp"));
    assert_true(has_note(profile, "configuring the build, are left out: 1"));
    assert_int_equal(warning_count(profile), 0);
    profile_free(profile);
}

TEST(a_trace_that_may_be_stale_counts_with_a_warning) {
    const char *top = add_file("stale/notes", "");
    struct timespec long_ago[2] = {{1000000000, 0}, {1000000000, 0}};
    assert_int_equal(utimensat(AT_FDCWD, add_unit("stale", "a.cpp"), long_ago, 0), 0);
    add_trace("stale/b.json", 0);
    Profile *profile = open_around(top, (LoadOptions){0});
    assert_near(stored_total(profile, NULL), 0.02, 1e-9);
    assert_int_equal(severity_of(profile, "older than their objects"), SEVERITY_DOUBT);
    assert_int_equal(severity_of(profile, "with no object"), SEVERITY_DOUBT);
    profile_free(profile);
}

TEST(an_unfinished_build_and_an_empty_trace_are_incomplete) {
    const char *top =
        add_file("half/build.ninja", "build " TARGET "a.cpp.o: cxx\nbuild " TARGET "b.cpp.o: cxx\n"
                                     "build " TARGET "c\\#d.cpp.o: cxx\n"
                                     "build CMakeFiles/tests.dir/t.cpp.o: cxx\n");
    add_unit("half", "a.cpp");
    add_file("half/c.cpp.json", "");
    add_file("half/settings.json", "{}");
    Profile *profile = open_around(top, (LoadOptions){0});
    assert_int_equal(severity_of(profile, "not built: 1, starting with b.cpp.o"),
                     SEVERITY_INCOMPLETE);
    assert_int_equal(severity_of(profile, "c.cpp.json: it is cut off"), SEVERITY_INCOMPLETE);
    assert_int_equal(warning_count(profile), 2);
    profile_free(profile);
}

TEST(the_empty_stem_of_numbered_files_is_passed_over) {
    const char *paths[] = {
        add_file("calls.9", ""), add_file("calls.9-01", "thread: 1\nevents: Ir\nfn=a\n1 5\n"),
        add_file("calls.9-02", "thread: 2\nevents: Ir\nfn=a\n1 7\n"), add_file("nothing", "")};
    Error error = {0};
    Profile *profile = load_profile(paths, 3, &(LoadOptions){0}, &error);
    assert_near(stored_total(profile, NULL), 12, 0);
    assert_int_equal(profile_sample_task(profile, 1)->tid, 2);
    profile_free(profile);
    assert_null(load_profile(paths, 4, &(LoadOptions){0}, &error));
    assert_contains(error.message, "nothing: it is empty");
}

#define FAILED_COMPILE                                                                             \
    "{\"traceEvents\":[{\"ph\":\"X\",\"ts\":1,\"dur\":8,\"name\":\"Frontend\"},"                   \
    "{\"ph\":\"X\",\"ts\":0,\"dur\":9,\"name\":\"ExecuteCompiler\"}]}"

TEST(a_compile_that_stopped_before_its_back_end_has_failed) {
    const char *top = add_file("first/build.ninja", "build " TARGET "a.cpp.o: cxx\n");
    add_file("first/" TARGET "a.cpp.json", FAILED_COMPILE);
    Profile *profile = open_around(top, (LoadOptions){0});
    assert_int_equal(severity_of(profile, "not built: 1"), SEVERITY_INCOMPLETE);
    profile_free(profile);
    top = add_file("plain/b.json", FAILED_COMPILE);
    add_unit("plain", "a.cpp");
    profile = open_around(top, (LoadOptions){0});
    assert_int_equal(severity_of(profile, "no object: 1, starting with b"), SEVERITY_INCOMPLETE);
    profile_free(profile);
}

TEST(a_removed_target_is_left_out_and_cleaned_ones_get_a_warning) {
    const char *top = add_file("made/Makefile", "");
    add_file("made/CMakeFiles/TargetDirectories.txt", "/build/CMakeFiles/app.dir\n");
    add_file("made/" TARGET "build.make", TARGET "a.cpp.o: /src/a.cpp\n");
    add_unit("made", "a.cpp");
    add_file("made/CMakeFiles/old.dir/build.make", "CMakeFiles/old.dir/b.cpp.o: /src/b.cpp\n");
    add_trace("made/CMakeFiles/old.dir/b.cpp.json", 0);
    add_trace("made/x/c.cpp.json", 0);
    add_trace("made/x/d.cpp.json", 0);
    Profile *profile = open_around(top, (LoadOptions){0});
    assert_true(has_note(profile, "no longer built are left out: 1, starting with b.cpp"));
    assert_int_equal(severity_of(profile, "earlier build: 2"), SEVERITY_DOUBT);
    profile_free(profile);
}

TEST(the_build_file_is_found_above_a_folder_of_one_letter) {
    const char *top = add_file("brief/build.ninja", "build x/" TARGET "a.cpp.o: cxx\n");
    add_unit("brief/x", "a.cpp");
    add_unit("brief/x", "gone.cpp");
    Profile *profile = open_around(top, (LoadOptions){0});
    assert_near(stored_total(profile, NULL), 0.01, 1e-9);
    profile_free(profile);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_trace_is_read_once_under_its_own_path),
        cmocka_unit_test(named_files_are_units_and_share_a_note),
        cmocka_unit_test(broken_and_foreign_traces_are_named_and_left_out),
        cmocka_unit_test(other_traces_are_read_where_there_is_no_build),
        cmocka_unit_test(the_number_of_threads_changes_nothing),
        cmocka_unit_test(loading_can_be_cancelled),
        cmocka_unit_test(an_empty_build_names_the_flag),
        cmocka_unit_test(the_ninja_log_is_the_only_metric_or_the_second),
        cmocka_unit_test(probes_and_sources_no_longer_built_are_left_out),
        cmocka_unit_test(a_trace_that_may_be_stale_counts_with_a_warning),
        cmocka_unit_test(an_unfinished_build_and_an_empty_trace_are_incomplete),
        cmocka_unit_test(the_empty_stem_of_numbered_files_is_passed_over),
        cmocka_unit_test(a_compile_that_stopped_before_its_back_end_has_failed),
        cmocka_unit_test(a_removed_target_is_left_out_and_cleaned_ones_get_a_warning),
        cmocka_unit_test(the_build_file_is_found_above_a_folder_of_one_letter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
