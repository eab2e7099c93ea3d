/* A speedscope file as it is read. Its frames and units may follow the stacks that use them. */
#pragma once

#include "model/base/id_map.h"
#include "parsers/shared/format.h"

typedef struct {
    StringId name, file;
    uint32_t line;
} ScopeFrame;

/* Stack 0 is the empty one, and a parent comes before its children. */
typedef struct {
    uint32_t parent;
    uint32_t frame;       /* an index that has not been checked */
    uint32_t first_child; /* or 0. Most stacks have one, which is then found without hashing */
} ScopeStack;

/* For the time between two events when no frame is open. */
#define IDLE_STACK (NO_ID - 1)

/* Each follows the one before it without a pause. */
typedef struct {
    uint32_t stack; /* NO_ID for a weight that has no sample, or IDLE_STACK */
    double weight;  /* NAN for a sample that has no weight */
} ScopeCost;

typedef struct {
    StringId name, unit;
    double start; /* of its first cost */
    bool evented;
    size_t sample_count, weight_count;
    ARRAY(ScopeCost) costs;
} ScopeThread;

typedef struct {
    ARRAY(ScopeFrame) frames;
    ARRAY(ScopeStack) stacks;
    IdMap later_children; /* by stack and frame */
    ARRAY(ScopeThread) threads;
} ScopeFile;

static inline uint32_t scope_stack(ScopeFile *file, uint32_t parent, uint32_t frame) {
    uint32_t first = file->stacks.items[parent].first_child;
    if (first && file->stacks.items[first].frame == frame)
        return first;
    uint32_t child = first ? id_map_get(&file->later_children, id_pair(parent, frame)) : NO_ID;
    if (child != NO_ID)
        return child;
    child = (uint32_t)file->stacks.count;
    ARRAY_PUSH(file->stacks, (ScopeStack){parent, frame, 0});
    if (first)
        id_map_set(&file->later_children, id_pair(parent, frame), child);
    else
        file->stacks.items[parent].first_child = child;
    return child;
}

/* A frame opens or closes. */
typedef struct {
    double at;
    uint32_t frame;
    uint32_t order; /* in the file */
    char type;
} ScopeEvent;

typedef ARRAY(ScopeEvent) ScopeEvents;

/* Makes the last profile's costs from its events, which may be in any order, and empties them.
 * Frames that never close last until `end`, which may be NAN, or else until the last event. */
void speedscope_add_events(Builder *builder, ScopeFile *file, ScopeEvents *events, double end);

void speedscope_store(Parse *parse, const ScopeFile *file);
