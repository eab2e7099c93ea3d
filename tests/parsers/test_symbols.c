#include "tests/support/profiles.h"

static void assert_symbol(const char *symbol, const char *name, const char *file, uint32_t line) {
    Error error = {0};
    Builder *builder = builder_create(&error);
    Symbols *symbols = symbols_create(builder);
    Function function = symbols_describe(symbols, text_of(symbol), 0);
    symbols_free(symbols);
    Profile *profile = builder_finish(builder);
    assert_string_equal(profile_string(profile, function.symbol), symbol);
    assert_string_equal(profile_string(profile, function.name), name);
    assert_string_equal(profile_string(profile, function.file), file);
    assert_int_equal(function.line, line);
    profile_free(profile);
}

TEST(locations_leave_the_name) {
    assert_symbol("lookup(src/Lang/Scope.nqp:41)", "lookup", "src/Lang/Scope.nqp", 41);
    assert_symbol("term:sym<x>(NQP::src/G.nqp:7)", "term:sym<x>", "NQP::src/G.nqp", 7);
    assert_symbol("(src/G.nqp:9)", "(anonymous)", "src/G.nqp", 9);
    assert_symbol("run (C:\\Apps (x86)\\a.py:3)", "run", "C:\\Apps (x86)\\a.py", 3);
    assert_symbol("JS:*get size /my app/a.js:10:3", "get size", "/my app/a.js", 10);
    assert_symbol("LazyCompile:~ node:fs:12", "(anonymous)", "node:fs", 12);
    assert_symbol("py::Mill.grind:/srv/a.py", "Mill.grind", "/srv/a.py", 0);
}

TEST(lookalikes_stay_whole) {
    const char *names[] = {"f(auto:1)", "py::detail::cast", "RegExp:a.b:1", "_Zip", "_Run"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_symbol(names[i], names[i], "", 0);
}

TEST(mangled_names_are_demangled) {
    assert_symbol("_Z5grindmi", "grind(unsigned long, int)", "", 0);
    assert_symbol("__ZN4Mill4turnEv", "Mill::turn()", "", 0);
    assert_symbol("_Z5grindv@plt", "grind()@plt", "", 0);
    assert_symbol("_ZN4mill5grind17h0123456789abcdefE", "mill::grind", "", 0);
    assert_symbol("_RNvCs1234_4mill5grind", "mill::grind", "", 0);
}

TEST(long_symbols_are_demangled_and_deep_ones_do_no_harm) {
    Buffer symbol = {0};
    Buffer name = {0};
    buffer_add_string(&symbol, "_Z1f");
    buffer_repeat(&symbol, "N5outer5innerE", 100);
    assert_true(symbol_demangle(buffer_text(&symbol), true, &name));
    assert_contains(buffer_string(&name), "f(outer::inner, outer::inner, ");
    const int depths[] = {4000, 1000000};
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        buffer_truncate(&symbol, 4);
        buffer_repeat(&symbol, "P", depths[i]);
        buffer_add_string(&symbol, "i");
        assert_false(symbol_demangle(buffer_text(&symbol), true, &name));
    }
    buffer_free(&symbol);
    buffer_free(&name);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(locations_leave_the_name),
        cmocka_unit_test(lookalikes_stay_whole),
        cmocka_unit_test(mangled_names_are_demangled),
        cmocka_unit_test(long_symbols_are_demangled_and_deep_ones_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
