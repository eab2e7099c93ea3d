/* Holds the manual against the tables of keys, options, views and formats. */
#include "src/options.h"
#include "tests/support/profiles.h"
#include "ui/views/view_table.h"

/* The words of the man page's `.It` lines that start with `macro`, each between spaces. */
static void collect_items(const char *macro, Buffer *words) {
    Buffer page = {0};
    read_whole_file(SOURCE_DIR "/man/proftui.1", &page);
    for (Text rest = buffer_text(&page); rest.length;) {
        Text line = text_take_until(&rest, '\n');
        if (!text_starts_with(line, macro))
            continue;
        while (line.length) {
            Text word = text_take_word(&line);
            text_take_prefix(&word, "\\&");
            buffer_printf(words, " %.*s ", TEXT_ARGS(word));
        }
    }
    buffer_free(&page);
}

static void assert_has_word(const Buffer *words, const char *prefix, Text word) {
    char wanted[100];
    snprintf(wanted, sizeof wanted, " %s%.*s ", prefix, TEXT_ARGS(word));
    if (!strstr(buffer_string(words), wanted))
        fail_msg("the man page does not define%s", wanted);
}

TEST(every_key_is_defined) {
    Buffer words = {0};
    collect_items(".It Ic", &words);
    for (size_t i = 0; action_at(i); i++)
        for (Text keys = text_of(action_at(i)->keys); keys.length;)
            assert_has_word(&words, "", text_take_word(&keys));
    buffer_free(&words);
}

TEST(every_option_is_defined) {
    Buffer words = {0};
    collect_items(".It Fl", &words);
    for (size_t i = 0; option_at(i); i++)
        assert_has_word(&words, "-", text_of(option_at(i)->name));
    buffer_free(&words);
}

TEST(every_view_is_named) {
    Buffer words = {0};
    collect_items(".It Fl -view", &words);
    for (Text names = text_of(VIEW_CHOICES); names.length;)
        assert_has_word(&words, "", text_take_until(&names, '|'));
    buffer_free(&words);
}

TEST(every_format_is_described) {
    Buffer page = {0};
    read_whole_file(SOURCE_DIR "/docs/formats.md", &page);
    for (size_t i = 0; format_at(i); i++) {
        char cell[100];
        snprintf(cell, sizeof cell, "| `%s` |", format_at(i)->name);
        assert_contains(buffer_string(&page), cell);
    }
    buffer_free(&page);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_is_defined),
        cmocka_unit_test(every_option_is_defined),
        cmocka_unit_test(every_view_is_named),
        cmocka_unit_test(every_format_is_described),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
