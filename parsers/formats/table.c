#include "parsers/formats/table.h"

extern const Format RUBINIUS_INSTRUMENTER_FORMAT;
extern const Format GMON_FORMAT;
extern const Format GPROF_FORMAT;
extern const Format PSTATS_FORMAT;
extern const Format LUAJIT_FORMAT;
extern const Format PROFI_FORMAT;
extern const Format RUBINIUS_FORMAT;
extern const Format XPROF_FORMAT;
extern const Format LUA_CALLS_FORMAT;
extern const Format PERF_REPORT_FORMAT;
extern const Format PERF_SCRIPT_FORMAT;
extern const Format PERF_DATA_FORMAT;
extern const Format FOLDED_FORMAT;
extern const Format CPUPROFILE_FORMAT;
extern const Format SPEEDSCOPE_FORMAT;
extern const Format TRACE_FORMAT;
extern const Format CALLGRIND_FORMAT;
extern const Format PPROF_FORMAT;
extern const Format NINJA_FORMAT;
extern const Format GCC_TIME_REPORT_FORMAT;
extern const Format RECORDING_FORMAT;
extern const Format JFR_FORMAT;
extern const Format PSTATS_BINARY_FORMAT;
extern const Format STAGESTATS_FORMAT;
extern const Format MOARVM_SQL_FORMAT;
extern const Format MOARVM_JSON_FORMAT;
extern const Format HEAPPROFILE_FORMAT;
extern const Format FIREFOX_FORMAT;
extern const Format MASSIF_FORMAT;
extern const Format STACK_COUNTS_FORMAT;

static const Format *const FORMATS[] = {
    /* First, since a recording can hold any text. */
    &PERF_DATA_FORMAT,
    &RECORDING_FORMAT,
    &JFR_FORMAT,
    &PSTATS_BINARY_FORMAT,
    /* Before gprof, whose headings it copies. */
    &RUBINIUS_INSTRUMENTER_FORMAT,
    &GPROF_FORMAT,
    &GMON_FORMAT,
    &PSTATS_FORMAT,
    &LUAJIT_FORMAT,
    &PROFI_FORMAT,
    &RUBINIUS_FORMAT,
    &XPROF_FORMAT,
    &STAGESTATS_FORMAT,
    &LUA_CALLS_FORMAT,
    &NINJA_FORMAT,
    &GCC_TIME_REPORT_FORMAT,
    &PERF_REPORT_FORMAT,
    &CPUPROFILE_FORMAT,
    &SPEEDSCOPE_FORMAT,
    &TRACE_FORMAT,
    &HEAPPROFILE_FORMAT,
    &FIREFOX_FORMAT,
    &MOARVM_SQL_FORMAT,
    &MOARVM_JSON_FORMAT,
    &MASSIF_FORMAT,
    /* Before perf script, whose frames look the same. */
    &STACK_COUNTS_FORMAT,
    &PERF_SCRIPT_FORMAT,
    &FOLDED_FORMAT,
    &CALLGRIND_FORMAT,
    &PPROF_FORMAT,
};

const char NOTHING_IN_DIRECTORY[] =
    "this directory holds no traces and no .ninja_log; run the build under 'proftui record --', "
    "build with clang's -ftime-trace, or name a file such as the log of gcc -ftime-report";
const char PROGRAM_WITHOUT_PROFILE[] =
    "it is a program; name the gmon.out that it wrote too, or record it with perf";

const Format *format_at(size_t index) {
    return index < COUNT_OF(FORMATS) ? FORMATS[index] : NULL;
}

const Format *format_named(const char *name) {
    const Format *format = NULL;
    for (size_t i = 0; (format = format_at(i)) && strcmp(format->name, name) != 0;)
        i++;
    return format;
}
