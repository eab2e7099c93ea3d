#include "model/base/graph.h"

Buckets buckets_create(const uint32_t *bucket_of_item, size_t item_count, size_t bucket_count) {
    Buckets buckets = {NEW(uint32_t, bucket_count + 2), NEW(uint32_t, item_count)};
    for (size_t item = 0; item < item_count; item++)
        if (bucket_of_item[item] < bucket_count)
            buckets.starts[bucket_of_item[item] + 2]++;
    for (size_t bucket = 2; bucket < bucket_count + 2; bucket++)
        buckets.starts[bucket] += buckets.starts[bucket - 1];
    for (uint32_t item = 0; item < item_count; item++)
        if (bucket_of_item[item] < bucket_count)
            buckets.items[buckets.starts[bucket_of_item[item] + 1]++] = item;
    return buckets;
}

void buckets_free(Buckets *buckets) {
    free(buckets->starts);
    free(buckets->items);
    *buckets = (Buckets){0};
}

void edges_add(Edges *edges, uint32_t from, uint32_t to) {
    ARRAY_PUSH(edges->from, from);
    ARRAY_PUSH(edges->to, to);
}

void edges_free(Edges *edges) {
    ARRAY_FREE(edges->from);
    ARRAY_FREE(edges->to);
}

/* Tarjan's algorithm, with its call stack in `path`. */
typedef struct {
    const Edges *edges;
    Buckets leaving;
    struct Visit {
        uint32_t order, lowest, next_edge;
        bool placed;
    } * visits;
    uint32_t *path, *unplaced, *components;
    uint32_t path_length, unplaced_count, visited, component_count;
} Search;

static void enter(Search *search, uint32_t vertex) {
    uint32_t order = ++search->visited;
    search->visits[vertex] = (struct Visit){order, order, search->leaving.starts[vertex], false};
    search->path[search->path_length++] = vertex;
    search->unplaced[search->unplaced_count++] = vertex;
}

static void leave(Search *search, uint32_t vertex) {
    const struct Visit *visit = &search->visits[vertex];
    if (--search->path_length) {
        struct Visit *caller = &search->visits[search->path[search->path_length - 1]];
        caller->lowest = MIN(caller->lowest, visit->lowest);
    }
    if (visit->lowest != visit->order)
        return;
    while (!visit->placed) {
        uint32_t member = search->unplaced[--search->unplaced_count];
        search->visits[member].placed = true;
        search->components[member] = search->component_count;
    }
    search->component_count++;
}

static void advance(Search *search) {
    uint32_t vertex = search->path[search->path_length - 1];
    struct Visit *visit = &search->visits[vertex];
    if (visit->next_edge == search->leaving.starts[vertex + 1]) {
        leave(search, vertex);
        return;
    }
    uint32_t target = search->edges->to.items[search->leaving.items[visit->next_edge++]];
    if (!search->visits[target].order)
        enter(search, target);
    else if (!search->visits[target].placed)
        visit->lowest = MIN(visit->lowest, search->visits[target].order);
}

uint32_t *graph_components(const Edges *edges, size_t vertex_count) {
    Search search = {
        .edges = edges,
        .leaving = buckets_create(edges->from.items, edges->from.count, vertex_count),
        .visits = NEW(struct Visit, vertex_count),
        .path = NEW(uint32_t, vertex_count),
        .unplaced = NEW(uint32_t, vertex_count),
        .components = NEW(uint32_t, vertex_count),
    };
    for (uint32_t start = 0; start < vertex_count; start++) {
        if (!search.visits[start].order)
            enter(&search, start);
        while (search.path_length)
            advance(&search);
    }
    buckets_free(&search.leaving);
    free(search.visits);
    free(search.path);
    free(search.unplaced);
    return search.components;
}
