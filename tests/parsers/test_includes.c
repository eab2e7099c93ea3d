/* Finding #include lines, reading lists of dependencies, and the graph's lines in a recording. */
#include "parsers/includes/dependencies.h"
#include "parsers/includes/directives.h"
#include "parsers/includes/usage.h"
#include "parsers/includes/vocabulary.h"
#include "tests/support/profiles.h"
#include "tests/support/report.h"
#include "tests/support/screen.h"
#include "tests/support/shell.h"
#include "tests/support/tools.h"

#include <stdio.h>

/* Each as LINE:HEADER, with a mark for what stands between it and the preprocessor. */
static void assert_directives(const char *content, const char *expected) {
    static const char *const MARKS[] = {"", "?", "??", "!"};
    Directives found = directives_find(text_of(content), NULL, NULL);
    Buffer text = {0};
    ARRAY_EACH (each, found)
        buffer_printf(&text, "%s%u:%.*s%s%s", text.length ? " " : "", each->line,
                      TEXT_ARGS(each->spelled), MARKS[each->condition], each->needs ? "m" : "");
    assert_string_equal(buffer_string(&text), expected);
    buffer_free(&text);
    ARRAY_FREE(found);
}

TEST(only_real_directives_are_found) {
    assert_directives(
        "\xef\xbb\xbf#include <a>\r\n  #  include\"b.h\" // c\r\n/* x */ #include_next <d>",
        "1:<a> 2:\"b.h\" 3:<d>");
    assert_directives("// #include <a>\n/*\n#include <b>\n*/ x #include <c>\n#include <d>\n",
                      "5:<d>");
    assert_directives("s = R\"x(\n#include <a>\n)\")x\";\nn = 1'000; c = '\"';\n#include <b>\n",
                      "5:<b>");
    assert_directives("#include \\\n <a>\n#include <b>\n", "2:<a> 3:<b>");
    assert_directives(
        "// a \\\n#include <a>\n#error don't\n#include NAME\n#include <b>\n#include <", "5:<b>");
}

TEST(conditions_are_told_from_guards) {
    assert_directives(
        "#ifndef G\n#define G\n#include <a>\n#ifndef H\n#include <b>\n#endif\n#endif\n",
        "3:<a> 5:<b>?");
    assert_directives("#if !defined(G)\n#define G\n#include <a>\n#endif\n", "3:<a>");
    assert_directives("#if 0\n#include <a>\n#else\n#include <b>\n#endif\n#include <c>\n",
                      "2:<a>! 4:<b>? 6:<c>");
    assert_directives("#ifdef X\n#include <a>\n#endif\n#if defined(X) || Y\n#include <b>\n#endif\n"
                      "#ifdef __cplusplus\n#include <c>\n#endif\n",
                      "2:<a>??m 5:<b>? 8:<c>??");
}

/* The first letters of the headers that can be reached. */
static void assert_reached(const char *option, const char *expected) {
    Directives found = directives_find(
        text_of("#if __cplusplus > 201703L // 20\n#include <a>\n#elif __cplusplus>=201402\n"
                "#ifdef X\n#include <b>\n#endif\n#else\n#include <c>\n#endif\n"
                "#if __cplusplus <= 201402L && X\n#include <d>\n#else\n#include <e>\n#endif\n"
                "#if __cplusplus < 201103L || X\n#include <f>\n#endif\n"),
        NULL, NULL);
    Buffer letters = {0};
    ARRAY_EACH (each, found)
        if (standards_hold(each->standards, standard_of_command(text_of(option), CXX_14)))
            buffer_add_byte(&letters, each->spelled.start[1]);
    assert_string_equal(buffer_string(&letters), expected);
    buffer_free(&letters);
    ARRAY_FREE(found);
}

TEST(a_line_for_another_standard_is_not_reached) {
    assert_reached("-std=c++11", "cdef");
    assert_reached("-O2", "bdef");
    assert_reached("-std=gnu++1z", "bef");
    assert_reached("-std=c++20", "aef");
    assert_reached("-std=c++29", "abcdef");
}

static bool looks_unused(const char *header, const char *code) {
    Buffer padded = {0};
    buffer_printf(&padded, "int first_thing int second_thing int third_thing %s", code);
    bool looks_so =
        header_looks_unused(text_of(header), text_of("/w/mill.h"), buffer_text(&padded));
    buffer_free(&padded);
    return looks_so;
}

TEST(a_header_looks_used_when_something_is_named_after_it) {
    assert_true(looks_unused("regex", "std string"));
    assert_false(looks_unused("regex", "std regex_search"));
    assert_false(looks_unused("memory", "std unique_ptr"));
    assert_false(looks_unused("lex/token_list.h", "TokenList"));
    assert_false(looks_unused("impl/mill.inl", ""));
}

static bool declares(const char *content, const char *name) {
    Buffer code = {0};
    Arena arena = {0};
    Directives found = directives_find(text_of(content), &code, NULL);
    bool is_so = vocabularies_meet(vocabulary_declared(buffer_text(&code), &arena),
                                   vocabulary_mentioned(text_of(name), &arena));
    ARRAY_FREE(found);
    arena_free(&arena);
    buffer_free(&code);
    return is_so;
}

TEST(what_a_header_declares_is_what_others_can_name) {
    static const char HEADER[] =
        "namespace outer { class Announced; class API Shape final : Base { int member;\n"
        "#define MACRO 1\n}; enum class Hue : int { RED, GREEN }; const char *const TEXT = \"\";"
        "inline int area(int parameter) { int local = 0; } int Shape::method() {}"
        "template <class T = int> using Alias = std::vector<T>; } extern \"C\" { typedef int "
        "Count; }";
    for (Text names = text_of("Shape MACRO Hue RED GREEN TEXT area Alias Count"); names.length;) {
        char name[16];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(names.start, " "), names.start);
        text_take_until(&names, ' ');
        assert_true(declares(HEADER, name));
    }
    assert_false(declares(HEADER, "outer Announced member parameter local method vector T int"));
}

TEST(a_makefile_of_dependencies_gives_what_its_object_needs) {
    static const char PATHS[] = "a.c\0b c.h\0$d#.h";
    Buffer paths = {0};
    static const char *const FORMS[] = {"a.o a.d: a.c \\\r\n b\\ c.h $$d\\#.h\r\nb\\ c.h:\n",
                                        "a.d a.o:\\\n a.c b\\ c.h $$d\\#.h",
                                        "a.o: a.c\na.o: b\\ c.h\nx: y\na.o : $$d\\#.h\n"};
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        assert_true(dependencies_of_makefile(text_of(FORMS[i]), &paths));
        assert_int_equal(paths.length, sizeof PATHS);
        assert_memory_equal(paths.bytes, PATHS, sizeof PATHS);
    }
    assert_false(dependencies_of_makefile(text_of("import std.stdio : writeln;\n"), &paths));
    buffer_free(&paths);
}

#define SOURCES                                                                                    \
    "echo 'int x;' >x.h; echo '#include \"x.h\"' >y.h; echo '#include \"y.h\"' >a.c;"              \
    "printf '#include <stdio.h>\\n#include \"x.h\"\\n' >b.c;"

#define NINJA_BUILD                                                                                \
    SOURCES                                                                                        \
    "printf 'rule cc\\n command = cc -MD -MF $out.d -c $in -o $out\\n depfile = $out.d\\n"         \
    " deps = gcc\\nbuild a.o: cc a.c\\nbuild b.o: cc b.c\\n' >build.ninja; ninja >/dev/null;"

TEST(ninja_tells_what_a_header_rebuilds) {
    require_tool("ninja");
    shell_output(NINJA_BUILD);
    const char *json = json_report(WORDS(shell_path(".")));
    double first = json_field(json, "a.o", "self");
    double both = first + json_field(json, "b.o", "self");
    json = json_report(WORDS("--group=header", shell_path(".ninja_log")));
    assert_near(json_field(json, "x.h", "units"), 2, 0);
    assert_near(json_field(json, "x.h", "rebuild"), both, 1e-9);
    assert_near(json_field(json, "y.h", "rebuild"), first, 1e-9);
    assert_fails(WORDS("--group=include", shell_path(".")), 1, "proftui record");
    json = shell_output(NINJA_BUILD
                        "printf '\\77\\0' >>.ninja_deps; proftui --group=header --output=json .");
    assert_contains(json, "The .ninja_deps is damaged");
    assert_near(json_field(json, "x.h", "units"), 2, 0);
}

TEST(d_files_alone_count_the_units_of_a_header) {
    const char *json = shell_output(
        SOURCES "mkdir out; cc -MD -c a.c -o out/a.o; cc -MD -c b.c -o out/b.o;"
                "proftui --output=recording out | proftui --group=header --output=json");
    assert_near(json_field(json, "x.h", "units"), 2, 0);
    assert_true(isnan(json_field(json, "x.h", "rebuild")));
    assert_contains(shell_output(SOURCES "sed -i s/y.h/w.h/ a.c; mv y.h w.h; cc -MD -c a.c b.c;"
                                         "proftui --group=header --top=1 ."),
                    "x.h");
}

TEST(a_graph_that_makes_no_sense_is_damage) {
    static const char *const LINES[] = {"include 0 2 1 0 0 <a>",
                                        "include 0 1 1 0 3 <a>",
                                        "own 2",
                                        "reads 1 0 0 0",
                                        "reads 0 - 0 0 0 - 0 0",
                                        "reads 0 - 0 0\nrepeats 0",
                                        "inactive 1",
                                        "event Source % - 0 header",
                                        "nest 1 0",
                                        "costs 0 - 5",
                                        "unit 7 sampled % %",
                                        "unit 0 dreamt % %"};
    for (size_t i = 0; i < COUNT_OF(LINES); i++) {
        Buffer text = {0};
        buffer_printf(
            &text,
            "proftui-recording 2\nbuild 1 /w cc\nfork 0 0 - 1\nexit 0 5 0 5 0 1\nfile /a.c %% 1 0\n"
            "file /a.h %% 1 0\ninclude 0 1 1 0 0 <a.h>\n%s\nend 0 5\n",
            LINES[i]);
        Profile *profile = profile_from_text("recording", text.bytes);
        assert_int_equal(severity_of(profile, "is damaged"), SEVERITY_INCOMPLETE);
        profile_free(profile);
        buffer_free(&text);
    }
}

TEST(a_pasted_recording_keeps_its_compilers) {
    assert_survives_pasting("recording", "recording/mill.txt", "");
}

TEST(version_2_still_opens) {
    const char *json = json_report(WORDS("--group=include", "recording/version-2.rec"));
    assert_contains(json, "\"warnings\": []");
    assert_near(json_field(json, "common.h:1", "units"), 2, 0);
    assert_true(json_field(json, "common.h:1", "saving") > 0);
    json = json_report(WORDS("--group=include", "recording/version-2-kept.rec"));
    assert_true(json_field(json, "common.h:1", "saving") > 0);
}

int main(void) {
    require_tool_or_exit("cc");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_real_directives_are_found),
        cmocka_unit_test(conditions_are_told_from_guards),
        cmocka_unit_test(a_line_for_another_standard_is_not_reached),
        cmocka_unit_test(a_header_looks_used_when_something_is_named_after_it),
        cmocka_unit_test(what_a_header_declares_is_what_others_can_name),
        cmocka_unit_test(a_makefile_of_dependencies_gives_what_its_object_needs),
        cmocka_unit_test(ninja_tells_what_a_header_rebuilds),
        cmocka_unit_test(d_files_alone_count_the_units_of_a_header),
        cmocka_unit_test(a_graph_that_makes_no_sense_is_damage),
        cmocka_unit_test(a_pasted_recording_keeps_its_compilers),
        cmocka_unit_test(version_2_still_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
