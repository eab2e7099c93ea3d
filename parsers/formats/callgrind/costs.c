/* Adds up cost lines and calls, and stores the sums as samples. */
#include "parsers/formats/callgrind/reader.h"

static int64_t scaled(Reader *reader, const CostType *event, int64_t cost) {
    int64_t product = 0;
    if (!__builtin_mul_overflow(cost, event->scale, &product) && product != ABSENT)
        return product;
    error_set(reader->parse->error, "a cost exceeds 2^63, so the file is damaged; record it again");
    return 0;
}

static void extend(Column *column, size_t index) {
    ARRAY_FILL_TO(*column, index + 1, 0);
}

static inline void accumulate(Reader *reader, Column *column, size_t index, int64_t cost) {
    if (__builtin_expect(index >= column->count, false))
        extend(column, index);
    int64_t sum = 0;
    if (__builtin_add_overflow(column->items[index], cost, &sum))
        sum = builder_sum(reader->builder, column->items[index], cost); /* reports the overflow */
    column->items[index] = sum;
}

static inline uint32_t source_line(const Reader *reader) {
    int64_t line = reader->position.line;
    bool known = reader->source && line > 0 && line <= UINT32_MAX;
    /* For PHP's built-in functions Xdebug gives a line of the caller's file. */
    if (known && reader->writer == WRITER_XDEBUG)
        known = !text_is(profile_text(builder_profile(reader->builder), reader->source),
                         "php:internal");
    return known ? (uint32_t)line : 0;
}

/* Task 0's keys are small, so the IdMap stores them without hashing. */
static uint32_t slot_of(const Reader *reader, Slots *slots, uint32_t item) {
    uint32_t slot = id_map_number(&slots->numbers, id_pair(reader->task, item));
    ARRAY_FILL_TO(slots->pairs, (size_t)slot + 1, (Slot){reader->task, item});
    return slot;
}

__attribute__((noinline)) static struct RecentLine find_line(Reader *reader, uint32_t line) {
    Routine *routine = &reader->routines.items[reader->function];
    if (!routine->first_line && reader->source == reader->place.file)
        routine->first_line = line;
    FrameId frame = builder_frame(reader->builder, reader->function, reader->source, line);
    return (struct RecentLine){reader->block, line, frame, slot_of(reader, &reader->frames, frame),
                               slot_of(reader, &reader->functions, reader->function)};
}

static inline const struct RecentLine *current_line(Reader *reader) {
    uint32_t line = source_line(reader);
    struct RecentLine *recent = &reader->recent[line % COUNT_OF(reader->recent)];
    if (recent->block != reader->block || recent->line != line)
        *recent = find_line(reader, line);
    return recent;
}

static inline struct RecentLine current_place(Reader *reader) {
    struct RecentLine at = *current_line(reader);
    if (reader->position.address && reader->place.object) {
        at.frame = callgrind_instruction(reader, at.frame);
        at.slot = slot_of(reader, &reader->frames, at.frame);
    }
    return at;
}

void callgrind_add_self(Reader *reader, const int64_t *costs, size_t count) {
    struct RecentLine at = current_place(reader);
    for (size_t i = 0; i < count; i++) {
        CostType *event = &reader->events.items[reader->columns[i]];
        int64_t cost = scaled(reader, event, costs[i]);
        accumulate(reader, &event->self, at.slot, cost);
        if (!reader->nested)
            accumulate(reader, &event->outermost, at.function_slot, cost);
    }
}

static FunctionId take_callee(Reader *reader) {
    Place callee = reader->callee;
    callee.object = callee.object == NO_ID ? reader->place.object : callee.object;
    callee.file = callee.file == NO_ID ? reader->base_source : callee.file;
    reader->callee.object = reader->callee.file = NO_ID;
    return callgrind_function(reader, callee);
}

void callgrind_add_call(Reader *reader, const int64_t *costs, size_t count) {
    Builder *builder = reader->builder;
    FunctionId callee = take_callee(reader);
    struct RecentLine at = current_place(reader);
    ArcId arc = builder_arc(builder, at.frame, callee, reader->tasks.items[reader->task]);
    /* pprof has no counts, and writes 0 for each. */
    if (reader->writer != WRITER_PPROF)
        builder_add_arc_calls(builder, arc, reader->pending_calls);
    for (size_t i = 0; i < reader->column_count; i++) {
        CostType *event = &reader->events.items[reader->columns[i]];
        int64_t cost = i < count ? scaled(reader, event, costs[i]) : 0;
        builder_add_arc_cost(builder, arc, reader->columns[i], ABSENT, cost);
        if (!reader->nested)
            accumulate(reader, &event->outermost, at.function_slot, cost);
    }
    Routine *routine = &reader->routines.items[callee];
    accumulate(reader, &reader->calls, slot_of(reader, &reader->functions, callee),
               reader->pending_calls);
    if (reader->pending_calls && !routine->target_line)
        routine->target_line = reader->target_line;
    if (callee == reader->function && !reader->names.items[reader->callee.name].nested)
        routine->reentered = true;
}

/* Sets the module and line, which are learnt after the function is added and do not affect its
 * identity. */
static void place_function(Reader *reader, FunctionId id) {
    const Routine *routine = &reader->routines.items[id];
    Function *function = &builder_profile(reader->builder)->functions.items[id];
    if (routine->object && routine->object != NO_ID)
        function->module = routine->object;
    uint32_t line = routine->target_line ? routine->target_line : routine->first_line;
    if (!function->line && function->file && line && reader->writer != WRITER_CACHEGRIND)
        builder_define_at(reader->builder, id, function->file, line);
}

static int64_t figure_at(const Column *column, size_t index) {
    return index < column->count ? column->items[index] : 0;
}

static SampleId store_frame(Reader *reader, Slot at) {
    Builder *builder = reader->builder;
    SampleId sample = builder_new_sample(builder, builder_stack(builder, ROOT_STACK, at.item),
                                         reader->tasks.items[at.task]);
    uint32_t slot = id_map_get(&reader->frames.numbers, id_pair(at.task, at.item));
    for (MetricId metric = 0; metric < reader->events.count; metric++)
        builder_add_cost(builder, sample, metric,
                         figure_at(&reader->events.items[metric].self, slot));
    return sample;
}

static void store_function(Reader *reader, size_t slot, bool has_calls) {
    Slot at = reader->functions.pairs.items[slot];
    place_function(reader, at.item);
    SampleId sample = store_frame(reader, (Slot){at.task, builder_entry(reader->builder, at.item)});
    /* An outermost function has no recorded calls although it ran, so 0 is not stored. */
    if (figure_at(&reader->calls, slot))
        builder_add_calls(reader->builder, sample, figure_at(&reader->calls, slot));
    if (!has_calls || !reader->has_levels || reader->routines.items[at.item].reentered)
        return;
    for (MetricId metric = 0; metric < reader->events.count; metric++) {
        int64_t total = column_get(&reader->events.items[metric].outermost, slot);
        if (total != ABSENT)
            builder_add_printed(reader->builder, sample, metric, (Printed){total, NAN, NAN, 1});
    }
}

static bool has_cost(const Reader *reader, size_t slot) {
    ARRAY_EACH (event, reader->events)
        if (figure_at(&event->self, slot))
            return true;
    return false;
}

static void check_totals(Reader *reader) {
    for (MetricId id = 0; id < reader->events.count; id++) {
        const CostType *event = &reader->events.items[id];
        int64_t sum = builder_metric_at(reader->builder, id)->sum / event->scale;
        if (event->stated != ABSENT && event->stated != sum) {
            builder_note(
                reader->builder,
                "The costs add up to %lld, but the file states %lld; shares are of the sum.",
                (long long)sum, (long long)event->stated);
            return;
        }
    }
}

void callgrind_store(Reader *reader) {
    Profile *profile = builder_profile(reader->builder);
    bool has_calls = profile->arcs.count > 0;
    ARRAY_EACH (metric, profile->metrics)
        metric->shape = has_calls ? SHAPE_ARCS_MEASURED : SHAPE_FLAT;
    /* Functions' entry frames are stored first, which keeps the columns of calls and totals
     * short. */
    for (size_t slot = 0; slot < reader->functions.pairs.count; slot++)
        store_function(reader, slot, has_calls);
    for (size_t slot = 0; slot < reader->frames.pairs.count; slot++) {
        Slot at = reader->frames.pairs.items[slot];
        if (has_cost(reader, slot) && profile_function_of(profile, at.item)->entry != at.item)
            store_frame(reader, at);
    }
    check_totals(reader);
}
