/* Every key of every action in the table must show that action's own effect. */
#include "tests/support/effect.h"
#include "tests/support/kiln.h"
#include "tests/support/screen.h"
#include "tests/support/tools.h"
#include "tests/ui/key_cases.h"
#include "ui/views/view_table.h"

enum { MOST_ARGUMENTS = 16 };

static void add_effect(Effect effect, Buffer *seen) {
    static const char *const NAMES[] = {
        [EFFECT_NONE] = "none", [EFFECT_QUIT] = "quit", [EFFECT_REPAINT] = "repaint",
        [EFFECT_SAVE] = "save", [EFFECT_COPY] = "copy", [EFFECT_EDIT] = "edit"};
    assert_in_range(effect.kind, 0, COUNT_OF(NAMES) - 1);
    buffer_printf(seen, "effect: %s ", NAMES[effect.kind]);
    if (effect.kind == EFFECT_SAVE || effect.kind == EFFECT_COPY || effect.kind == EFFECT_EDIT)
        add_squeezed(seen, effect.text);
    if (effect.kind == EFFECT_EDIT)
        buffer_printf(seen, ":%u\n", effect.line);
}

static Buffer look(const KeyCase *test, const char *mode, Text key) {
    Arena strings = {0};
    const char *arguments[MOST_ARGUMENTS] = {mode};
    size_t count = 1;
    for (Text rest = text_of(test->arguments); rest.length; count++) {
        assert_true(count + 1 < MOST_ARGUMENTS);
        arguments[count] = arena_copy(&strings, text_take_word(&rest));
    }
    Screen *screen = screen_open(arguments);
    screen_press(screen, test->before);
    screen_press(screen, arena_copy(&strings, key));
    Buffer seen = {0};
    add_squeezed(&seen, text_of(screen_press(screen, test->after)));
    buffer_add_string(&seen, "cursor: ");
    add_squeezed(&seen, text_of(screen_cursor(screen)));
    buffer_add_byte(&seen, '\n');
    add_effect(app_effect(screen->app), &seen);
    screen_close(screen);
    arena_free(&strings);
    return seen;
}

static void assert_each_key_works(const KeyCase *test, const char *mode, Text keys) {
    Buffer without = look(test, mode, text_of(""));
    while (keys.length) {
        Text key = text_take_word(&keys);
        print_message("%.*s under %s\n", TEXT_ARGS(key), mode);
        Buffer with = look(test, mode, key);
        assert_effect(buffer_string(&with), buffer_string(&without), test->shows, test->hides);
        buffer_free(&with);
    }
    buffer_free(&without);
}

static void shows_its_effect(void **state) {
    const KeyCase *test = *state;
    if (strstr(test->arguments, "--disassemble") && !(CAN_DISASSEMBLE_KILN && has_tool("objdump")))
        skip();
    Text keys = text_of(test->keys);
    size_t bar = text_find(keys, " | ");
    assert_each_key_works(test, "--keys=perf", text_before(keys, bar));
    assert_each_key_works(test, "--keys=vi",
                          bar == TEXT_NOT_FOUND ? keys : text_from(keys, bar + strlen(" | ")));
}

static bool has_case(const char *keys, const char *help) {
    const KeyCase *test = NULL;
    for (size_t i = 0; (test = key_case_at(i)); i++)
        if (strcmp(test->keys, keys) == 0 && strcmp(test->help, help) == 0)
            return true;
    print_error("Add a case to tests/ui/key_cases.c: {\"%s\", \"%s\", ...}\n", keys, help);
    return false;
}

TEST(every_action_has_a_case) {
    int missing = 0;
    const Action *action = NULL;
    for (size_t i = 0; (action = action_at(i)); i++) {
        Buffer keys = {0};
        buffer_add_string(&keys, action->keys);
        if (action->vi_keys)
            buffer_printf(&keys, " | %s", action->vi_keys);
        missing += !has_case(buffer_string(&keys), action->help);
        buffer_free(&keys);
    }
    assert_int_equal(missing, 0);
}

int main(void) {
    ARRAY(struct CMUnitTest) tests = {0};
    ARRAY_PUSH(tests, (struct CMUnitTest)cmocka_unit_test(every_action_has_a_case));
    const KeyCase *test = NULL;
    for (size_t i = 0; (test = key_case_at(i)); i++)
        ARRAY_PUSH(tests, (struct CMUnitTest){.name = test->help,
                                              .test_func = shows_its_effect,
                                              .initial_state = (void *)test});
    int failed = _cmocka_run_group_tests("keys", tests.items, tests.count, NULL, NULL);
    ARRAY_FREE(tests);
    return failed != 0;
}
