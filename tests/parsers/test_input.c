#include "model/base/memory.h"
#include "model/profile/limits.h"
#include "parsers/shared/input.h"
#include "tests/support/testing.h"

#include <sys/socket.h>
#include <unistd.h>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

typedef enum { GZIP, ZSTD, CODECS } Codec;

typedef struct {
    Buffer bytes;
    Error error;
    bool cut_off;
} Outcome;

static size_t pack_gzip(char *out, size_t room, Text plain) {
    z_stream stream = {.next_in = (const Bytef *)plain.start,
                       .avail_in = (uInt)plain.length,
                       .next_out = (Bytef *)out,
                       .avail_out = (uInt)room};
    assert_int_equal(deflateInit2(&stream, 6, Z_DEFLATED, MAX_WBITS + 16, 8, 0), Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return stream.total_out;
}

static size_t pack_zstd(char *out, size_t room, Text plain) {
    ZSTD_CCtx *context = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    size_t length = ZSTD_compress2(context, out, room, plain.start, plain.length);
    assert_false(ZSTD_isError(length));
    ZSTD_freeCCtx(context);
    return length;
}

static void add_member(Buffer *packed, Codec codec, Text plain) {
    size_t room = 2 * plain.length + 100;
    char *out = NEW(char, room);
    buffer_add(packed, (Text){out, (codec == GZIP ? pack_gzip : pack_zstd)(out, room, plain)});
    free(out);
}

/* Rows that compress poorly, so that even the packed form takes several reads. */
static Buffer make_rows(unsigned count) {
    Buffer rows = {0};
    for (unsigned i = 0; i < count; i++)
        buffer_printf(&rows, "f%u %u\n", i, i * i * 2654435761U);
    return rows;
}

static void drain(Input *input, Outcome *outcome) {
    for (Text bytes; (bytes = input_peek(input, 1)).length; input_skip(input, bytes.length))
        buffer_add(&outcome->bytes, bytes);
    outcome->cut_off = input_was_cut_off(input);
    input_close(input);
}

static Outcome read_all(Text packed) {
    Outcome outcome = {0};
    drain(input_from_memory(packed, &outcome.error), &outcome);
    return outcome;
}

static void assert_whole(Outcome outcome, Text expected) {
    assert_string_equal(outcome.error.message, "");
    assert_false(outcome.cut_off);
    assert_true(text_equal(buffer_text(&outcome.bytes), expected));
    buffer_free(&outcome.bytes);
}

TEST(plain_bytes_pass_unchanged) {
    const char *texts[] = {"", "a", "\x1f", "\x28\xb5\x2f", "main;work 3\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_whole(read_all(text_of(texts[i])), text_of(texts[i]));
}

TEST(a_peek_gives_what_is_wanted_and_takes_nothing) {
    Buffer rows = make_rows(100000);
    for (Codec codec = 0; codec < CODECS; codec++) {
        Buffer packed = {0};
        add_member(&packed, codec, buffer_text(&rows));
        Outcome outcome = {0};
        Input *input = input_from_memory(buffer_text(&packed), &outcome.error);
        assert_true(input_peek(input, 1 << 20).length >= 1 << 20);
        input_skip(input, 5);
        drain(input, &outcome);
        assert_whole(outcome, text_from(buffer_text(&rows), 5));
        buffer_free(&packed);
    }
    buffer_free(&rows);
}

TEST(members_are_joined_however_they_arrive) {
    for (Codec codec = 0; codec < CODECS; codec++) {
        Buffer packed = {0};
        add_member(&packed, codec, text_of("one "));
        add_member(&packed, codec, text_of(""));
        add_member(&packed, codec, text_of("two"));
        assert_whole(read_all(buffer_text(&packed)), text_of("one two"));

        /* A packet socket gives one byte to each read. */
        int ends[2];
        assert_int_equal(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_NONBLOCK, 0, ends), 0);
        for (size_t i = 0; i < packed.length; i++)
            assert_int_equal(write(ends[1], packed.bytes + i, 1), 1);
        close(ends[1]);
        Outcome outcome = {0};
        drain(input_from_descriptor(ends[0], NULL, &outcome.error), &outcome);
        assert_whole(outcome, text_of("one two"));
        buffer_free(&packed);
    }
}

TEST(padding_and_skippable_frames_are_ignored) {
    Buffer packed = {0};
    add_member(&packed, GZIP, text_of("one "));
    buffer_add(&packed, (Text){"\0\0\0", 3});
    add_member(&packed, GZIP, text_of("two"));
    buffer_add(&packed, (Text){"\0\0\r\n", 4});
    assert_whole(read_all(buffer_text(&packed)), text_of("one two"));

    buffer_clear(&packed);
    buffer_add(&packed, (Text){"P*M\x18\2\0\0\0xy", 10});
    add_member(&packed, ZSTD, text_of("one"));
    assert_whole(read_all(buffer_text(&packed)), text_of("one"));
    buffer_free(&packed);
}

/* Packs each half of the text as a member, and returns where the second starts. */
static size_t add_halves(Buffer *packed, Codec codec, Text plain) {
    add_member(packed, codec, text_before(plain, plain.length / 2));
    size_t second = packed->length;
    add_member(packed, codec, text_from(plain, plain.length / 2));
    return second;
}

TEST(a_cut_anywhere_is_noticed_and_keeps_what_came_before) {
    Buffer rows = make_rows(20);
    for (Codec codec = 0; codec < CODECS; codec++) {
        Buffer packed = {0};
        size_t second = add_halves(&packed, codec, buffer_text(&rows));
        for (size_t length = 4; length < packed.length; length++) {
            Outcome outcome = read_all(text_before(buffer_text(&packed), length));
            assert_string_equal(outcome.error.message, "");
            assert_int_equal(outcome.cut_off, length != second);
            assert_true(text_starts_with(buffer_text(&rows), buffer_string(&outcome.bytes)));
            assert_true(length < second || outcome.bytes.length >= rows.length / 2);
            buffer_free(&outcome.bytes);
        }
        buffer_free(&packed);
    }
    buffer_free(&rows);
}

TEST(damage_anywhere_is_reported_or_harmless) {
    Buffer rows = make_rows(20);
    for (Codec codec = 0; codec < CODECS; codec++) {
        Buffer packed = {0};
        add_halves(&packed, codec, buffer_text(&rows));
        size_t refused = 0;
        for (size_t at = 4; at < packed.length; at++) {
            packed.bytes[at] ^= 0x55;
            Outcome outcome = read_all(buffer_text(&packed));
            packed.bytes[at] ^= 0x55;
            if (error_is_set(&outcome.error)) {
                assert_contains(outcome.error.message, "data is damaged");
                refused++;
            } else if (!outcome.cut_off) {
                assert_string_equal(buffer_string(&outcome.bytes), buffer_string(&rows));
            }
            buffer_free(&outcome.bytes);
        }
        assert_true(refused > packed.length / 2);
        buffer_free(&packed);
    }
    buffer_free(&rows);
}

/* How many bytes come out of many copies of one member. */
static size_t expand_copies(Codec codec, Text plain, size_t wanted, Error *error) {
    Buffer member = {0};
    Buffer packed = {0};
    add_member(&member, codec, plain);
    for (size_t size = 0; size < wanted; size += plain.length)
        buffer_add(&packed, buffer_text(&member));
    Input *input = input_from_memory(buffer_text(&packed), error);
    size_t total = 0;
    for (Text bytes; (bytes = input_peek(input, 1)).length; input_skip(input, bytes.length))
        total += bytes.length;
    input_close(input);
    buffer_free(&packed);
    buffer_free(&member);
    return total;
}

TEST(expansion_is_refused_only_when_both_large_and_steep) {
    enum { MEMBER = 4 << 20, LARGE = LIMIT_EXPANSION_BYTES + MEMBER };
    char *bytes = NEW(char, MEMBER);
    Text plain = {bytes, MEMBER};
    /* gzip makes these only about 500 times smaller. */
    Buffer valid_lines = {0};
    buffer_repeat(&valid_lines, "main;parse;f 12\n", MEMBER / 16);
    for (Codec codec = 0; codec < CODECS; codec++) {
        Error error = {0};
        assert_in_range(expand_copies(codec, buffer_text(&valid_lines), LARGE, &error),
                        LIMIT_EXPANSION_BYTES - MEMBER, LIMIT_EXPANSION_BYTES);
        assert_contains(error.message, "decompress it first");
    }
    buffer_free(&valid_lines);
    Error error = {0};
    assert_int_equal(expand_copies(ZSTD, plain, LIMIT_EXPANSION_BYTES, &error),
                     LIMIT_EXPANSION_BYTES);
    Buffer rows = make_rows(5000);
    memcpy(bytes, rows.bytes, rows.length);
    assert_int_equal(expand_copies(ZSTD, plain, LARGE, &error), LARGE);
    assert_string_equal(error.message, "");
    buffer_free(&rows);
    free(bytes);
}

TEST(a_path_that_cannot_be_read_says_what_to_do) {
    Error error = {0};
    assert_null(input_open("no/such/file", NULL, &error));
    assert_contains(error.message, "check the path");
    Outcome outcome = {0};
    drain(input_open(".", NULL, &outcome.error), &outcome);
    assert_contains(outcome.error.message, "name a readable file");
}

TEST(cancelling_ends_the_wait_on_a_silent_pipe) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(write(ends[1], "first", 5), 5);
    Progress progress = {0};
    Error error = {0};
    Input *input = input_from_descriptor(ends[0], &progress, &error);
    assert_true(text_is(input_peek(input, 1), "first"));
    assert_int_equal(progress.done, 5);
    progress.cancelled = true;
    assert_int_equal(input_peek(input, 6).length, 0);
    assert_string_equal(error.message, "cancelled");
    input_close(input);
    close(ends[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_bytes_pass_unchanged),
        cmocka_unit_test(a_peek_gives_what_is_wanted_and_takes_nothing),
        cmocka_unit_test(members_are_joined_however_they_arrive),
        cmocka_unit_test(padding_and_skippable_frames_are_ignored),
        cmocka_unit_test(a_cut_anywhere_is_noticed_and_keeps_what_came_before),
        cmocka_unit_test(damage_anywhere_is_reported_or_harmless),
        cmocka_unit_test(expansion_is_refused_only_when_both_large_and_steep),
        cmocka_unit_test(a_path_that_cannot_be_read_says_what_to_do),
        cmocka_unit_test(cancelling_ends_the_wait_on_a_silent_pipe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
