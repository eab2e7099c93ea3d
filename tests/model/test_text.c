#include "model/base/eight_bytes.h"
#include "model/base/memory.h"
#include "model/base/text.h"
#include "tests/support/testing.h"

#define assert_text(actual, expected)                                                              \
    do {                                                                                           \
        Text found = (actual);                                                                     \
        if (!text_is(found, (expected)))                                                           \
            fail_msg("%s is \"%.*s\", not \"%s\"", #actual, TEXT_ARGS(found), (expected));         \
    } while (0)

TEST(slices_stay_inside_the_text) {
    Text text = text_of("abc");
    assert_text(text_before(text, 2), "ab");
    assert_text(text_before(text, TEXT_NOT_FOUND), "abc");
    assert_text(text_from(text, 2), "c");
    assert_text(text_from(text, TEXT_NOT_FOUND), "");
    assert_text(text_trim(text_of(" \t a b\t ")), "a b");
    assert_false(text_starts_with(text_before(text, 2), "abc"));
    assert_false(text_ends_with(text_from(text, 1), "abc"));
}

TEST(a_zeroed_text_is_empty) {
    Text none = {0};
    double number = 0;
    assert_text(text_trim(none), "");
    assert_text(text_take_word(&none), "");
    assert_text(text_take_last_word(&none), "");
    assert_text(text_take_until(&none, ','), "");
    assert_text(text_directory(none), "");
    assert_int_equal(text_find_last(none, "a"), TEXT_NOT_FOUND);
    assert_false(text_contains(none, "a"));
    assert_false(text_to_decimal(none, &number));
}

TEST(searches_pass_nuls_and_stop_at_the_end) {
    Text text = {"a::b\0::c:d::", 10};
    assert_int_equal(text_find(text, "::"), 1);
    assert_int_equal(text_find_last(text, "::"), 5);
    assert_int_equal(text_find_byte(text, 'c'), 7);
    assert_int_equal(text_find_last_byte(text, ':'), 8);
    assert_int_equal(text_find(text, "d:"), TEXT_NOT_FOUND);
}

TEST(words_and_fields_are_taken_from_either_end) {
    Text text = text_of("  one\ttwo,,three four  five ");
    assert_text(text_take_word(&text), "one");
    assert_text(text_take_last_word(&text), "five");
    assert_text(text_take_until(&text, ','), "two");
    assert_text(text_take_until(&text, ','), "");
    assert_text(text_take_until(&text, ','), "three four");
    assert_text(text, "");
}

TEST(a_phrase_matches_any_spacing) {
    Text text = text_of("  Flat \t profile:  rest");
    assert_false(text_take_phrase(&text, "Flat profiles"));
    assert_text(text, "  Flat \t profile:  rest");
    assert_true(text_take_phrase(&text, "Flat profile:"));
    assert_text(text, "rest");
    assert_false(text_starts_with_phrase(text_of("Flatprofile"), "Flat profile"));
}

TEST(integers_fail_rather_than_wrap) {
    int64_t value = 0;
    assert_true(text_to_digits(text_of("9223372036854775807"), &value));
    assert_int_equal(value, INT64_MAX);
    Text text = text_of("-042ms");
    assert_false(text_take_digits(&text, &value));
    assert_true(text_take_integer(&text, &value));
    assert_int_equal(value, -42);
    assert_text(text, "ms");
    /* The most negative integer would be taken for ABSENT. */
    const char *refused[] = {"", "-", "+1", " 1", "9223372036854775808", "-9223372036854775808"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        text = text_of(refused[i]);
        assert_false(text_take_integer(&text, &value));
        assert_text(text, refused[i]);
    }
}

TEST(hexadecimal_fills_64_bits) {
    uint64_t value = 0;
    assert_true(text_to_hex(text_of("0x00ffffFFFFffffFFFF"), &value));
    assert_int_equal(value, UINT64_MAX);
    assert_true(text_to_hex(text_of("9aB"), &value));
    assert_int_equal(value, 0x9ab);
    assert_false(text_to_hex(text_of("10000000000000000"), &value));
    assert_false(text_to_hex(text_of("0x"), &value));
    assert_false(text_to_hex(text_of("fg"), &value));
}

TEST(decimals_round_as_the_compiler_does) {
    const struct {
        const char *text, *rest;
        double value;
    } cases[] = {
        {"0.07", "", 0.07},     {"33.34%", "%", 33.34}, {"-12.5e3", "", -12500},  {"1E+2", "", 100},
        {"1.5e-7", "", 1.5e-7}, {"3.", ".", 3},         {"2events", "events", 2}, {"1,5", ",5", 1},
        {"1e+-2", "e+-2", 1},   {"4e-", "e-", 4},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text text = text_of(cases[i].text);
        double value = NAN;
        assert_true(text_take_decimal(&text, &value));
        assert_near(value, cases[i].value, 0);
        assert_text(text, cases[i].rest);
    }
}

TEST(decimals_are_always_finite) {
    const char *refused[] = {"", "-", ".", "nan", "inf", "1e309", "1e99999999999999999999"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        Text text = text_of(refused[i]);
        double value = 0;
        assert_false(text_take_decimal(&text, &value));
        assert_text(text, refused[i]);
    }
}

TEST(paths_split_at_either_slash) {
    assert_text(text_base_name(text_of("/a/b.c")), "b.c");
    assert_text(text_base_name(text_of("C:\\a\\b.c")), "b.c");
    assert_text(text_directory(text_of("/a/b.c")), "/a");
    assert_text(text_directory(text_of("/b.c")), "/");
    assert_text(text_directory(text_of("b.c")), "");
}

TEST(short_and_long_texts_are_searched_alike) {
    char text[200];
    for (size_t length = 4; length <= sizeof text; length++) {
        memset(text, 'a', sizeof text);
        text[length - 1] = 'b';
        assert_int_equal(text_find((Text){text, length}, "aab"), length - 3);
        assert_int_equal(text_find((Text){text, length}, "b"), length - 1);
        assert_false(text_contains((Text){text, length}, "aba"));
        assert_false(text_contains((Text){text, length}, "acb"));
        assert_false(text_contains((Text){text, length - 1}, "aab"));
    }
}

TEST(a_run_of_marked_bytes_ends_at_any_other_byte) {
    for (size_t at = 0; at < sizeof(EightBytes); at++) {
        for (int byte = 0; byte <= UINT8_MAX; byte++) {
            char text[] = "09090909";
            text[at] = (char)byte;
            ByteMarks digits = eight_bytes_between(eight_bytes_at(text), '0', '9');
            assert_int_equal(eight_bytes_run(digits), is_digit((char)byte) ? 8 : at);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slices_stay_inside_the_text),
        cmocka_unit_test(a_zeroed_text_is_empty),
        cmocka_unit_test(searches_pass_nuls_and_stop_at_the_end),
        cmocka_unit_test(words_and_fields_are_taken_from_either_end),
        cmocka_unit_test(a_phrase_matches_any_spacing),
        cmocka_unit_test(integers_fail_rather_than_wrap),
        cmocka_unit_test(hexadecimal_fills_64_bits),
        cmocka_unit_test(decimals_round_as_the_compiler_does),
        cmocka_unit_test(decimals_are_always_finite),
        cmocka_unit_test(paths_split_at_either_slash),
        cmocka_unit_test(short_and_long_texts_are_searched_alike),
        cmocka_unit_test(a_run_of_marked_bytes_ends_at_any_other_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
