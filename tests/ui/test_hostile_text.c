/* No size of screen and no text in a profile can break the layout or reach the terminal. */
#include "tests/support/report.h"
#include "tests/support/screen.h"
#include "ui/text/display.h"

/* An 8-bit CSI, a bell, a backspace, a right-to-left override, bad bytes, and wide characters. */
#define NASTY                                                                                      \
    "\xc2\x9b"                                                                                     \
    "2J\a\b\xe2\x80\xae\xff\xc3"                                                                   \
    "漢字e\xcc\x81"

static const char *hostile_profile(void) {
    scratch_file("папка/" NASTY ".c", text_of("int f() {\n\t\x1b[2J\x1b]0;title\a" NASTY "\n}\n"));
    return scratch_file(
        "папка/\x1b[2J" NASTY,
        text_of(
            "{\"$schema\": \"https://www.speedscope.app/file-format-schema.json\", \"shared\": "
            "{\"frames\": ["
            "{\"name\": "
            "\"\\u001b]0;"
            "x\\u0007\\r\\n\\\"\\u202e漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字\"},"
            "{\"name\": \"Мельница::молоть\xff\", \"file\": \"\\u009b2J\\u0007\\b\\u202e\xff\xc3"
            "漢字e\xcc\x81.c\", \"line\": 2}]},"
            "\"profiles\": [{\"type\": \"sampled\", \"name\": \"\\u001b[31m\", \"unit\": \"none\","
            "\"samples\": [[0, 1], [0]], \"weights\": [3, 1]}]}"));
}

static void assert_harmless(const char *output) {
    for (Text rest = text_of(output); rest.length;) {
        int32_t code = display_take_code_point(&rest);
        bool is_control = (code < ' ' && code != '\n') || (code >= 0x7f && code < 0xa0);
        if (is_control || code == 0x202e)
            fail_msg("U+%04X is in:\n%s", code, output);
    }
}

static void assert_fits(Screen *screen) {
    const char *shown = screen_text(screen);
    assert_harmless(shown);
    for (int y = 0; y < screen->height; y++) {
        int columns = 0;
        for (int x = 0; x < screen->width; x++)
            columns += display_width(text_of(screen->canvas.cells[y * screen->width + x].bytes));
        assert_int_equal(columns, screen->width);
    }
}

static void try_every_size(const char *const *arguments, const char *const *states) {
    static const int WIDTHS[] = {1, 2, 3, 4, 5, 7, 10, 14, 21, 22, 35, 41, 59, 60, 79, 131};
    static const int HEIGHTS[] = {1, 2, 3, 4, 5, 6, 8, 10, 16, 25};
    Screen *screen = screen_open(arguments);
    for (; *states; states++) {
        screen_press(screen, *states);
        for (size_t i = 0; i < COUNT_OF(WIDTHS) * COUNT_OF(HEIGHTS); i++) {
            screen->width = WIDTHS[i % COUNT_OF(WIDTHS)];
            screen->height = HEIGHTS[i / COUNT_OF(WIDTHS)];
            assert_fits(screen);
        }
    }
    screen_close(screen);
}

TEST(every_view_at_every_size) {
    try_every_size(WORDS(hostile_profile()),
                   WORDS("", "Tab", "Tab a", "Esc 2", "3", "4", "f / x", "Esc i", "q T", "q m"));
    try_every_size(WORDS("build"), WORDS("", "]", "] E", "M 2 ["));
    try_every_size(WORDS("--base", "source/script.txt", "source/script.txt"), WORDS("", "4"));
}

TEST(source_text_is_neutralised) {
    Screen *screen = screen_open(WORDS(hostile_profile()));
    assert_contains(screen_press(screen, "a"), "?[2J?]0;title?");
    assert_contains(screen_text(screen), "漢字e\xcc\x81");
    screen_close(screen);
}

TEST(reports_are_harmless_and_the_same_in_an_ascii_locale) {
    display_init();
    const char *forms[] = {"text", "markdown", "folded", "json"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        setenv("LC_ALL", "C.UTF-8", 1);
        Process unicode = process_run(WORDS("--output", forms[i], hostile_profile()));
        setenv("LC_ALL", "C", 1);
        Process ascii = process_run(WORDS("--output", forms[i], hostile_profile()));
        assert_harmless(buffer_string(&unicode.out));
        assert_contains(buffer_string(&unicode.out), "Мельница::молоть");
        assert_string_equal(buffer_string(&ascii.out), buffer_string(&unicode.out));
        process_free(&unicode);
        process_free(&ascii);
    }
    assert_contains(json_report(WORDS(hostile_profile())),
                    "\"\\u001b]0;x\\u0007\\u000d\\u000a\\\"\\u202e漢字");
    assert_fails(WORDS("--callers", NASTY, hostile_profile()), 2, "'?2J?????漢字e");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_view_at_every_size),
        cmocka_unit_test(source_text_is_neutralised),
        cmocka_unit_test(reports_are_harmless_and_the_same_in_an_ascii_locale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
