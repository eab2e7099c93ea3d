/* A timeline as trace events, for Perfetto. Events in one lane must nest, so a step stays in the
 * lane of its parent while that is free, and otherwise takes one of its own. */
#include "ui/reports/report.h"

#include "model/build/process_rows.h"
#include "ui/reports/json_text.h"

#include <inttypes.h>
#include <math.h>

typedef struct {
    const Node *node;
    int64_t start, end; /* in microseconds */
    uint32_t parent;    /* or NO_ID */
    uint32_t lane;
    bool owns_lane;
    int64_t lane_taken_until; /* by a child */
} Slice;

static int64_t microseconds(double seconds) {
    return llround(seconds * 1e6);
}

static Slice *make_slices(const NodeList *rows) {
    Slice *slices = NEW(Slice, rows->count);
    for (uint32_t id = 0; id < rows->count; id++) {
        const Node *node = rows->items[id];
        double start = node_named_figure(node, FIGURE_START).figure.value;
        double end = start + node_named_figure(node, FIGURE_WALL).figure.value;
        uint32_t parent = id ? id - 1 : NO_ID;
        while (parent != NO_ID && slices[parent].node != node->parent)
            parent = slices[parent].parent;
        slices[id] = (Slice){node, microseconds(start), microseconds(end), .parent = parent};
    }
    return slices;
}

static int compare_starts(const void *left, const void *right) {
    const Slice *a = *(Slice *const *)left;
    const Slice *b = *(Slice *const *)right;
    return a->start != b->start ? COMPARE(a->start, b->start) : COMPARE(a, b);
}

static int compare_ends(const void *left, const void *right) {
    const Slice *a = *(Slice *const *)left;
    const Slice *b = *(Slice *const *)right;
    return a->end != b->end ? COMPARE(a->end, b->end) : compare_starts(left, right);
}

static Slice **sorted(Slice *slices, size_t count, int (*compare)(const void *, const void *)) {
    Slice **order = NEW(Slice *, count);
    for (size_t i = 0; i < count; i++)
        order[i] = &slices[i];
    qsort(order, count, sizeof *order, compare);
    return order;
}

static void assign_lanes(Slice *slices, size_t count) {
    Slice **starting = sorted(slices, count, compare_starts);
    Slice **ending = sorted(slices, count, compare_ends);
    ARRAY(uint32_t) free_lanes = {0};
    uint32_t lane_count = 0;
    for (size_t next = 0, ended = 0; next < count; next++) {
        Slice *slice = starting[next];
        for (; ended < count && ending[ended]->lane && ending[ended]->end <= slice->start; ended++)
            if (ending[ended]->owns_lane)
                ARRAY_PUSH(free_lanes, ending[ended]->lane);
        Slice *parent = slice->parent == NO_ID ? NULL : &slices[slice->parent];
        slice->owns_lane = !parent || slice->start < parent->lane_taken_until ||
                           slice->start >= parent->end || slice->end > parent->end;
        if (slice->owns_lane) {
            slice->lane = free_lanes.count ? free_lanes.items[--free_lanes.count] : ++lane_count;
        } else {
            slice->lane = parent->lane;
            parent->lane_taken_until = slice->end;
        }
    }
    ARRAY_FREE(free_lanes);
    free(ending);
    free(starting);
}

static void add_event(const Slice *slice, Buffer *json) {
    const Node *node = slice->node;
    buffer_add_string(json, ",\n{\"ph\": \"X\", \"name\": ");
    json_add_string(node->label->name, json);
    buffer_printf(json, ", \"ts\": %" PRId64 ", \"dur\": %" PRId64 ", \"pid\": 1, \"tid\": %u",
                  slice->start, slice->end - slice->start, slice->lane);
    if (node->process) {
        static const char *const FIGURES[] = {METRIC_CPU, METRIC_WAITING, FIGURE_PEAK_MEMORY};
        Fields fields = {.count = 0};
        fields_add_process(&fields, node->process);
        for (size_t i = 0; i < COUNT_OF(FIGURES); i++)
            fields_add_named(&fields, node, FIGURES[i]);
        buffer_add_string(json, ", \"args\": {");
        json_add_fields(&fields, json);
        buffer_add_byte(json, '}');
    }
    buffer_add_byte(json, '}');
}

void report_write_trace(const Report *report, FILE *out) {
    const NodeList *rows = &report->outline->rows;
    Slice *slices = make_slices(rows);
    assign_lanes(slices, rows->count);
    Buffer json = {0};
    buffer_add_string(&json, "{\"traceEvents\": [\n{\"ph\": \"M\", \"name\": \"process_name\", "
                             "\"pid\": 1, \"args\": {\"name\": ");
    json_add_string(report->title, &json);
    buffer_add_string(&json, "}}");
    for (size_t id = 0; id < rows->count; id++) {
        /* Skip functions: the span from first to last sample would look like one long call. */
        if (rows->items[id]->kind == ROW_ACTIVITY &&
            !group_is_by_task(rows->items[id]->label->group))
            continue;
        add_event(&slices[id], &json);
        fputs(buffer_string(&json), out);
        buffer_clear(&json);
    }
    fprintf(out, "%s\n]}\n", buffer_string(&json));
    buffer_free(&json);
    free(slices);
}
