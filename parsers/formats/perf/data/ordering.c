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

static int compare_waiting(const void *left, const void *right) {
    const Waiting *a = left;
    const Waiting *b = right;
    return a->time != b->time ? COMPARE(a->time, b->time) : COMPARE(a->offset, b->offset);
}

static void deliver_until(Ordering *ordering, uint64_t time) {
    ARRAY_SORT(ordering->waiting, compare_waiting);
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
    buffer_free(&ordering->bodies);
    buffer_free(&ordering->spare);
}
