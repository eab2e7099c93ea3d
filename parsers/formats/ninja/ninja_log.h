/* The lines of a .ninja_log, and what can be worked out from them. */
#pragma once

#include "model/base/string_pool.h"
#include "model/profile/builder.h"

typedef struct {
    int64_t start, end; /* milliseconds since its own build began */
    int64_t mtime;      /* as logged; 0 when the command left no file */
    uint64_t hash;      /* of the command */
    StringId output;
    uint32_t previous; /* the entry for the same output that this one replaces, or NO_ID */
    bool replaced;
    bool in_last_build;
} NinjaEntry;

typedef struct {
    int64_t version; /* 0 without a heading */
    ARRAY(NinjaEntry) entries;
    StringPool outputs;
} NinjaLog;

/* Sets `in_last_build`, and puts those entries on one clock. False, with none set, if the log does
 * not tell. It must have entries. */
bool ninja_mark_last_build(NinjaLog *log);

/* "compile", "link" or "other". */
const char *ninja_output_kind(Text output);
/* Whether `a` is the better name for a command that writes both. */
bool ninja_is_better_name(Text a, Text b);

/* ninja_deps.c: adds what the stored steps read, if the .ninja_deps beside the log says. */
void ninja_read_dependencies(Builder *builder, const char *log_path);
