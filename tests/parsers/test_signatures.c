/* Input that is not read is named, with a command that helps. */
#include "tests/support/profiles.h"

#define BYTES(literal)                                                                             \
    { (literal), sizeof(literal) - 1 }

TEST(each_kind_is_named) {
    static const struct {
        Text start;
        const char *words;
    } CASES[] = {
        {BYTES("\3757zXZ\0\0\4"), "xz -dc"},
        {BYTES("BZh91AY&SY\1"), "bzip2 -dc"},
        {BYTES("\x04\x22\x4d\x18\x64"), "lz4 -dc"},
        {BYTES("PK\3\4\n\0"), "unzip"},
        {BYTES("7z\xbc\xaf\x27\x1c\0"), "7z x"},
        {BYTES("\0\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0\0"), "gperftools"},
        {BYTES("\0\0\0\0\3\0\0\0\0\0\0\0\x10\x27"), "gperftools"},
        {BYTES("\xdc\xdfJSLB\1\0"), "profile.json.gz"},
        {BYTES("Nettrace\x14\0"), "dotnet-trace convert"},
        {BYTES("MOJ\3\1"), "mojo2austin"},
        {BYTES("MMPD\x08\0"), "crox"},
        {BYTES("\4\10{\x0e:"), "stackprof"},
        {BYTES("\201rforpl\377\x08"), "llvm-profdata"},
        {BYTES("adcg*22B\0"), "gcov"},
        {BYTES("SQLite format 3\0"), "SQLite"},
        {BYTES("\211PNG\r\n\x1a\n\0"), "PNG"},
        {BYTES("%PDF-1.4\n"), "PDF"},
        {BYTES("\xff\xfem\0;\0f\0 \0001\0"), "UTF-16 text; run 'iconv"},
        {BYTES("m\0;\0f\0 \0001\0\n\0"), "UTF-16 text; run 'iconv"},
        {BYTES("v 10400 3\nX ./mill\nI 1000 3e8\n"), "heaptrack_print"},
        {BYTES("heap profile: 1: 8 [2: 16] @ heap/1024\n0: 0 [0: 0] @ 0x4711 0x4812\n"),
         "pprof -proto"},
        {BYTES("goroutine profile: total 1\n1 @ 0x4711\n"), "older text format"},
        {BYTES("      flat  flat%   sum%        cum   cum%\n  1s 100% 100% 1s 100%  main.f\n"),
         "pprof printed"},
        {BYTES("Attaching 1 probe...\n\n@opens[mill]: 12\n"), "no counted stacks"},
        {BYTES("Tracing block device I/O... Hit Ctrl-C to end.\n"), "no counted stacks"},
        {BYTES("Total: 40 samples\n  40 100.0% 100.0%  40 100.0% mix\n"), "pprof printed"},
        {BYTES("# started on Tue Mar  3 10:00:00 2026\n\n49,,page-faults,12,100.00,,\n"),
         "perf stat"},
        {BYTES("Command: ./mill\nms_print arguments: massif.out.41\n"), "massif.out file"},
        {BYTES("Events recorded:  Ir\nEvents shown:     Ir\n"), "callgrind_annotate"},
        {BYTES("# Baseline  Delta Abs  Symbol\n  50.00%  +1.00%  [.] mix\n"), "--base"},
        {BYTES(" Percent |\tSource code & Disassembly of mill\n"), "--annotate"},
        {BYTES("v8-version,11,3,244,8,-node.26,0\n"), "--cpu-prof"},
        {BYTES("   ---User Time---   --System Time--   --- Name ---\n"), "-ftime-trace"},
        {BYTES("{\"meta\":{\"node_fields\":[\"type\"]}}"), "V8 heap"},
        {BYTES("[\n {\"file\": \"a.c\"}]"), "JSON in no known format"},
        {BYTES("<?xml version=\"1.0\"?>\n<svg>\n"), "SVG"},
        {BYTES("<!DOCTYPE html>\n<p>Hello\n"), "web page"},
        {BYTES("\n Performance counter stats for './mill':\n\n   12.5 msec task-clock\n"),
         "perf record -g"},
        {BYTES("[ 50%] Building C object a.o\n[100%] Linking C executable a\n"),
         "no timing tables"},
        {BYTES("[1/2] Compiling C object a.o\n"), "no timing tables"},
        {BYTES("g++ -O2 -c a.cpp\ng++ -o a a.o\n"), "no timing tables"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_refused(CASES[i].start, CASES[i].words);
}

TEST(an_archive_is_named_whatever_it_holds) {
    char archive[600] = "out.folded";
    memcpy(archive + 257, "ustar", sizeof "ustar");
    memcpy(archive + 512, "a;b 1\na;c 2\na;d 3\n", sizeof "a;b 1\na;c 2\na;d 3\n");
    assert_refused((Text){archive, sizeof archive}, "tar -xf");
}

TEST(a_profile_opens_beside_such_text) {
    const char *texts[] = {
        " Performance counter stats for './mill':\n\na;b 1\na;c 2\na;d 3\n",
        "make: Entering directory '/src'\ncc -g -c mill.c\na;b 1\na;c 5\n",
        "MOJO;b 1\nMOJO;c 5\n",
        "adcg_sum;b 6\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Profile *profile = profile_from_text("folded", texts[i]);
        assert_near(stored_total(profile, NULL), 6, 0);
        profile_free(profile);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_is_named),
        cmocka_unit_test(an_archive_is_named_whatever_it_holds),
        cmocka_unit_test(a_profile_opens_beside_such_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
