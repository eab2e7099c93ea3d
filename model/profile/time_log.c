#include "model/profile/time_log.h"

#include <math.h>

enum { KIND_BITS = 3, LONGEST_ENTRY = 5 * 10 };

static char *put_number(char *at, uint64_t number) {
    for (; number >= 0x80; number >>= 7)
        *at++ = (char)(number | 0x80);
    *at++ = (char)number;
    return at;
}

static uint64_t take_number(const char **at) {
    uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint8_t byte = (uint8_t) * (*at)++;
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return number;
    }
}

void time_log_add(TimeLog *log, TimedCost entry) {
    /* Zigzag encoding: the sign is the lowest bit, so a small step back is a small number too. */
    uint64_t step = (uint64_t)entry.time - (uint64_t)log->last_time;
    char bytes[LONGEST_ENTRY];
    char *end = put_number(bytes, step << 1 ^ -(step >> 63));
    end = put_number(end, (uint64_t)entry.cost);
    end = put_number(end, entry.sample);
    end = put_number(end, entry.metric << KIND_BITS | entry.kind);
    if (entry.kind == TIMED_SPREAD)
        end = put_number(end, (uint64_t)entry.length);
    spool_add(&log->entries, (Text){bytes, (size_t)(end - bytes)});
    log->last_time = entry.time;
    log->count++;
}

void time_log_free(TimeLog *log) {
    spool_free(&log->entries);
    ARRAY_FREE(log->shares);
}

TimeReader time_log_read(const TimeLog *log) {
    return (TimeReader){.blocks.spool = &log->entries};
}

bool time_log_next(TimeReader *reader, TimedCost *entry) {
    while (!reader->rest.length)
        if (!spool_read(&reader->blocks, &reader->rest))
            return false;
    const char *at = reader->rest.start;
    uint64_t step = take_number(&at);
    entry->time = reader->time = (int64_t)((uint64_t)reader->time + (step >> 1 ^ -(step & 1)));
    entry->cost = (int64_t)take_number(&at);
    entry->sample = (uint32_t)take_number(&at);
    uint32_t metric_and_kind = (uint32_t)take_number(&at);
    entry->metric = metric_and_kind >> KIND_BITS;
    entry->kind = (TimedKind)(metric_and_kind & ((1 << KIND_BITS) - 1));
    entry->length = entry->kind == TIMED_SPREAD ? (int64_t)take_number(&at) : 0;
    reader->rest = text_from(reader->rest, (size_t)(at - reader->rest.start));
    return true;
}

int time_log_close(TimeReader *reader) {
    free(reader->blocks.bytes);
    return reader->blocks.failure;
}

int64_t amount_share(int64_t amount, int64_t part, int64_t whole) {
    double exact = (double)amount * ((double)part / (double)whole);
    return part == whole || exact >= (double)amount ? amount : llround(exact);
}
