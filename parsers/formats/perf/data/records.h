/* The records of a recording's data in the order of the file, with `perf record -z` undone. */
#pragma once

#include "parsers/formats/perf/data/fields.h"
#include "parsers/shared/decompressor.h"
#include "parsers/shared/format.h"

typedef enum {
    RECORD_MMAP = 1,
    RECORD_LOST = 2,
    RECORD_COMM = 3,
    RECORD_EXIT = 4,
    RECORD_FORK = 7,
    RECORD_SAMPLE = 9,
    RECORD_MMAP2 = 10,
    RECORD_LOST_SAMPLES = 13,
    RECORD_KSYMBOL = 17,
    RECORD_CALLCHAIN_DEFERRED = 22,
    /* The rest come from perf, not from the kernel. */
    RECORD_ATTR = 64,
    RECORD_TRACING_DATA = 66,
    RECORD_BUILD_ID = 67,
    RECORD_FINISHED_ROUND = 68,
    RECORD_AUXTRACE_INFO = 70,
    RECORD_AUXTRACE = 71,
    RECORD_EVENT_UPDATE = 78,
    RECORD_FEATURE = 80,
    RECORD_COMPRESSED = 81,
    RECORD_COMPRESSED2 = 83,
} RecordType;

typedef enum { MODE_OTHER, MODE_KERNEL, MODE_USER } CpuMode;

/* What a bit of `misc` means depends on the record's type. */
enum {
    MISC_MODE_MASK = 7,
    MISC_MMAP_DATA = 1 << 13,
    MISC_COMM_EXEC = 1 << 13,
    MISC_FORK_SYNTHESIZED = 1 << 13,
    MISC_MMAP_BUILD_ID = 1 << 14,
    MISC_BUILD_ID_SIZE = 1 << 15,
    MISC_LOST_BY_FILTER = 1 << 15,
};

#define SIZE_UNKNOWN UINT64_MAX

typedef struct {
    uint32_t type;
    uint16_t misc, size;
} RecordHeader;

typedef struct {
    uint32_t type;
    uint16_t misc;
    Text body;
} Record;

/* Hypervisors and guests are MODE_OTHER. */
static inline CpuMode record_mode(const Record *record) {
    unsigned mode = record->misc & MISC_MODE_MASK;
    return mode <= MODE_USER ? (CpuMode)mode : MODE_OTHER;
}

/* Takes a record from the start of the bytes. False unless they hold a whole one. */
bool record_take(Text *bytes, Record *record);

/* Set `parse` and `remaining`, and leave the rest zero. */
typedef struct {
    Parse *parse;
    uint64_t remaining; /* bytes of data, or SIZE_UNKNOWN to read to the end */
    bool has_ended;

    Decompressor *decompressor;
    Text packed;
    bool may_expand;
    ARRAY(char) expanded;
    size_t expanded_start;
} Records;

/* The record lasts until the next call. */
bool records_next(Records *records, Record *record);
/* Passes over bytes of the input that belong to no record. */
void records_skip(Records *records, uint64_t count);
void records_free(Records *records);
