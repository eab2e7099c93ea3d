#include "model/base/memory.h"
#include "model/profile/limits.h"
#include "parsers/shared/lines.h"
#include "tests/support/testing.h"

#include <sys/socket.h>
#include <unistd.h>

/* Each line followed by `|`, or by `?` if it had no line end. Closes the input. */
static Buffer join_lines(Input *input, LogPrefix prefix, Error *error) {
    Lines lines;
    lines_init(&lines, input, prefix, error);
    Buffer joined = {0};
    for (Text line; lines_next(&lines, &line);) {
        buffer_add(&joined, line);
        buffer_add_byte(&joined, lines.unterminated ? '?' : '|');
    }
    lines_free(&lines);
    input_close(input);
    return joined;
}

/* A packet socket gives the two parts in two reads, as a slow pipe might. */
static Input *input_split_at(Text bytes, size_t split, Error *error) {
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends), 0);
    const Text parts[] = {text_before(bytes, split), text_from(bytes, split)};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i].length)
            assert_int_equal(write(ends[1], parts[i].start, parts[i].length), parts[i].length);
    close(ends[1]);
    return input_from_descriptor(ends[0], NULL, error);
}

static void assert_lines_of(Text bytes, const char *expected) {
    for (size_t split = 0; split <= bytes.length; split++) {
        Error error = {0};
        Buffer joined = join_lines(input_split_at(bytes, split, &error),
                                   paste_find_prefix(bytes, false, true), &error);
        assert_string_equal(error.message, "");
        assert_string_equal(buffer_string(&joined), expected);
        buffer_free(&joined);
    }
}

static void assert_lines(const char *text, const char *expected) {
    assert_lines_of(text_of(text), expected);
}

TEST(every_line_end_gives_the_same_lines) {
    assert_lines("first\n\n  b \t\n", "first||  b|");
    assert_lines("first\r\n\r\n  b \t\r\n", "first||  b|");
    assert_lines("first\r\r\n\r\r\n  b \t\r\r\n", "first||  b|");
    assert_lines("first\r\r  b \t\r", "first||  b|");
    assert_lines("first\ra\r\nb\n", "first|a|b|");
    assert_lines("", "");
}

TEST(a_last_line_without_an_end_is_marked) {
    assert_lines("first\n12", "first|12?");
    assert_lines("first\r\n12", "first|12?");
    assert_lines("first\r\n12\r", "first|12|");
    assert_lines("first\n12\x1b[3", "first|12?");
}

TEST(what_terminals_and_browsers_add_is_removed) {
    assert_lines("\x1b[1;31m9%\x1b[m\x1b(B f\x1b[K\n", "9% f|");
    assert_lines("\x1b]0;title\ag\x1b]8;;link\x1b\\h\n", "gh|");
    assert_lines("\xef\xbb\xbfx\xc2\xa0y\xe2\x80\x8bz\xc2\xa0\n\f\n", "x yz||");
    assert_lines("größe → 値\n", "größe → 値|");
    assert_lines_of((Text){"x\0y\n", 4}, "xy|");
}

TEST(log_prefixes_are_removed_and_indentation_is_kept) {
    const char *prefixes[] = {"> ",
                              ">> ",
                              "2024-05-06T07:08:09.1234567Z ",
                              "[07:08:09] ",
                              "#12 3.45 ",
                              "     [java] ",
                              "web_1  | ",
                              "> 07:08:09 [java] "};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        Buffer log = {0};
        buffer_printf(&log, "%sa\n%s\n%s  1 b\n", prefixes[i], prefixes[i], prefixes[i]);
        assert_lines(buffer_string(&log), "a||  1 b|");
        buffer_free(&log);
    }
}

TEST(a_stray_lookalike_is_not_a_prefix) {
    assert_lines("> a\nb\nc\n", "> a|b|c|");
    assert_lines("[1] a\n[1] b\n", "[1] a|[1] b|");
}

TEST(an_unread_line_comes_again_with_its_number) {
    Error error = {0};
    Input *input = input_from_memory(text_of("\x1b[1ma\nb\n"), &error);
    Lines lines;
    lines_init(&lines, input, (LogPrefix){0}, &error);
    Text line;
    assert_true(lines_next(&lines, &line));
    lines_unread(&lines);
    assert_true(lines_next(&lines, &line) && text_is(line, "a"));
    assert_int_equal(lines.number, 1);
    assert_true(lines_next(&lines, &line) && text_is(line, "b"));
    assert_int_equal(lines.number, 2);
    assert_false(lines_next(&lines, &line));
    assert_false(lines_next(&lines, &line));
    lines_free(&lines);
    input_close(input);
}

static Buffer join_lines_of(const Buffer *bytes, Error *error) {
    return join_lines(input_from_memory(buffer_text(bytes), error), (LogPrefix){0}, error);
}

TEST(no_line_is_lost_between_batches) {
    Buffer bytes = {0};
    Buffer expected = {0};
    for (int i = 0; i < 150000; i++) {
        buffer_printf(&bytes, "%d%s", i, i / 50000 == 1 ? "\r\n" : "\n");
        buffer_printf(&expected, "%d|", i);
    }
    Error error = {0};
    Buffer joined = join_lines_of(&bytes, &error);
    assert_true(text_equal(buffer_text(&joined), buffer_text(&expected)));
    buffer_free(&joined);
    buffer_free(&expected);
    buffer_free(&bytes);
}

TEST(a_line_may_reach_the_limit_but_not_pass_it) {
    const char *endings[] = {"", "\n", "x", "x\n"};
    Buffer bytes = {0};
    buffer_add_string(&bytes, "a\n");
    buffer_repeat(&bytes, "0123456789abcdef", LIMIT_LINE_BYTES / 16);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        buffer_truncate(&bytes, 2 + LIMIT_LINE_BYTES);
        buffer_add_string(&bytes, endings[i]);
        Error error = {0};
        Buffer joined = join_lines_of(&bytes, &error);
        bool too_long = endings[i][0] == 'x';
        assert_int_equal(joined.length, too_long ? 2 : 3 + LIMIT_LINE_BYTES);
        assert_int_equal(strstr(error.message, "line 2 is longer than") != NULL, too_long);
        buffer_free(&joined);
    }
    buffer_free(&bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_line_end_gives_the_same_lines),
        cmocka_unit_test(a_last_line_without_an_end_is_marked),
        cmocka_unit_test(what_terminals_and_browsers_add_is_removed),
        cmocka_unit_test(log_prefixes_are_removed_and_indentation_is_kept),
        cmocka_unit_test(a_stray_lookalike_is_not_a_prefix),
        cmocka_unit_test(an_unread_line_comes_again_with_its_number),
        cmocka_unit_test(no_line_is_lost_between_batches),
        cmocka_unit_test(a_line_may_reach_the_limit_but_not_pass_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
