#include "model/query/names.h"
#include "tests/support/testing.h"
#include "ui/text/display.h"
#include "ui/text/numbers.h"
#include "ui/text/shorten.h"

#include <stdio.h>

static void assert_shortened(const char *name, int width, const char *expected) {
    display_init();
    Buffer out = {0};
    shorten_name(text_of(name), width, "…", &out);
    assert_string_equal(buffer_string(&out), expected);
    buffer_free(&out);
}

TEST(names_lose_arguments_then_templates_then_scopes) {
    const char *name =
        "void std::vector<long, std::allocator<long> >::push<long>(iterator, long&&)";
    assert_shortened(name, 80, name);
    assert_shortened(name, 60, "std::vector<long, std::allocator<long> >::push<long>(…)");
    assert_shortened(name, 30, "std::vector<…>::push<…>(…)");
    assert_shortened(name, 21, "…::vector<…>::push<…>");
    assert_shortened(name, 10, "…::push<…>");
    assert_shortened(name, 7, "push<…>");
    assert_shortened("org.example.lang.runtime.CallFrame.<init>", 20, "…CallFrame.<init>");
    assert_shortened("db::(anonymous namespace)::Merger::next", 30, "db::Merger::next");
    assert_shortened("<std::fs::File as std::io::Write>::write", 30, "<File as Write>::write");
    assert_shortened("<alloc::vec::Vec<T> as core::ops::Drop>::drop", 12, "…::drop");
    assert_shortened("ns::Matrix<double>::operator()(int, int) const", 28,
                     "ns::Matrix<…>::operator()(…)");
    assert_shortened("日本語の関数名", 7, "日本語…");
}

static void assert_scope(const char *name, const char *expected) {
    char scope[200];
    snprintf(scope, sizeof scope, "%.*s", TEXT_ARGS(name_scope(name_bare(text_of(name)))));
    assert_string_equal(scope, expected);
}

TEST(scopes_in_many_languages) {
    assert_scope("a::B<c::D>::f(e::G) const", "a::B<c::D>");
    assert_scope("bool a::operator< <int>(a::X)", "a");
    assert_scope("(anonymous namespace)::f(int)", "(anonymous namespace)");
    assert_scope("f(int)::{lambda()#1}::operator()() const", "f(int)::{lambda()#1}");
    assert_scope("net/http.(*conn).serve", "net/http.(*conn)");
    assert_scope("Array#<<", "Array");
    assert_scope("Compiler::Node.create", "Compiler::Node");
    assert_scope("Shop->open", "Shop");
    const char *unscoped[] = {"refine.lto_priv.0", "f.isra.0.cold", ".main",
                              "seek@@LIBC_2.1",    "term:sym<x>",   "walk store.index:1054"};
    for (size_t i = 0; i < COUNT_OF(unscoped); i++)
        assert_scope(unscoped[i], "");
}

TEST(figures_say_how_certain_they_are) {
    assert_string_equal(number_percent((Figure){1, 43.444, EXACT}).text, "43.44%");
    assert_string_equal(number_percent((Figure){1, 56.44, ESTIMATED}).text, "~56.4%");
    assert_string_equal(number_percent((Figure){1, 12.5, AT_LEAST}).text, ">=12.5%");
    assert_string_equal(number_percent((Figure){1, 0.001, EXACT}).text, "<0.01%");
    assert_string_equal(number_percent((Figure){0}).text, "-");
}

TEST(amounts_carry_their_unit) {
    assert_string_equal(number_amount(exactly(7.28e-9), UNIT_SECONDS).text, "7.28 ns");
    assert_string_equal(number_amount(exactly(0.9996), UNIT_SECONDS).text, "1.00 s");
    assert_string_equal(number_amount(exactly(999600), "calls").text, "1.00M");
    assert_string_equal(number_amount(exactly(0.0021), "ticks").text, "0.002");
    assert_string_equal(number_amount(exactly(1536), UNIT_BYTES).text, "1.50 KiB");
    assert_string_equal(number_with_unit(exactly(90932), "ticks").text, "90,932 ticks");
    assert_string_equal(number_with_unit(exactly(1), "samples").text, "1 sample");
}

TEST(hostile_text_is_neutralised) {
    display_init();
    Buffer out = {0};
    display_append(&out, text_of("a\x1b[2J\a\xc2\x9b\xe2\x80\xae\xff\xed\xa0\x80\tй"));
    assert_string_equal(buffer_string(&out), "a?[2J??????? й");
    buffer_free(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_lose_arguments_then_templates_then_scopes),
        cmocka_unit_test(scopes_in_many_languages),
        cmocka_unit_test(figures_say_how_certain_they_are),
        cmocka_unit_test(amounts_carry_their_unit),
        cmocka_unit_test(hostile_text_is_neutralised),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
