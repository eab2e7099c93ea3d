/* Index structures for directed graphs whose vertices are numbered from 0. */
#pragma once

#include "model/base/memory.h"

#include <stdbool.h>
#include <stdint.h>

/* Items sorted into numbered buckets: bucket b holds items[starts[b]] to items[starts[b + 1] - 1].
 */
typedef struct {
    uint32_t *starts, *items;
} Buckets;

/* Leaves out the items whose bucket is `bucket_count` or more. */
Buckets buckets_create(const uint32_t *bucket_of_item, size_t item_count, size_t bucket_count);
void buckets_free(Buckets *buckets);

typedef struct {
    ARRAY(uint32_t) from, to;
} Edges;

void edges_add(Edges *edges, uint32_t from, uint32_t to);
void edges_free(Edges *edges);

/* For each vertex, the number of its strongly connected component. Free the result. */
uint32_t *graph_components(const Edges *edges, size_t vertex_count);
