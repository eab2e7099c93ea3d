#include "parsers/formats/recording/units.h"

#include "model/base/hash.h"
#include "parsers/formats/recording/kept.h"

/* A shorter event is counted with the one around it, as clang itself does by default. */
enum { SHORTEST_EVENT = NANOSECONDS / 2000 };

typedef struct {
    int64_t self, total, calls;
    uint32_t nest; /* that has its cost, counted from 1 */
    bool is_kept;
} StackCost;

static uint32_t write_event(UnitWriter *out, const UnitRecord *record, FunctionId id) {
    const Profile *profile = record->profile;
    const Function *function = &profile->functions.items[id];
    Text phase = profile_text(profile, function->phase);
    Text detail = text_from(profile_text(profile, function->name), phase.length + strlen(": "));
    if (text_equal(detail, profile_text(profile, function->file)))
        detail = text_of("");
    FileId file = record->file_of_function[id];
    uint64_t key =
        hash_pair(hash_pair(hash_text(phase), hash_text(detail)), id_pair(file, function->line));
    size_t count = out->events.count;
    uint32_t number = id_map_number(&out->events, key);
    if (number < count)
        return number;
    int64_t written_file = file == NO_ID ? ABSENT : graph_write_file(&out->graph, file);
    RecordingWriter *writer = out->graph.writer;
    writer_line(writer, "event");
    writer_text(writer, phase);
    writer_text(writer, detail);
    WRITE_NUMBERS(writer, written_file, function->line);
    kept_write_flags(writer, function->flags & ~(uint32_t)FUNCTION_SYSTEM);
    return number;
}

static uint32_t write_nest(UnitWriter *out, uint32_t parent, uint32_t event) {
    size_t count = out->nests.count;
    uint32_t number = id_map_number(&out->nests, hash_pair(parent, event));
    if (number == count) {
        writer_line(out->graph.writer, "nest");
        WRITE_NUMBERS(out->graph.writer, parent, event);
    }
    return number + 1;
}

static StackCost *sum_stacks(const Profile *profile) {
    StackCost *costs = NEW(StackCost, profile->stacks.count);
    for (SampleId id = 0; id < profile->samples.count; id++) {
        StackCost *cost = &costs[profile->samples.items[id].stack];
        cost->self += MAX(column_get(&profile->metrics.items[0].self, id), 0);
        cost->calls += MAX(column_get(&profile->calls, id), 0);
    }
    for (StackId id = (StackId)profile->stacks.count; id-- > 1;) {
        Stack stack = profile->stacks.items[id];
        StackCost *cost = &costs[id];
        StackCost *parent = &costs[stack.parent];
        bool is_header = profile_function_of(profile, stack.frame)->flags & FUNCTION_HEADER;
        cost->total += cost->self;
        cost->is_kept |= cost->total >= SHORTEST_EVENT || (is_header && cost->calls) ||
                         (stack.parent == ROOT_STACK && cost->total);
        parent->is_kept |= cost->is_kept;
        if (cost->is_kept)
            parent->total += cost->total;
        else
            parent->self += cost->total;
    }
    return costs;
}

static void write_costs(UnitWriter *out, const UnitRecord *record) {
    const Profile *profile = record->profile;
    StackCost *costs = sum_stacks(profile);
    for (StackId id = 1; id < profile->stacks.count; id++) {
        Stack stack = profile->stacks.items[id];
        if (costs[id].is_kept)
            costs[id].nest =
                write_nest(out, costs[stack.parent].nest,
                           write_event(out, record, profile->frames.items[stack.frame].function));
    }
    size_t count = 0;
    for (const StackCost *cost = costs + 1; cost < costs + profile->stacks.count; cost++) {
        if (!cost->is_kept || (!cost->self && !cost->calls))
            continue;
        if (count++ % MOST_ITEMS_IN_LINE == 0)
            writer_line(out->graph.writer, "costs");
        WRITE_NUMBERS(out->graph.writer, cost->nest, cost->calls ? cost->calls : ABSENT,
                      (cost->self + 500) / 1000);
    }
    free(costs);
}

void unit_write(UnitWriter *out, const UnitRecord *record) {
    RecordingWriter *writer = out->graph.writer;
    write_costs(out, record);
    graph_write_unit(&out->graph, &record->unit);
    writer_line(writer, "unit");
    WRITE_NUMBERS(writer, record->process);
    writer_text(writer, text_of(KEPT_BASES.items[record->basis]));
    writer_text(writer, record->program);
    writer_text(writer, record->seal);
}

void unit_writer_free(UnitWriter *out) {
    graph_writer_free(&out->graph);
    id_map_free(&out->events);
    id_map_free(&out->nests);
}
