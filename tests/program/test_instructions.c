/* Disassembly, through the real objdump. */
#include "tests/support/json_rows.h"
#include "tests/support/kiln.h"
#include "tests/support/report.h"
#include "tests/support/screen.h"
#include "tests/support/shell.h"
#include "tests/support/tools.h"

#include <stdio.h>

#define CALLGRIND KILN_ROOT, "kiln/kiln.callgrind"
/* For a script: a copy of the fixtures that it may change. */
#define COPY "cp -r $FIXTURES/kiln .; chmod -R u+w kiln; "

/* A field of the instruction at the address or, with 0, the sum over all of them. */
static double field_at(const char *json, uint64_t address, const char *field) {
    yajl_val report = json_parse_report(json);
    double sum = 0;
    yajl_val row = NULL;
    for (size_t i = 0; (row = member_item(report, "rows", i)); i++)
        if (!address || member_number(row, "address") == (double)address)
            sum += member_number(row, field);
    yajl_tree_free(report);
    return sum;
}

TEST(each_instruction_has_its_cost_and_its_line) {
    const char *json = json_report(WORDS(KILN, "--annotate=mix", "--disassemble", "-n"));
    assert_int_equal(json_row_count(json), 30);
    assert_near(field_at(json, 0, "samples"), 107, 0);
    assert_near(field_at(json, 0x4001f1, "samples"), 23, 0);
    assert_near(field_at(json, 0x4001f1, "line"), 2, 0);
    assert_near(field_at(json, 0x400206, "self_pct"), 21 / 1.38, 1e-6);
    assert_near(json_field(json, "imul %r10,%rcx", "address"), 0x4001e3, 0);
}

TEST(they_follow_the_query) {
    const char *json =
        json_report(WORDS(KILN, "--disassemble", "--annotate=mix", "-n", "--time=0.2,"));
    assert_near(field_at(json, 0, "samples"), 7, 0);
    json = json_report(WORDS(KILN, "--disassemble", "--annotate=mix", "--percentage=relative"));
    assert_near(field_at(json, 0, "self_pct"), 100, 1e-6);
    assert_lacks(shell_output("cd $FIXTURES; proftui " KILN_ROOT " kiln/kiln.data --annotate=fire "
                              "--disassemble --percentage=relative"),
                 "Total");
    json = json_report(
        WORDS(KILN, "--disassemble", "--annotate=wedge", "-n", "--inline", "--focus=wedge"));
    assert_near(field_at(json, 0, "samples"), 40, 0);
    assert_contains(json, "It was inlined. This is all of mix");
}

TEST(a_call_has_the_cost_of_its_callee) {
    const char *json = json_report(WORDS(KILN, "--annotate=fire", "--disassemble", "-n"));
    assert_near(field_at(json, 0x400267, "total_samples"), 31, 0);
    assert_near(json_field(json, "glaze", "total_samples"), 30, 0);
}

TEST(callgrind_counts_each_one) {
    const char *json = json_report(WORDS(CALLGRIND, "--annotate=fire", "--disassemble"));
    assert_near(field_at(json, 0x400230, "self"), 1, 0);
    assert_near(field_at(json, 0x400277, "self"), 300000, 0);
    double self = field_at(json, 0, "self"), total = field_at(json, 0, "total");
    json = json_report(WORDS(CALLGRIND));
    assert_near(json_field(json, "fire", "self"), self, 0);
    assert_near(json_field(json, "fire", "total"), total, 0);
}

TEST(keeping_callgrinds_addresses_changes_no_other_view) {
    Screen *screen = screen_open(WORDS(CALLGRIND, "--view=locations"));
    screen_press(screen, "E P");
    char *kept = strdup(strstr(app_effect(screen->app).text.start, "\n#  "));
    screen_close(screen);
    Process process = process_run(WORDS(CALLGRIND, "--view=locations"));
    assert_string_equal(strstr(buffer_string(&process.out), "\n#  "), kept);
    process_free(&process);
    free(kept);
}

TEST(the_screen_follows_jumps_and_calls) {
    Screen *screen = screen_open(WORDS(KILN, "--symbols=fire"));
    screen_press(screen, "a a");
    assert_string_equal(screen_cursor(screen), "400267:");
    assert_contains(screen_press(screen, "Enter"), "pot += pot % 977 + 1;");
    screen_press(screen, "q Down Down Down Down");
    assert_string_equal(screen_cursor(screen), "400277:");
    assert_golden("instructions", screen_text(screen));
    screen_press(screen, "Enter");
    assert_string_equal(screen_cursor(screen), "400260:");
    screen_press(screen, "s");
    assert_string_equal(screen_cursor(screen), "400260:");
    screen_press(screen, "Y");
    assert_contains(app_effect(screen->app).text.start, "--disassemble --no-source");
    assert_contains(screen_press(screen, "q"), "[1 Flat]");
    screen_close(screen);
}

TEST(they_need_no_debug_information) {
    Screen *screen = screen_open(WORDS(KILN_ROOT, "kiln/bare.data"));
    assert_contains(screen_press(screen, "a"), "400206:    shr    %rax");
    assert_contains(screen_text(screen), "400209:"); /* what follows the hottest is in view */
    assert_contains(screen_press(screen, "a"), "has no source lines for this function");
    screen_close(screen);
}

static void assert_script_fails(const char *script, const char *cause) {
    const Process *process = shell_run(script);
    assert_int_equal(process->status, 1);
    assert_contains(buffer_string(&process->err), cause);
}

TEST(what_is_missing_or_changed_is_named) {
    assert_script_fails(COPY "p=$(command -v proftui); PATH=/none; "
                             "$p --symfs=kiln kiln/kiln.data --annotate=mix --disassemble",
                        "Cannot run objdump: No such file or directory. Install binutils.");
    assert_script_fails(COPY "proftui kiln/kiln.callgrind --annotate=mix --disassemble",
                        "/opt/kiln/kiln was not found");
    assert_script_fails(COPY "cp kiln/opt/kiln/moved kiln/opt/kiln/kiln; proftui --symfs=kiln "
                             "kiln/kiln.data --annotate='[unknown] (kiln)' --disassemble",
                        "/opt/kiln/kiln has changed since it was recorded");
    assert_script_fails(COPY "cd kiln; cc -O0 -static -nostdlib -emain -Wl,-z,noseparate-code "
                             "-o opt/kiln/kiln kiln.c; "
                             "proftui --symfs=. kiln.callgrind --annotate=mix --disassemble",
                        "/opt/kiln/kiln has changed since it was recorded");
    assert_fails(WORDS(TOY, "--annotate=main", "--disassemble"), 1, "--dump-instr=yes");
    assert_fails(WORDS(KILN, "--base=kiln/moved.data", "--annotate=mix", "--disassemble"), 1,
                 "cannot be paired");
    assert_fails(WORDS(KILN, "--disassemble"), 2, "goes with --annotate");
}

TEST(a_binary_that_is_newer_than_callgrinds_file_is_doubted) {
    assert_string_equal(
        shell_output(COPY "sed \"s|) /opt/kiln/kiln$|) $PWD/kiln/opt/kiln/kiln|\" "
                          "kiln/kiln.callgrind >calls; for day in tomorrow yesterday; do "
                          "touch -d $day calls; proftui calls --annotate=mix --disassemble | "
                          "grep -c 'binary is newer'; done"),
        "0\n1\n");
}

TEST(a_call_is_named_from_symbols_that_objdump_lacks) {
    assert_contains(shell_output(COPY
                                 "cd kiln; k=opt/kiln/kiln; objcopy --only-keep-debug $k $k.debug; "
                                 "objcopy --strip-all --add-gnu-debuglink=$k.debug $k; "
                                 "proftui --symfs=. kiln.data --annotate=fire --disassemble"),
                    "call   glaze\n");
}

TEST(a_binary_that_is_replaced_later_is_not_disassembled) {
    shell_output(COPY);
    Buffer root = {0}, binary = {0};
    buffer_printf(&root, "--symfs=%s", shell_path("kiln"));
    buffer_add_string(&binary, shell_path("kiln/opt/kiln/kiln"));
    Screen *screen = screen_open(WORDS(root.bytes, "kiln/kiln.data"));
    assert_int_equal(rename(shell_path("kiln/opt/kiln/moved"), binary.bytes), 0);
    assert_contains(screen_press(screen, "a"), "clay += clay % 1001;");
    assert_contains(screen_press(screen, "a"), "kiln has been changed or removed since");
    screen_close(screen);
    buffer_free(&root);
    buffer_free(&binary);
}

TEST(objdump_is_given_no_server_to_download_from) {
    assert_script_fails(
        "printf '#!/bin/sh\\necho \"servers: ${DEBUGINFOD_URLS-none}\" >&2' >objdump;"
        "chmod +x objdump; PATH=$PWD:$PATH DEBUGINFOD_URLS=file:///none proftui "
        "--symfs=$FIXTURES/kiln $FIXTURES/kiln/kiln.data --annotate=mix --disassemble",
        "objdump gave no instructions: servers: none");
}

int main(void) {
    if (!CAN_DISASSEMBLE_KILN)
        return EXIT_SKIPPED;
    require_tool_or_exit("objdump");
    require_tool_or_exit("cc");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_instruction_has_its_cost_and_its_line),
        cmocka_unit_test(they_follow_the_query),
        cmocka_unit_test(a_call_has_the_cost_of_its_callee),
        cmocka_unit_test(callgrind_counts_each_one),
        cmocka_unit_test(keeping_callgrinds_addresses_changes_no_other_view),
        cmocka_unit_test(the_screen_follows_jumps_and_calls),
        cmocka_unit_test(they_need_no_debug_information),
        cmocka_unit_test(what_is_missing_or_changed_is_named),
        cmocka_unit_test(a_binary_that_is_replaced_later_is_not_disassembled),
        cmocka_unit_test(objdump_is_given_no_server_to_download_from),
        cmocka_unit_test(a_binary_that_is_newer_than_callgrinds_file_is_doubted),
        cmocka_unit_test(a_call_is_named_from_symbols_that_objdump_lacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
