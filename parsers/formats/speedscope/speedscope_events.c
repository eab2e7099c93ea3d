/* An evented profile: its events are paired into slices, and those nest by their times. */
#include "parsers/formats/speedscope/speedscope.h"

typedef struct {
    double start, end; /* the end is NAN until it is closed */
    uint32_t frame;
    uint32_t order;
} Slice;

typedef ARRAY(Slice) Slices;

typedef struct {
    double end;
    uint32_t stack;
} OpenSlice;

static int compare_events(const void *left, const void *right) {
    const ScopeEvent *a = left;
    const ScopeEvent *b = right;
    return a->at != b->at ? COMPARE(a->at, b->at) : COMPARE(a->order, b->order);
}

static int compare_slices(const void *left, const void *right) {
    const Slice *a = left;
    const Slice *b = right;
    if (a->start != b->start)
        return COMPARE(a->start, b->start);
    return a->end != b->end ? COMPARE(b->end, a->end) : COMPARE(a->order, b->order);
}

/* Nearly every file is in order already. */
static void sort_if_needed(void *items, size_t count, size_t size,
                           int (*compare)(const void *, const void *)) {
    const char *bytes = items;
    size_t sorted = 1;
    while (sorted < count && compare(bytes + (sorted - 1) * size, bytes + sorted * size) <= 0)
        sorted++;
    if (sorted < count)
        qsort(items, count, size, compare);
}

/* A close ends the latest slice of its own frame. False if some event has no place. */
static bool pair_events(const ScopeEvents *events, Slices *slices) {
    IdMap innermost = {0};          /* by frame: its open slice, plus one */
    ARRAY(uint32_t) shadowed = {0}; /* by slice: what that was before */
    bool all_placed = true;
    ARRAY_EACH (event, *events) {
        uint32_t open = id_map_get(&innermost, event->frame);
        open = open == NO_ID ? 0 : open;
        if (event->type == 'O') {
            ARRAY_PUSH(*slices, (Slice){event->at, NAN, event->frame, event->order});
            ARRAY_PUSH(shadowed, open);
            id_map_set(&innermost, event->frame, (uint32_t)slices->count);
        } else if (event->type == 'C' && open && open <= shadowed.count) {
            slices->items[open - 1].end = event->at;
            id_map_set(&innermost, event->frame, shadowed.items[open - 1]);
        } else {
            all_placed = false;
        }
    }
    ARRAY_FREE(shadowed);
    id_map_free(&innermost);
    return all_placed;
}

/* Each ends with the slice around it, or else at `end`. Returns whether there were any. */
static bool end_unclosed(Slices *slices, double end) {
    ARRAY(double) ends = {0};
    bool found = false;
    ARRAY_EACH (slice, *slices) {
        while (ends.count && ARRAY_LAST(ends) <= slice->start)
            ends.count--;
        found |= isnan(slice->end);
        if (isnan(slice->end))
            slice->end = ends.count ? ARRAY_LAST(ends) : end;
        ARRAY_PUSH(ends, slice->end);
    }
    ARRAY_FREE(ends);
    return found;
}

static void advance(ScopeThread *thread, uint32_t stack, double *clock, double to) {
    if (to > *clock)
        ARRAY_PUSH(thread->costs, (ScopeCost){stack, to - *clock});
    *clock = fmax(*clock, to);
}

/* Whether the slice is a child, not a successor. Where the two only overlap, as after rounding, the
 * larger part of it decides. */
static bool belongs_inside(const Slice *slice, double outer_end) {
    return slice->start < outer_end && slice->end - outer_end <= outer_end - slice->start;
}

/* Cuts off what overlaps without nesting. False if that was more than rounding. */
static bool nest(ScopeFile *file, const Slices *slices) {
    enum { ROUNDING_PARTS = 1000 };
    ScopeThread *thread = &ARRAY_LAST(file->threads);
    ARRAY(OpenSlice) open = {0};
    double cut = 0;
    double clock = thread->start = slices->items[0].start;
    ARRAY_EACH (slice, *slices) {
        for (; open.count && !belongs_inside(slice, ARRAY_LAST(open).end); open.count--) {
            OpenSlice ended = ARRAY_LAST(open);
            cut += fmax(ended.end - slice->start, 0);
            advance(thread, ended.stack, &clock, fmin(ended.end, slice->start));
        }
        OpenSlice outer = open.count ? ARRAY_LAST(open) : (OpenSlice){INFINITY, 0};
        advance(thread, open.count ? outer.stack : IDLE_STACK, &clock, slice->start);
        cut += fmax(slice->end - outer.end, 0);
        ARRAY_PUSH(open, (OpenSlice){fmin(slice->end, outer.end),
                                     scope_stack(file, outer.stack, slice->frame)});
    }
    for (; open.count; open.count--)
        advance(thread, ARRAY_LAST(open).stack, &clock, ARRAY_LAST(open).end);
    ARRAY_FREE(open);
    return cut * ROUNDING_PARTS <= clock - thread->start;
}

void speedscope_add_events(Builder *builder, ScopeFile *file, ScopeEvents *events, double end) {
    if (!events->count)
        return;
    sort_if_needed(events->items, events->count, sizeof *events->items, compare_events);
    Slices slices = {0};
    bool is_sound = pair_events(events, &slices);
    if (end_unclosed(&slices, fmax(end, ARRAY_LAST(*events).at)))
        builder_note(builder, "Frames that are never closed last until their caller or their "
                              "profile ends.");
    ARRAY_FREE(*events);
    sort_if_needed(slices.items, slices.count, sizeof *slices.items, compare_slices);
    if ((slices.count && !nest(file, &slices)) || !is_sound)
        builder_warn(builder, "Some events do not pair up or do not nest, so costs near them may "
                              "be wrong. Export it again.");
    ARRAY_FREE(slices);
}
