/* What proftui record sees inside real compilers. */
#include "model/base/memory.h"
#include "tests/support/mill.h"
#include "tests/support/report.h"
#include "tests/support/shell.h"
#include "tests/support/tools.h"

#include <stdio.h>

#define REPORT(...) json_report(WORDS(__VA_ARGS__, shell_path("proftui.1.rec")))

static const char *run_with(const char *compiler, const char *script) {
    setenv("CXX", compiler, 1);
    return shell_output(script);
}

static void assert_sees_the_mill(void) {
    const char *json = REPORT("--group=include");
    assert_contains(json, "\"warnings\": []");
    assert_near(json_field(json, "common.h:3", "estimated"), 0, 0);
    assert_true(json_field(json, "common.h:3", "saving") > 0);
    assert_near(json_field(json, "common.h:2", "saving"), 0, 0);
    assert_near(json_field(json, "common.h:2", "units"), 1, 0);
    json = REPORT("--group=unit");
    assert_true(json_field(json, "a.cpp", "front_end") > 0);
    assert_true(json_field(json, "a.cpp", "front_end") + json_field(json, "a.cpp", "back_end") <=
                json_field(json, "a.cpp", "self"));
}

/* The compiler itself says which headers go with a line. */
static void check_gcc(const char *compiler) {
    const char *difference = run_with(
        compiler, MILL_SOURCES
        "$CXX -O2 -g -c a.cpp -o plain.o; proftui record -- $CXX -O2 -g -c a.cpp; cmp a.o plain.o;"
        "read_by() { $CXX -O2 -M a.cpp | tr ' ' '\\n' | grep / | xargs realpath | sort -u; };"
        "proftui --group=include --callees=common.h:3 --output=csv proftui.1.rec | tail -n +2 |"
        "cut -d'\"' -f2 | xargs realpath | sort >predicted;"
        "read_by >with; sed -i.old 3d common.h; read_by | comm -23 with - | diff - predicted; wc "
        "-l <predicted");
    assert_true(strtol(difference, NULL, 10) > 10);
    assert_sees_the_mill();
    const char *json = REPORT("--group=pass");
    assert_true(json_field(json, "Parse", "self") > 0);
    assert_true(json_field(json, "Preprocess", "self") > 0);
    assert_true(json_field(json, "InstantiateFunction", "total") > 0);
    assert_contains(json, "{\"name\": \"pass ");
    assert_contains(REPORT("--group=instance", "--filter=^std::map"),
                    "\"file\": \"common.h\", \"line\": 5,");
    run_with(compiler, MILL_SOURCES "$CXX -w -x c++-header table.h;"
                                    "proftui record -- $CXX -include table.h -c a.cpp");
    assert_contains(REPORT("--group=include"), "\"warnings\": []");
}

/* PROFTUI_TEST_GCC names more, with spaces between. */
TEST(every_gcc_here_is_sampled) {
    char *compilers =
        strdup(shell_output("for name in g++ $(seq -f g++-%g 9 16) $PROFTUI_TEST_GCC; do"
                            "  command -v $name >/dev/null && echo $($name -dumpversion | cut -d. "
                            "-f1) $name; done | sort -un | cut -d' ' -f2"));
    size_t count = 0;
    for (char *rest = compilers, *name; (name = strtok_r(rest, "\n", &rest)); count++)
        check_gcc(name);
    free(compilers);
    assert_true(count >= (getenv("CI") ? 2 : 1));
}

#define SLOW_C                                                                                     \
    "seq -f 'int f%g(int, long, char);' 30000 >slow.h; printf '#include \"slow.h\"\\nint x;\\n' "  \
    ">a.c;"

TEST(c_is_sampled_with_many_jobs_at_once) {
    shell_output(SLOW_C
                 "proftui record -- sh -c 'for i in $(seq 64); do cc -c a.c -o $i.o & done; wait'");
    const char *json = REPORT("--group=include");
    assert_contains(json, "\"warnings\": []");
    assert_near(json_field(json, "a.c:1", "units"), 64, 0);
    assert_true(json_field(json, "a.c:1", "saving") > 0);
}

TEST(a_line_that_a_condition_leaves_out_is_no_route) {
    shell_output(SLOW_C "printf '#ifdef _WIN32\\n#include \"slow.h\"\\n#endif\\n#ifdef "
                        "GIVEN\\n#include \"b.h\"\\n#endif\\n' >>a.c;"
                        "sed -i '1i #pragma once' slow.h; echo '#pragma once' >b.h; sed -i '1a "
                        "#include \"b.h\"' a.c;"
                        "proftui record -- cc -DGIVEN -c a.c");
    const char *json = REPORT("--group=include");
    assert_near(json_field(json, "a.c:1", "sole_units"), 1, 0);
    assert_near(json_field(json, "a.c:2", "sole_units"), 0, 0);
    shell_output(SLOW_C
                 "printf '#if __cplusplus < 201402L\\n#include \"slow.h\"\\n#endif\\n' >>a.c;"
                 "sed -i '1i #pragma once' slow.h; mv a.c a.cpp;"
                 "proftui record -- sh -c 'g++ -c a.cpp; g++ -std=c++11 -c a.cpp'");
    assert_near(json_field(REPORT("--group=include"), "a.cpp:1", "sole_units"), 1, 0);
}

TEST(a_saving_that_a_doubtful_route_hides_is_a_lower_bound) {
    shell_output(SLOW_C "sed -i '1i #pragma once' slow.h;"
                        "printf '#if 1 + 1 == 3\\n#include \"slow.h\"\\n#endif\\n' >>a.c;"
                        "proftui record -- cc -c a.c");
    assert_near(json_field(REPORT("--group=include"), "a.c:1", "lower_bound"), 1, 0);
    assert_near(json_field(REPORT("--group=include"), "a.c:4", "lower_bound"), 0, 0);
    shell_output(SLOW_C "echo '#include \"slow.h\"' >>a.c; proftui record -- cc -c a.c");
    assert_near(json_field(REPORT("--group=include"), "a.c:1", "lower_bound"), 1, 0);
    assert_near(json_field(REPORT("--group=include"), "a.c:3", "lower_bound"), 1, 0);
}

TEST(a_line_is_in_use_if_its_file_names_anything_behind_it) {
    assert_string_equal(
        shell_output(
            "echo '#define FAST 1' >config.h; echo 'struct Deep { int n; };' >inner.h;"
            "echo '#include \"inner.h\"' >outer.h; echo 'int idle(void);' >spare.h; echo >kept.h;"
            "printf '#include \"config.h\"\\n#include \"outer.h\"\\n#include \"spare.h\"\\n"
            "#include \"kept.h\" // IWYU pragma: keep\\n#ifdef FAST\\n"
            "struct Deep first_thing, second_thing, third_thing;\\n#endif\\n' >a.c;"
            "seq -f 'int f%g(int);' 30000 >>inner.h; proftui record -o r -- cc -c a.c;"
            "zstd -dc r | awk '$1 == \"include\" && $5 { print $7 }'"),
        "\"spare.h\"\n");
}

TEST(a_header_is_the_projects_own_if_any_unit_takes_it_so) {
    shell_output(SLOW_C "mkdir lib; mv slow.h lib; echo '#include \"slow.h\"' >lib/l.h;"
                        "echo '#include <l.h>' >a.c;"
                        "proftui record -- sh -c 'cc -isystem lib -c a.c; cc -Ilib -c a.c'");
    assert_near(json_field(REPORT("--group=include"), "lib/l.h:1", "units"), 2, 0);
}

TEST(builds_are_paired_by_include_wherever_their_sources_lie) {
    const char *json = shell_output(
        SLOW_C "mkdir out; cd out; echo '#include \"../a.c\"' >all.c;"
               "proftui record -o 1 -- cc -c ../a.c; proftui record -o 2 -- cc -c all.c;"
               "proftui --base=1 --group=include --output=json 2");
    assert_int_equal(json_row_count(json), 2);
}

TEST(clang_units_read_what_their_precompiled_header_holds) {
    require_tool("clang++");
    shell_output(MILL_SOURCES "proftui record -- sh -c 'clang++ -w -x c++-header common.h -o c.pch;"
                              "for i in 1 2 3 4; do clang++ -include-pch c.pch -c a.cpp; done'");
    assert_near(json_field(REPORT("--group=header"), "table.h", "units"), 5, 0);
    assert_lacks(REPORT("--view=findings"), "\"pch\"");
    assert_fails(WORDS("--try=common.h:3", shell_path("proftui.1.rec")), 2, "precompiled header");
}

TEST(a_forced_or_precompiled_header_saves_nothing) {
    shell_output(MILL_SOURCES "proftui record -- g++ -include common.h -c a.cpp");
    assert_near(json_field(REPORT("--group=include"), "a.cpp:1", "sole_units"), 0, 0);
    shell_output(MILL_SOURCES "g++ -w -x c++-header common.h; proftui record -- g++ -c a.cpp");
    const char *json = REPORT("--group=include");
    assert_contains(json, "\"warnings\": []");
    assert_near(json_field(json, "a.cpp:1", "saving"), 0, 0);
    assert_near(json_field(REPORT("--group=header"), "table.h", "units"), 1, 0);
    shell_output(SLOW_C "printf '#ifndef G\\n#define G\\n#include \"slow.h\"\\n#endif\\n' >g.h;"
                        "echo '#include \"g.h\"' | tee a.c >p.h; proftui record -- sh -c "
                        "'cc -x c-header p.h; cc -include p.h -c a.c'");
    assert_near(json_field(REPORT("--group=header"), "g.h", "calls"), 1, 0);
    assert_fails(WORDS("--try=g.h:3", shell_path("proftui.1.rec")), 2, "precompiled header");
}

TEST(unity_builds_lto_and_ccache) {
    require_tool("ccache");
    shell_output(
        MILL_SOURCES
        "printf '#include \"a.cpp\"\\n#include \"b.cpp\"\\n' >all.cpp; export "
        "CCACHE_DIR=$PWD/cache;"
        "proftui record -- sh -c 'for i in 1 2; do ccache g++ -O2 -flto -fPIC -c all.cpp; done;"
        "g++ -O2 -flto -shared all.o -o mill.so'");
    assert_near(json_field(REPORT("--group=include"), "common.h:3", "units"), 1, 0);
    const char *json = REPORT("--view=findings");
    assert_contains(json, "\"warnings\": []");
    assert_lacks(json, ".cpp\\\" from");
    assert_lacks(json, "\"repeated\"");
    assert_true(json_field(REPORT("--group=unit"), "(outside units)", "back_end") > 0);
    assert_true(json_field(REPORT("--group=target"), "mill.so", "self") > 0);
}

static void assert_is_estimated(const char *line, const char *cause) {
    const char *json = REPORT("--group=include");
    assert_near(json_field(json, line, "estimated"), 1, 0);
    assert_true(json_field(json, line, "saving") > 0);
    assert_contains(json, "\"warnings\": [\"Header times are estimated");
    assert_contains(json, cause);
}

TEST(an_unknown_gcc_is_shared_out_by_bytes) {
    shell_output(
        MILL_SOURCES
        "mkdir 99; cp $(g++ -print-prog-name=cc1plus) 99; proftui record -- g++ -B99 -c a.cpp");
    assert_is_estimated("common.h:3", "is no GCC 9 to 16");
    assert_near(json_field(REPORT("--group=include"), "common.h:2", "saving"), 0, 0);
}

/* It has GCC's variables, and fills them with nonsense that points at itself. */
TEST(nothing_that_is_read_from_a_compiler_is_trusted) {
    shell_output(SLOW_C "mkdir 12; cat >fake.c <<'E'\n#include <time.h>\n"
                        "unsigned input_location = 77; int tree_code_type[9]; void *current_pass, "
                        "*current_function_decl;\n"
                        "void *table[64], **line_table = table;\n"
                        "int main(void) { for (int i = 0; i < 64; i++) table[i] = table; while "
                        "(clock() < 100000); }\nE\n"
                        "cc -rdynamic fake.c -o 12/cc1; proftui record -- 12/cc1 a.c");
    assert_is_estimated("a.c:1", "failed a check");
}

TEST(clang_is_traced_and_leaves_nothing) {
    require_tool("clang++");
    assert_string_equal(
        shell_output(MILL_SOURCES
                     "mkdir tmp; export TMPDIR=$PWD/tmp; clang++ -g -c a.cpp -o plain.o;"
                     "proftui record -- env -i /usr/bin/env PATH=$PATH clang++ -g -c a.cpp;"
                     "cmp a.o plain.o; find . -name '*.json'"),
        "");
    assert_sees_the_mill();
    assert_string_equal(
        shell_output(MILL_SOURCES
                     "proftui record -- clang++ -shared -fPIC a.cpp b.cpp; find . -name '*.json'"),
        "");
    assert_near(json_field(REPORT("--group=include"), "common.h:3", "sole_units"), 2, 0);
    assert_string_equal(
        shell_output(
            "mkdir -p d/e; ln -s d/e link; echo 'int x;' | tee a.c >h.h;"
            "proftui record -- sh -c 'clang -x c-header h.h; for o in --output=1.o "
            "\"--output 2.o\" \"-o 3.o -o4.o\" \"-o link/../5.o\"; do clang -c a.c $o; done';"
            "find . -name '*.json'"),
        "");
}

/* The compiler waits on a pipe while the build looks for a file with the trace's name. */
TEST(the_build_sees_no_file_of_the_recorders) {
    require_tool("clang");
    assert_string_equal(
        shell_output("mkfifo p.h; echo '#include \"p.h\"' >a.c; proftui record -- sh -c "
                     "'clang -c a.c & exec 3>p.h; ls a.*; exec 3>&-; wait'"),
        "a.c\n");
}

TEST(what_is_the_users_own_stays_so_under_clang) {
    require_tool("clang++");
    assert_string_equal(
        shell_output(MILL_SOURCES "proftui record -- clang++ -ftime-trace -c a.cpp; ls *.json"),
        "a.json\n");
    assert_sees_the_mill();
    assert_string_equal(
        shell_output(MILL_SOURCES
                     "echo mine >a.json; proftui record -- clang++ -c a.cpp; cat a.json"),
        "mine\n");
    assert_string_equal(
        shell_output(MILL_SOURCES
                     "F='-g -grecord-command-line -c a.cpp'; clang++ $F; mv a.o plain.o;"
                     "proftui record -- clang++ $F; cmp a.o plain.o"),
        "");
    assert_is_estimated("common.h:3", "could not be asked");
}

TEST(a_directory_of_traces_has_a_graph_while_its_sources_are_here) {
    require_tool("clang++");
    const char *json = shell_output(
        MILL_SOURCES "mkdir out; cd out; clang++ -O1 -ftime-trace -c ../a.cpp ../b.cpp; cd ..;"
                     "proftui --output=recording out >kept; rm common.h;"
                     "proftui --group=include --output=json kept");
    assert_near(json_field(json, "../common.h:3", "sole_units"), 2, 0);
    assert_near(json_field(json, "../common.h:2", "saving"), 0, 0);
    assert_contains(json_report(WORDS("--view=findings", shell_path("kept"))),
                    "Remove #include <regex>");
    assert_fails(WORDS("--group=include", shell_path("out")), 1, "needs the sources");
}

TEST(processes_only_leaves_the_compilers_alone) {
    shell_output(SLOW_C "proftui record --processes-only -- cc -c a.c");
    assert_fails(WORDS("--group=include", shell_path("proftui.1.rec")), 1,
                 "without --processes-only");
}

int main(void) {
#ifndef __x86_64__
    return EXIT_SKIPPED;
#endif
    require_tool_or_exit("g++");
    require_tool_or_exit("zstd");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_gcc_here_is_sampled),
        cmocka_unit_test(c_is_sampled_with_many_jobs_at_once),
        cmocka_unit_test(a_line_that_a_condition_leaves_out_is_no_route),
        cmocka_unit_test(a_saving_that_a_doubtful_route_hides_is_a_lower_bound),
        cmocka_unit_test(a_line_is_in_use_if_its_file_names_anything_behind_it),
        cmocka_unit_test(a_header_is_the_projects_own_if_any_unit_takes_it_so),
        cmocka_unit_test(builds_are_paired_by_include_wherever_their_sources_lie),
        cmocka_unit_test(clang_units_read_what_their_precompiled_header_holds),
        cmocka_unit_test(the_build_sees_no_file_of_the_recorders),
        cmocka_unit_test(a_forced_or_precompiled_header_saves_nothing),
        cmocka_unit_test(unity_builds_lto_and_ccache),
        cmocka_unit_test(an_unknown_gcc_is_shared_out_by_bytes),
        cmocka_unit_test(nothing_that_is_read_from_a_compiler_is_trusted),
        cmocka_unit_test(clang_is_traced_and_leaves_nothing),
        cmocka_unit_test(what_is_the_users_own_stays_so_under_clang),
        cmocka_unit_test(a_directory_of_traces_has_a_graph_while_its_sources_are_here),
        cmocka_unit_test(processes_only_leaves_the_compilers_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
