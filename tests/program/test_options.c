/* Every option of the table must show its own effect on the real program. */
#include "src/options.h"
#include "tests/program/option_cases.h"
#include "tests/support/effect.h"
#include "tests/support/json_rows.h"
#include "tests/support/kiln.h"
#include "tests/support/screen.h"
#include "tests/support/tmux.h"
#include "tests/support/tools.h"

static void look_at_terminal(const OptionCase *test, const char *words, Buffer *seen) {
    Buffer command = {0};
    buffer_printf(&command, "proftui %s", words);
    Tmux *tmux = tmux_start((TmuxOptions){.command = buffer_string(&command), .columns = 100});
    buffer_free(&command);
    tmux_wait_for(tmux, "%");
    if (test->keys)
        tmux_type(tmux, test->keys);
    /* A prompt leaves the view alone, and shows that the keys before it were handled. */
    tmux_type(tmux, ":settled");
    add_squeezed(seen, text_of(tmux_wait_for(tmux, ":settled")));
    add_squeezed(seen, text_of(tmux_styled_screen(tmux)));
    buffer_printf(seen, "mouse %s", tmux_reports_mouse(tmux) ? "on" : "off");
    tmux_close(tmux);
}

static Process run_in_shell(Sight sight, const char *words) {
    Buffer script = {0};
    buffer_printf(&script, "proftui() { %s \"$0\" \"$@\"; }; proftui %s %s",
                  sight == THREADS ? PRELOAD("count_threads") : "",
                  sight == ROWS || sight == BINARY ? "--output=json" : "", words);
    Process process =
        process_run_command(WORDS("sh", "-c", buffer_string(&script), PROFTUI_BINARY), NULL);
    buffer_free(&script);
    return process;
}

static void look_at_output(Sight sight, const char *words, Buffer *seen) {
    Process process = run_in_shell(sight, words);
    if (sight == ROWS || sight == BINARY) {
        assert_string_equal(buffer_string(&process.err), "");
        yajl_val report = json_parse_report(buffer_string(&process.out));
        buffer_add_byte(seen, '[');
        json_describe_rows(report, seen);
        buffer_add_byte(seen, ']');
        yajl_tree_free(report);
    } else {
        add_squeezed(seen, buffer_text(&process.out));
        add_squeezed(seen, buffer_text(&process.err));
        buffer_printf(seen, "exit %d", process.status);
    }
    process_free(&process);
}

static Buffer look(const OptionCase *test, const char *option) {
    Buffer words = {0}, seen = {0};
    buffer_printf(&words, "%s %s", test->context, option);
    if (test->sight == SCREEN)
        look_at_terminal(test, buffer_string(&words), &seen);
    else
        look_at_output(test->sight, buffer_string(&words), &seen);
    buffer_free(&words);
    return seen;
}

static void build_recorded_binary(void) {
    require_tool("cc");
    const char *binary = scratch_file("opt/bakery/bakery", text_of(""));
    Process compiler = process_run_command(
        WORDS("cc", "-shared", "-nostdlib", "-o", binary, "bakery/bakery.s"), NULL);
    assert_int_equal(compiler.status, 0);
    process_free(&compiler);
    char *root = strndup(binary, text_find_last(text_of(binary), "/opt/"));
    setenv("ROOT", root, 1);
    free(root);
}

static void shows_its_effect(void **state) {
    const OptionCase *test = *state;
    if (test->sight == SCREEN)
        require_tool("tmux");
    bool disassembles =
        strstr(test->option, "--disassemble") || strstr(test->context, "--disassemble");
    if (disassembles && !(CAN_DISASSEMBLE_KILN && has_tool("objdump")))
        skip();
    if (test->sight == BINARY)
        build_recorded_binary();
    Buffer with = look(test, test->option);
    Buffer without = look(test, "");
    assert_effect(buffer_string(&with), buffer_string(&without), test->shows, test->hides);
    buffer_free(&with);
    buffer_free(&without);
}

/* Returns 1, and says what to add, if no case starts with this spelling. */
PRINTF_LIKE(1) static int lacks_case(const char *format, ...) {
    char spelling[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(spelling, sizeof spelling, format, arguments);
    va_end(arguments);
    const OptionCase *test = NULL;
    for (size_t i = 0; (test = option_case_at(i)); i++) {
        Text rest = text_of(test->option);
        if (text_take_prefix(&rest, spelling) && strchr("= ", text_first(rest)))
            return 0;
    }
    print_error("Add a case for %s to tests/program/option_cases.c\n", spelling);
    return 1;
}

TEST(every_option_letter_and_choice_has_a_case) {
    int missing = 0;
    const Option *option = NULL;
    for (size_t i = 0; (option = option_at(i)); i++) {
        missing += lacks_case("--%s", option->name);
        if (option->letter)
            missing += lacks_case("-%c", option->letter);
        Text choices = text_of(option->argument);
        for (bool any = text_contains(choices, "|"); any && choices.length;) {
            Text choice = text_take_until(&choices, '|');
            missing += lacks_case("--%s=%.*s", option->name, TEXT_ARGS(choice));
        }
    }
    assert_int_equal(missing, 0);
}

/* The table does not list the keys, but the refusal of another one does. */
TEST(every_sort_key_has_a_case) {
    Process process = process_run(WORDS("--sort=?"));
    Text keys = buffer_text(&process.err);
    keys = text_from(keys, text_find(keys, "none of "));
    assert_true(text_take_prefix(&keys, "none of "));
    int missing = 0;
    for (keys = text_take_until(&keys, ';'); keys.length;) {
        Text key = text_take_word(&keys);
        text_take_suffix(&key, ",");
        if (!text_is(key, "and"))
            missing += lacks_case("--sort=%.*s", TEXT_ARGS(key));
    }
    process_free(&process);
    assert_int_equal(missing, 0);
}

int main(void) {
    unsetenv("PROFTUI_OPTS");
    ARRAY(struct CMUnitTest) tests = {0};
    ARRAY_PUSH(tests,
               (struct CMUnitTest)cmocka_unit_test(every_option_letter_and_choice_has_a_case));
    ARRAY_PUSH(tests, (struct CMUnitTest)cmocka_unit_test(every_sort_key_has_a_case));
    const OptionCase *test = NULL;
    for (size_t i = 0; (test = option_case_at(i)); i++)
        ARRAY_PUSH(tests, (struct CMUnitTest){.name = test->option,
                                              .test_func = shows_its_effect,
                                              .initial_state = (void *)test});
    int failed = _cmocka_run_group_tests("options", tests.items, tests.count, NULL, NULL);
    ARRAY_FREE(tests);
    return failed != 0;
}
