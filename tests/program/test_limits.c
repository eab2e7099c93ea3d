/* Past each limit that the manual states, the program says why and exits with 1. */
#include "model/profile/limits.h"
#include "tests/support/report.h"
#include "tests/support/screen.h"
#include "tests/support/tmux.h"

#include <zstd.h>

/* A sanitizer cannot start under ulimit -v, so it is told to refuse large blocks instead. */
#define WITH_LITTLE_MEMORY                                                                         \
    "small=allocator_may_return_null=1:max_allocation_size_mb=4; "                                 \
    "export ASAN_OPTIONS=$ASAN_OPTIONS:$small TSAN_OPTIONS=$TSAN_OPTIONS:$small; "                 \
    "if (ulimit -c 0; ulimit -v 200000; '" PROFTUI_BINARY "' --version; exit) >/dev/null 2>&1; "   \
    "then ulimit -v 200000; fi; "
#define MANY_FUNCTIONS "seq -f 'main;f%0100.0f 1' 5000000"

static void assert_file_fails(Buffer *content, const char *cause) {
    assert_fails(WORDS(scratch_file("input", buffer_text(content))), 1, cause);
    buffer_free(content);
}

TEST(a_long_line) {
    Buffer text = {0};
    buffer_repeat(&text, "main;work 1\n", 5000);
    buffer_repeat(&text, "0123456789abcdef", LIMIT_LINE_BYTES / 16);
    buffer_add_string(&text, " 1\n");
    assert_file_fails(&text, "line 5001 is longer than 16 MiB");
}

TEST(a_deep_stack) {
    Buffer text = {0};
    buffer_repeat(&text, "main;work 1\n", 5000);
    buffer_repeat(&text, "f;", LIMIT_STACK_DEPTH);
    buffer_add_string(&text, "g 1\n");
    assert_file_fails(&text, "more than 1000000 frames deep");
}

TEST(a_call_chain_without_end) {
    Process process = process_run_command(
        WORDS("sh", "-c", "(echo 'app 7 1.0: 1 cycles:'; yes '\t10 f (/a)') | \"$0\"",
              (PROFTUI_BINARY)),
        NULL);
    assert_contains(buffer_string(&process.err), "more than 1000000 frames deep");
    assert_int_equal(process.status, 1);
    process_free(&process);
}

TEST(deep_json) {
    Buffer text = {0};
    buffer_add_string(&text,
                      "{\"traceEvents\": [{\"ph\": \"X\", \"ts\": 1, \"dur\": 1, \"args\": ");
    buffer_repeat(&text, "[", LIMIT_JSON_DEPTH);
    assert_file_fails(&text, "nested more than 2000016 deep");
}

TEST(many_events) {
    Buffer text = {0};
    for (int i = 0; i <= LIMIT_METRICS; i++)
        buffer_printf(&text, "app 7 1.000000: 1 event%d:\n\t1000 main+0x1 (/bin/app)\n\n", i);
    assert_file_fails(&text, "more than 256 events");
}

TEST(an_overflowing_sum) {
    Buffer text = {0};
    buffer_add_string(&text, "main;a 9223372036854775807\nmain;b 1\n");
    assert_file_fails(&text, "add up to more than 2^63");
    const char *half = scratch_file("half", text_of("main;a 5000000000000000000\n"));
    assert_fails(WORDS(half, half), 1, "add up to more than 2^63");
}

TEST(a_decompression_bomb) {
    enum { MEMBER = 4 << 20 };
    /* A pprof field of no known number, which is passed over at once, and its length. */
    static const char UNKNOWN_FIELD[] = "\xfa\x07\xfa\xff\xff\x01";
    char *plain = NEW(char, MEMBER);
    memcpy(plain, UNKNOWN_FIELD, sizeof UNKNOWN_FIELD);
    char packed[1024];
    size_t length = ZSTD_compress(packed, sizeof packed, plain, MEMBER, 1);
    free(plain);
    assert_false(ZSTD_isError(length));
    Buffer bomb = {0};
    for (int i = 0; i < 10 * (LIMIT_EXPANSION_BYTES / MEMBER); i++)
        buffer_add(&bomb, (Text){packed, length});
    assert_fails(WORDS("--format", "pprof", scratch_file("bomb", buffer_text(&bomb))), 1,
                 "expands more than 1000 times");
    buffer_free(&bomb);
}

TEST(exhausted_memory) {
    Process process = process_run_command(
        WORDS("sh", "-c", (WITH_LITTLE_MEMORY MANY_FUNCTIONS " | '" PROFTUI_BINARY "'")), NULL);
    assert_contains(buffer_string(&process.err), "proftui: out of memory; ");
    assert_string_equal(buffer_string(&process.out), "");
    assert_int_equal(process.status, 1);
    process_free(&process);
}

TEST(exhausted_memory_restores_the_terminal) {
    Tmux *tmux = tmux_start((TmuxOptions){
        .command = WITH_LITTLE_MEMORY "(echo 'main;f 1'; until test -e $HOME/go; do sleep 0.05; "
                                      "done; " MANY_FUNCTIONS ") | proftui"});
    tmux_wait_for(tmux, "q cancels");
    char path[4096];
    snprintf(path, sizeof path, "%s/go", tmux_home(tmux));
    fclose(fopen(path, "w"));
    tmux_wait_for(tmux, "proftui: out of memory; ");
    assert_int_equal(tmux_exit_status(tmux), 1);
    assert_true(tmux_was_restored(tmux));
    tmux_close(tmux);
}

TEST(a_huge_zstd_window) {
    /* A frame's signature, no flags, and a window of 1 GiB. */
    static const char FRAME[] = "\x28\xb5\x2f\xfd\x00\xa0\x01\x00\x00";
    assert_fails(WORDS(scratch_file("long", (Text){FRAME, sizeof FRAME - 1})), 1, "--long=31");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_line),
        cmocka_unit_test(a_deep_stack),
        cmocka_unit_test(a_call_chain_without_end),
        cmocka_unit_test(deep_json),
        cmocka_unit_test(many_events),
        cmocka_unit_test(an_overflowing_sum),
        cmocka_unit_test(a_decompression_bomb),
        cmocka_unit_test(exhausted_memory),
        cmocka_unit_test(exhausted_memory_restores_the_terminal),
        cmocka_unit_test(a_huge_zstd_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
