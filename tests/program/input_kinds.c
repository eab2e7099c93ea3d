#include "tests/program/input_kinds.h"

#include "tests/support/screen.h"
#include "tests/support/tools.h"

static const InputKind KINDS[] = {
    {"callgrind", "callgrind/recursion.callgrind"},
    {"cpuprofile", "cpuprofile/nodes.cpuprofile"},
    {"firefox", "firefox/gecko.json"},
    {"folded", "folded/plain.txt"},
    {"gcc-time-report", "gcc-time-report/build.txt"}, /* with -ftime-report-details' arcs */
    {"gmon", NULL},
    {"gprof", "gprof/gnu.txt"},
    {"gprof", "gprof/lines.txt"},
    {"heapprofile", "heapprofile/bakery.heapprofile"},
    {"jfr", "jfr/async-profiler.jfr"},
    {"lua-calls", "lua-calls/shop.txt"},
    {"luajit", "luajit/callers.txt"},
    {"massif", "massif/massif.out"},
    {"moarvm-json", "moarvm-json/bakery.json"},
    {"moarvm-sql", "moarvm-sql/bakery.sql"},
    {"ninja", "ninja/two-builds.txt"},
    {"perf-data", "perf-data/two-events.data"},
    {"perf-report", "perf-report/children-graph.txt"},
    {"perf-report", "perf-report/self-graph.txt"},
    {"perf-report", "perf-report/two-events.txt"},
    {"perf-script", "bakery/script.txt"},
    {"perf-script", "perf-script/flat.txt"},
    {"pprof", "pprof/go-cpu.pb.gz"},
    {"profi", "profi/shop.txt"},
    {"pstats", "pstats/shop.txt"},
    {"pstats-binary", "pstats-binary/cprofile.prof"},
    {"recording", "recording/bakery.txt"},
    {"recording", "recording/mill.txt"},
    {"recording", "recording/version-1-kept.rec"},
    {"rubinius", "rubinius/sampler.txt"},
    {"rubinius-instrumenter", "rubinius-instrumenter/graph.txt"},
    {"speedscope", "speedscope/mixed.json"},
    {"stack-counts", "stack-counts/bpftrace.txt"},
    {"stagestats", "stagestats/bakery.txt"},
    {"trace", "trace/devtools.json"},
    {"trace", "trace/oven.cpp.json"},
    {"trace", "build"}, /* clang's traces with a .ninja_log */
    {"xprof", "xprof/threads.txt"},
};

const InputKind *input_kind_at(size_t index) {
    return index < COUNT_OF(KINDS) ? &KINDS[index] : NULL;
}

/* Only its call counts are the same each time, so it is recorded once. */
static const char *record_gmon(void) {
    const char *path = scratch_file("gmon.out", text_of(""));
    scratch_file("a.c", text_of("void step(void) {}\nint main(void) { step(); step(); }\n"));
    Process process = process_run_command(
        WORDS("sh", "-c", "cd \"${0%/*}\" && cc -pg a.c && ./a.out", path), NULL);
    assert_string_equal(buffer_string(&process.err), "");
    assert_int_equal(process.status, 0);
    process_free(&process);
    return path;
}

const char *input_kind_path(const InputKind *kind) {
    static const char *gmon;
    if (kind->path)
        return kind->path;
    if (!gmon && has_tool("cc") && has_tool("gprof"))
        gmon = record_gmon();
    return gmon;
}
