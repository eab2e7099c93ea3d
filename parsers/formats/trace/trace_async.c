#include "parsers/formats/trace/trace_async.h"

static int compare_marks(const void *left, const void *right) {
    const AsyncMark *a = left;
    const AsyncMark *b = right;
    if (a->track != b->track)
        return COMPARE(a->track, b->track);
    return a->time != b->time ? COMPARE(a->time, b->time) : COMPARE(a->order, b->order);
}

/* An end closes the latest open slice of its name, or of any name if it has none. */
static void pair_track(AsyncPairing *pairing, const AsyncMark *marks, size_t count,
                       TraceThread *track) {
    uint32_t *latest = pairing->latest_of_label;
    ARRAY(uint32_t) earlier_namesakes = {0}; /* by slice */
    ARRAY(uint32_t) begun = {0};
    for (const AsyncMark *mark = marks; mark < marks + count; mark++) {
        if (mark->begins) {
            ARRAY_PUSH(earlier_namesakes, latest[mark->label]);
            latest[mark->label] = (uint32_t)track->slices.count;
            ARRAY_PUSH(begun, latest[mark->label]);
            ARRAY_PUSH(track->slices, (TraceSlice){mark->time, UNENDED, mark->label, mark->order});
            continue;
        }
        while (begun.count && track->slices.items[ARRAY_LAST(begun)].end != UNENDED)
            begun.count--;
        uint32_t slice = !begun.count           ? NO_ID
                         : mark->label == NO_ID ? ARRAY_LAST(begun)
                                                : latest[mark->label];
        if (slice == NO_ID) {
            pairing->unbegun++;
            continue;
        }
        track->slices.items[slice].end = mark->time;
        latest[track->slices.items[slice].label] = earlier_namesakes.items[slice];
    }
    ARRAY_EACH (slice, track->slices)
        latest[slice->label] = NO_ID;
    ARRAY_FREE(earlier_namesakes);
    ARRAY_FREE(begun);
}

bool trace_next_async_track(Trace *trace, AsyncPairing *pairing, TraceThread *track) {
    if (pairing->next_mark == trace->async_marks.count) {
        free(pairing->latest_of_label);
        ARRAY_FREE(track->slices);
        return false;
    }
    if (!pairing->next_mark) {
        ARRAY_SORT(trace->async_marks, compare_marks);
        pairing->latest_of_label = ids_new(trace->labels.count);
    }
    const AsyncMark *first = &trace->async_marks.items[pairing->next_mark];
    size_t count = 0;
    for (; pairing->next_mark < trace->async_marks.count && first[count].track == first->track;
         count++)
        pairing->next_mark++;
    track->id = trace->threads.items[first->thread].id;
    track->slices.count = 0;
    pair_track(pairing, first, count, track);
    return true;
}
