/* Damaged files are read or refused, and whatever is read can be reported. */
#include "tests/support/exercise.h"
#include "tests/support/profiles.h"
#include "tests/support/random.h"
#include "ui/text/display.h"

#include <glob.h>
#include <stdio.h>

enum { CUTS = 30, MUTANTS = 90, MOST_EDITS = 4, LONGEST_SPAN = 80, REPLAYS = 30 };

static const char *const EXTREMES[] = {
    "0",
    "-1",
    "4294967295",
    "4294967296",
    "9223372036854775807",
    "-9223372036854775808",
    "99999999999999999999",
    "9223372036.8",
    "9223372036854",
    "9223372036854775",
    "4611686018427387904",
    "1e-320",
    "1e308",
    "",
};

/* Decompressed, since a mutation seldom gets past a checksum. */
static Buffer read_plain(const char *path) {
    Buffer plain = {0};
    Error error = {0};
    Input *input = input_open(path, NULL, &error);
    assert_non_null(input);
    for (Text bytes; (bytes = input_peek(input, 1)).length; input_skip(input, bytes.length))
        buffer_add(&plain, bytes);
    input_close(input);
    return plain;
}

static void splice(Buffer *bytes, size_t start, size_t length, Text replacement) {
    Buffer spliced = {0};
    buffer_add(&spliced, text_before(buffer_text(bytes), start));
    buffer_add(&spliced, replacement);
    buffer_add(&spliced, text_from(buffer_text(bytes), start + length));
    buffer_free(bytes);
    *bytes = spliced;
}

/* Several become the same extreme, since it takes two to overflow a sum. */
static void replace_numbers(Buffer *bytes, size_t at, Random *random) {
    Text extreme = text_of(EXTREMES[random_below(random, COUNT_OF(EXTREMES))]);
    for (uint32_t left = 1U << random_below(random, 6); left; left--) {
        while (at < bytes->length && !is_digit(bytes->bytes[at]))
            at++;
        size_t length = strspn(buffer_string(bytes) + at, "0123456789.");
        bool replaces = length && (left == 1 || random_below(random, 3) == 0);
        if (replaces)
            splice(bytes, at, length, extreme);
        at += replaces ? extreme.length : length;
    }
}

static Text line_after(const Buffer *bytes, size_t at) {
    Text rest = text_from(buffer_text(bytes), at);
    text_take_until(&rest, '\n');
    return text_before(rest, text_find_byte(rest, '\n') + 1);
}

/* Puts a copy of one line before another, or in its place. */
static void copy_line(Buffer *bytes, size_t at, Random *random) {
    Text target = line_after(bytes, at);
    Text source = line_after(bytes, random_below(random, bytes->length + 1));
    splice(bytes, (size_t)(target.start - buffer_string(bytes)),
           random_below(random, 2) ? target.length : 0, source);
}

static void mutate(Buffer *bytes, Random *random) {
    size_t at = random_below(random, bytes->length + 1);
    size_t span = 1 + random_below(random, LONGEST_SPAN);
    Text elsewhere = text_from(buffer_text(bytes), random_below(random, bytes->length + 1));
    switch (random_below(random, 8)) {
    case 0:
        splice(bytes, at, 1, (Text){&(char){(char)random_below(random, 256)}, 1});
        break;
    case 1:
        splice(bytes, at, span, text_of(""));
        break;
    case 2:
        splice(bytes, at, 0, text_before(elsewhere, span));
        break;
    case 3:
        splice(bytes, at, 8, text_of("\xff\xff\xff\xff\xff\xff\xff\x7f"));
        break;
    case 4:
        copy_line(bytes, at, random);
        break;
    default:
        replace_numbers(bytes, at, random);
    }
}

/* Returns how many of the damaged copies could be read. */
static size_t damage(Text whole, const Format *format, Random *random) {
    size_t read = 0;
    for (int i = 0; i < CUTS + MUTANTS; i++) {
        Buffer copy = {0};
        buffer_add(&copy,
                   i < CUTS ? text_before(whole, random_below(random, whole.length + 1)) : whole);
        for (uint32_t edits = i < CUTS ? 0 : 1 + random_below(random, MOST_EDITS); edits; edits--)
            mutate(&copy, random);
        read += exercise_input(buffer_text(&copy), i % 4 ? format : NULL, random->draws);
        buffer_free(&copy);
    }
    return read;
}

TEST(cut_and_mutated_fixtures_of_every_format) {
    const Format *format = NULL;
    for (size_t i = 0; (format = format_at(i)); i++) {
        if (format == format_named("gmon")) /* gprof reads that */
            continue;
        char pattern[100];
        snprintf(pattern, sizeof pattern, "%s/*", format->name);
        glob_t paths;
        if (glob(pattern, 0, NULL, &paths) != 0)
            fail_msg("tests/fixtures/%s holds nothing", format->name);
        for (size_t file = 0; file < paths.gl_pathc; file++) {
            Buffer whole = read_plain(paths.gl_pathv[file]);
            Random random = {.seed = whole.length};
            if (!damage(buffer_text(&whole), format, &random))
                fail_msg("no damaged copy of %s got as far as a report", paths.gl_pathv[file]);
            buffer_free(&whole);
        }
        globfree(&paths);
    }
}

/* For inputs that found a fault, or that mutation seldom reaches. Each is named FORMAT.WHAT. */
TEST(kept_inputs) {
    glob_t paths;
    assert_int_equal(glob("damaged/inputs/*", 0, NULL, &paths), 0);
    for (size_t file = 0; file < paths.gl_pathc; file++) {
        Text file_name = text_base_name(text_of(paths.gl_pathv[file]));
        Text prefix = text_take_until(&file_name, '.');
        char name[100];
        snprintf(name, sizeof name, "%.*s", TEXT_ARGS(prefix));
        const Format *format = format_named(name);
        assert_true(format || text_is(prefix, "detect"));
        Buffer bytes = {0};
        read_whole_file(paths.gl_pathv[file], &bytes);
        exercise_input(buffer_text(&bytes), NULL, 0);
        /* The first seed is the fuzzer's. */
        for (uint64_t seed = bytes.length; seed < bytes.length + REPLAYS; seed++)
            exercise_input(buffer_text(&bytes), format, seed);
        buffer_free(&bytes);
    }
    globfree(&paths);
}

int main(void) {
    display_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cut_and_mutated_fixtures_of_every_format),
        cmocka_unit_test(kept_inputs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
