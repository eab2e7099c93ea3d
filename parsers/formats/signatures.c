#include "parsers/formats/signatures.h"

#include "model/query/pattern.h"
#include "parsers/shared/protobuf.h"

/* It has one of `magic`, `pattern` and `fits`. */
typedef struct {
    const char *what, *advice;
    Score score;
    Text magic;
    size_t offset;
    const char *pattern; /* sought in the cleaned lines */
    bool (*fits)(Text bytes);
} Signature;

#define MAGIC(bytes) .score = SCORE_CERTAIN, .magic = {(bytes), sizeof(bytes) - 1}
/* A space stands for any run of blanks, and each line may be indented. */
#define LINES(certainty, source) .score = (certainty), .pattern = (source)

#define CONVERT_WITH_PPROF "convert it with 'pprof -proto PROGRAM FILE > out.pb.gz'"
#define OPEN_THE_DATA "open the data that it was drawn from"

/* Without a BOM, every other byte of text that is mostly ASCII is NUL. */
static bool is_utf16(Text bytes) {
    enum { SAMPLED = 64 };
    size_t nuls[2] = {0};
    Text start = text_before(bytes, SAMPLED);
    for (size_t i = 0; i < start.length; i++)
        nuls[i % 2] += !start.start[i];
    return text_starts_with(bytes, "\xff\xfe") || text_starts_with(bytes, "\xfe\xff") ||
           (!MIN(nuls[0], nuls[1]) && MAX(nuls[0], nuls[1]) * 3 > start.length);
}

/* Text can start with a magic word, or pass for a few fields, but has no such bytes. */
static bool is_binary(Text bytes) {
    enum { SAMPLED = 512 };
    for (size_t i = 0; i < MIN(bytes.length, SAMPLED); i++)
        if ((unsigned char)bytes.start[i] < '\t')
            return true;
    return false;
}

static bool is_protobuf(Text bytes) {
    enum { CONVINCING_FIELDS = 8, HIGHEST_LIKELY_NUMBER = 1000 };
    if (!is_binary(bytes))
        return false;
    size_t fields = 0;
    for (WireField field; fields < CONVINCING_FIELDS && wire_take_field(&bytes, &field); fields++)
        if (field.number > HIGHEST_LIKELY_NUMBER)
            return false;
    return !bytes.length || fields == CONVINCING_FIELDS;
}

/* The first that fits wins. Text that often stands beside a profile has the lowest score. */
static const Signature SIGNATURES[] = {
    {"compressed with xz", "run 'xz -dc FILE | proftui'", MAGIC("\3757zXZ\0")},
    {"compressed with bzip2", "run 'bzip2 -dc FILE | proftui'", MAGIC("1AY&SY"), .offset = 4},
    {"compressed with lz4", "run 'lz4 -dc FILE | proftui'", MAGIC("\x04\x22\x4d\x18")},
    {"compressed twice", "run 'zstd -dc FILE | proftui'", MAGIC("\x28\xb5\x2f\xfd")},
    {"compressed twice", "run 'gzip -dc FILE | proftui'", MAGIC("\x1f\x8b\x08")},
    {"a zip archive", "unpack it with 'unzip FILE'", MAGIC("PK\3\4")},
    {"a 7z archive", "unpack it with '7z x FILE'", MAGIC("7z\xbc\xaf\x27\x1c")},
    {"a tar archive", "unpack it with 'tar -xf FILE'", MAGIC("ustar"), .offset = 257},
    {"a gperftools CPU profile", CONVERT_WITH_PPROF, MAGIC("\0\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0")},
    {"a gperftools CPU profile", CONVERT_WITH_PPROF, MAGIC("\0\0\0\0\3\0\0\0\0\0\0\0")},
    {"the Firefox Profiler's binary form", "save it with samply's '-o profile.json.gz'",
     MAGIC("\xdc\xdfJSLB")},
    {"a .NET trace", "convert it with 'dotnet-trace convert --format speedscope FILE'",
     MAGIC("Nettrace")},
    {"Austin's binary output", "convert it with 'mojo2austin FILE out.txt'", MAGIC("MOJ")},
    {"rustc's self-profile", "convert it with measureme's 'crox FILE'", MAGIC("MMPD")},
    {"a stackprof dump", "run 'stackprof --stackcollapse FILE | proftui'", MAGIC("\4\10{")},
    {"LLVM's counters, which hold no times", "see them with 'llvm-profdata show FILE'",
     MAGIC("\201rforpl\377")},
    {"GCC's counters, which hold no times", "see them with 'gcov'", MAGIC("adcg")},
    {"an SQLite database", "if it holds MoarVM's profile, run 'sqlite3 FILE .dump | proftui'",
     MAGIC("SQLite format 3\0")},
    {"a PNG picture", OPEN_THE_DATA, MAGIC("\211PNG")},
    {"UTF-16 text", "run 'iconv -f UTF-16 -t UTF-8 FILE | proftui'", SCORE_LIKELY,
     .fits = is_utf16},
    {"a protocol buffer, but not pprof's",
     "if it is a Perfetto trace, convert it with 'traceconv json FILE out.json'", SCORE_POSSIBLE,
     .fits = is_protobuf},

    {"heaptrack's data", "convert it with 'heaptrack_print -f FILE -F out.folded'",
     LINES(SCORE_CERTAIN, "\\Av [0-9a-f]+(?: \\d+)?\n(?:.*\n){0,3}?[XIx] ")},
    {"a profile in pprof's older text format", CONVERT_WITH_PPROF,
     LINES(SCORE_CERTAIN, "^heap profile: \\d+:|^\\w+ profile: total \\d+$|"
                          "^--- (?:mutex|contention):$|^heap_v2/\\d+$")},
    {"a listing that pprof printed", "open the profile itself, or save it with 'pprof -proto'",
     LINES(SCORE_CERTAIN, "^flat flat% sum% cum cum%|^-{11}\\+-{40,}$|^PeriodType: \\w|"
                          "^ROUTINE =+ |^Total: [\\d.]+ \\w+\n[ \t]*(?:[\\d.]+%? ){5}\\S")},
    {"the output of a BPF tool, with no counted stacks",
     "record with bcc's profile, offcputime or stackcount, or count stacks in a bpftrace map",
     LINES(SCORE_POSSIBLE, "^Tracing .*Ctrl-C to end|^Attaching to .*Ctrl\\+C to quit|"
                           "^Attach(?:ing|ed) \\d+ probes?")},
    {"the output of ms_print", "open the massif.out file itself",
     LINES(SCORE_LIKELY, "^ms_print arguments: ")},
    {"the output of callgrind_annotate", "open the callgrind.out file itself",
     LINES(SCORE_LIKELY, "^Events (?:recorded|shown): ")},
    {"the output of perf diff", "run 'proftui --base perf.data.old perf.data'",
     LINES(SCORE_LIKELY, "^# Baseline ")},
    {"the output of perf annotate", "run 'proftui --annotate FUNCTION perf.data'",
     LINES(SCORE_LIKELY, "Source code & Disassembly of ")},
    {"V8's own log", "record with 'node --cpu-prof' instead",
     LINES(SCORE_LIKELY, "^v8-version,\\d|^Statistical profiling result from ")},
    {"LLVM's table of passes", "compile with -ftime-trace, and open the build directory",
     LINES(SCORE_POSSIBLE, "---User Time---|---Wall Time---")},
    {"a V8 heap snapshot, which has no stacks", "record with 'node --heap-prof'",
     LINES(SCORE_LIKELY, "\"node_fields\":")},
    {"JSON in no known format", "see --list-formats for those that are read",
     LINES(SCORE_POSSIBLE, "\\A\\s*(?:\\[\\s*)?\\{\\s*\"")},
    {"a PDF document", OPEN_THE_DATA, LINES(SCORE_LIKELY, "\\A%PDF-")},
    {"an SVG picture", OPEN_THE_DATA, LINES(SCORE_LIKELY, "\\A(?s:.){0,1024}?<svg")},
    {"a web page", OPEN_THE_DATA ", or the page's raw text",
     LINES(SCORE_POSSIBLE, "(?i)\\A\\s*<(?:!doctype html|html)")},
    {"the output of perf stat, which counts events but not where they happen",
     "record with 'perf record -g COMMAND'",
     LINES(SCORE_POSSIBLE, "^Performance counter stats for |^[\\d.]+,msec,task-clock|"
                           "^# started on \\w{3} \\w{3} |^# time counts unit events")},
    {"a build log with no timing tables",
     "compile with clang's -ftime-trace and open the build directory, or with GCC's -ftime-report "
     "and save standard error too: 'make -O 2>&1 | tee build.log'",
     LINES(SCORE_POSSIBLE, "^\\[[ \\d]++(?:%|/\\d+)\\] (?:Building|Compiling|Linking) |"
                           "^g?make(?:\\[\\d+\\])?: |^(?:CC|CXX) \\S+\\.l?o$|"
                           "^\\S*?(?:cc|\\+\\+|clang)[-.\\d]* (?:.* )?-c ")},
};

static void spell_out(const char *source, Buffer *out) {
    buffer_add_string(out, "(?m)(?-i)");
    bool in_class = false;
    for (const char *c = source; *c; c++) {
        bool is_escaped = c > source && c[-1] == '\\';
        in_class = is_escaped ? in_class : *c == '[' || (in_class && *c != ']');
        if (!in_class && *c == ' ')
            buffer_add_string(out, "(?:[ \t]++)");
        else if (!in_class && *c == '^')
            buffer_add_string(out, "^[ \t]*+");
        else
            buffer_add_byte(out, *c);
    }
}

static bool holds_pattern(Text lines, const char *source) {
    Buffer spelled = {0};
    spell_out(source, &spelled);
    Pattern *pattern = pattern_compile(buffer_string(&spelled), &(Error){0});
    bool holds = pattern && pattern_matches(pattern, lines);
    pattern_free(pattern);
    buffer_free(&spelled);
    return holds;
}

static bool fits(const Signature *signature, const Preview *preview) {
    if (signature->fits)
        return signature->fits(preview->bytes);
    if (signature->pattern)
        return holds_pattern(preview->lines, signature->pattern);
    Text rest = text_from(preview->bytes, signature->offset);
    return text_equal(text_before(rest, signature->magic.length), signature->magic) &&
           is_binary(preview->bytes);
}

bool signature_refuses(const Preview *preview, Score to_beat, Error *error) {
    for (const Signature *each = SIGNATURES; each < SIGNATURES + COUNT_OF(SIGNATURES); each++)
        if (each->score > to_beat && fits(each, preview))
            return !error_set(error, "it is %s; %s", each->what, each->advice);
    return false;
}
