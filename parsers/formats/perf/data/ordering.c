#include "parsers/formats/perf/data/ordering.h"

void ordering_add(Ordering *ordering, const Record *record, uint64_t time) {
    if (!time || time == UINT64_MAX) {
        ordering->deliver(ordering->context, record);
        return;
    }
    RecordHeader header = {record->type, record->misc, (uint16_t)record->body.length};
    ARRAY_PUSH(ordering->waiting, (Waiting){time, ordering->bodies.length, header});
    buffer_add(&ordering->bodies, record->body);
    ordering->latest = MAX(ordering->latest, time);
}

static size_t end_of_run(const Waiting *items, size_t start, size_t count) {
    size_t end = MIN(start + 1, count);
    while (end < count && items[end - 1].time <= items[end].time)
        end++;
    return end;
}

static void merge_runs(const Waiting *from, size_t start, size_t middle, size_t end, Waiting *to) {
    for (size_t left = start, right = middle, at = start; at < end; at++) {
        bool takes_left = right == end || (left < middle && from[left].time <= from[right].time);
        to[at] = from[takes_left ? left++ : right++];
    }
}

/* Each CPU's records are in order already, so merging those runs is all the sorting there is to do.
 * Records of one time keep their order. */
static void sort_waiting(Ordering *ordering) {
    size_t count = ordering->waiting.count;
    while (end_of_run(ordering->waiting.items, 0, count) < count) {
        WaitingList from = ordering->waiting;
        WaitingList to = ordering->spare_waiting;
        ARRAY_RESERVE(to, count);
        for (size_t start = 0, end = 0; start < count; start = end) {
            size_t middle = end_of_run(from.items, start, count);
            end = end_of_run(from.items, middle, count);
            merge_runs(from.items, start, middle, end, to.items);
        }
        to.count = count;
        ordering->waiting = to;
        ordering->spare_waiting = from;
    }
}

static void deliver_until(Ordering *ordering, uint64_t time) {
    sort_waiting(ordering);
    Buffer kept_bodies = ordering->spare;
    buffer_clear(&kept_bodies);
    size_t kept = 0;
    ARRAY_EACH (item, ordering->waiting) {
        Text body = {buffer_string(&ordering->bodies) + item->offset, item->header.size};
        if (item->time <= time) {
            ordering->deliver(ordering->context,
                              &(Record){item->header.type, item->header.misc, body});
        } else {
            item->offset = kept_bodies.length;
            ordering->waiting.items[kept++] = *item;
            buffer_add(&kept_bodies, body);
        }
    }
    ordering->waiting.count = kept;
    ordering->spare = ordering->bodies;
    ordering->bodies = kept_bodies;
}

void ordering_end_round(Ordering *ordering) {
    deliver_until(ordering, ordering->latest_of_last_round);
    ordering->latest_of_last_round = ordering->latest;
}

void ordering_deliver_all(Ordering *ordering) {
    deliver_until(ordering, UINT64_MAX);
}

void ordering_free(Ordering *ordering) {
    ARRAY_FREE(ordering->waiting);
    ARRAY_FREE(ordering->spare_waiting);
    buffer_free(&ordering->bodies);
    buffer_free(&ordering->spare);
}
