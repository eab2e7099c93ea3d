#include "parsers/formats/perf/data/maps.h"

struct Maps {
    size_t owners;
    /* Disjoint, and highest first: addresses are handed out downwards, so most are appended. */
    ARRAY(Mapping) sorted;
};

Maps *maps_copy(Maps *maps) {
    if (maps)
        maps->owners++;
    return maps;
}

void maps_free(Maps *maps) {
    if (!maps || --maps->owners)
        return;
    ARRAY_FREE(maps->sorted);
    free(maps);
}

static Maps *unshared(Maps *maps) {
    if (maps && maps->owners == 1)
        return maps;
    Maps *own = NEW(Maps, 1);
    own->owners = 1;
    if (maps) {
        ARRAY_EACH (mapping, maps->sorted)
            ARRAY_PUSH(own->sorted, *mapping);
        maps->owners--;
    }
    return own;
}

static size_t count_above(const Maps *maps, uint64_t address) {
    size_t low = 0;
    for (size_t high = maps->sorted.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (maps->sorted.items[middle].start > address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void replace_range(Maps *maps, size_t first, size_t end, const Mapping *pieces,
                          size_t count) {
    size_t following = maps->sorted.count - end;
    ARRAY_RESERVE(maps->sorted, first + count + following);
    Mapping *items = maps->sorted.items;
    memmove(items + first + count, items + end, following * sizeof *items);
    memcpy(items + first, pieces, count * sizeof *items);
    maps->sorted.count = first + count + following;
}

void maps_add(Maps **maps, Mapping mapping) {
    if (mapping.end <= mapping.start)
        return;
    Maps *own = *maps = unshared(*maps);
    const Mapping *items = own->sorted.items;
    size_t first = count_above(own, mapping.end - 1);
    size_t end = first;
    while (end < own->sorted.count && items[end].end > mapping.start)
        end++;
    Mapping pieces[3];
    size_t count = 0;
    if (first < end && items[first].end > mapping.end) {
        Mapping above = items[first];
        above.offset += mapping.end - above.start;
        above.start = mapping.end;
        pieces[count++] = above;
    }
    pieces[count++] = mapping;
    if (first < end && items[end - 1].start < mapping.start) {
        Mapping below = items[end - 1];
        below.end = mapping.start;
        pieces[count++] = below;
    }
    replace_range(own, first, end, pieces, count);
}

const Mapping *maps_find(const Maps *maps, uint64_t address) {
    if (!maps)
        return NULL;
    size_t index = count_above(maps, address);
    bool found = index < maps->sorted.count && address < maps->sorted.items[index].end;
    return found ? &maps->sorted.items[index] : NULL;
}
