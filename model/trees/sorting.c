/* Nodes are sorted by one 64-bit digit at a time: their figures first, and then their names, eight
 * bytes to a digit. Only ties go on to the next digit, and a node is read once for each. */
#include "model/trees/sorting.h"

#include <math.h>

enum { BY_PLACEHOLDER, BY_KEY, BY_OTHER_COST, BY_CALLS, BY_NAME };
enum { RADIX_BITS = 11, RADIX = 1 << RADIX_BITS, FEW = 512, HANDFUL = 24, AHEAD = 12 };

typedef struct {
    uint64_t digit;
    Node *node;
    const char *name; /* from the first digit of the names on */
} Entry;

/* Entries that agree in every digit before `place`. */
typedef struct {
    size_t start, count, place;
} Tie;

/* A digit that is smaller for a larger number, and largest for an unknown one. */
static uint64_t falling(Figure figure, double number) {
    uint64_t bits = 0;
    number += 0.0; /* -0 becomes 0 */
    memcpy(&bits, &number, sizeof bits);
    if (!figure_known(figure))
        return UINT64_MAX;
    return bits >> 63 ? bits : ~bits & INT64_MAX;
}

/* Sums of equal costs must tie, whatever order they were added in. */
static double settled(double percent) {
    return rint(percent * 1e10);
}

static uint64_t digit_of_cost(const Node *node, SortKey key) {
    Figure figure = key == SORT_TOTAL ? costs_weight(&node->costs) : node_figure(node, key);
    return falling(figure, key == SORT_CALLS ? figure.value : settled(figure.percent));
}

static uint64_t digit_of_change(const Node *node, SortKey key) {
    const Delta *delta =
        change_delta(node->change, key == SORT_TOTAL ? node_weight_key(node) : key);
    return falling(delta->figure,
                   fabs(key == SORT_CALLS ? delta->figure.value : settled(delta->weight)));
}

/* The name is at least `offset` bytes long. */
static uint64_t digit_of_name(const char *name, size_t offset) {
    uint64_t digit = 0;
    for (size_t i = 0; i < sizeof digit && name[offset + i]; i++)
        digit |= (uint64_t)(unsigned char)name[offset + i] << (56 - 8 * i);
    return digit;
}

static uint64_t digit_at(const Node *node, size_t place, SortKey key) {
    if (place == BY_PLACEHOLDER)
        return node->label->is_placeholder;
    if (sort_key_is_named(key) && place == BY_KEY) {
        Figure figure = node_sorted_figure(node, key);
        return falling(figure, key == SORT_START ? -figure.value : figure.value);
    }
    if (sort_key_is_named(key))
        return digit_of_cost(node, SORT_TOTAL);
    if (place == BY_OTHER_COST)
        return digit_of_cost(node, node->change ? key : key == SORT_SELF ? SORT_TOTAL : SORT_SELF);
    return (node->change ? digit_of_change : digit_of_cost)(node,
                                                            place == BY_KEY ? key : SORT_CALLS);
}

/* Nodes, labels and names lie apart in memory. In loops of their own, their cache misses overlap.
 */
static void read_names(Entry *entries, size_t count, size_t offset) {
    for (size_t i = 0; !offset && i < count; i++)
        entries[i].name = entries[i].node->label->name;
    for (size_t i = 0; i < count; i++) {
        if (i + AHEAD < count)
            __builtin_prefetch(entries[i + AHEAD].name + offset);
        entries[i].digit = digit_of_name(entries[i].name, offset);
    }
}

static void read_digits(Entry *entries, size_t count, size_t place, SortKey key) {
    if (place >= BY_NAME) {
        read_names(entries, count, (place - BY_NAME) * sizeof(uint64_t));
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (i + AHEAD < count)
            __builtin_prefetch(&entries[i + AHEAD].node->costs);
        entries[i].digit = digit_at(entries[i].node, place, key);
    }
}

static void sort_by_insertion(Entry *entries, size_t count) {
    for (size_t sorted = 1; sorted < count; sorted++) {
        Entry entry = entries[sorted];
        size_t at = sorted;
        for (; at && entries[at - 1].digit > entry.digit; at--)
            entries[at] = entries[at - 1];
        entries[at] = entry;
    }
}

static int compare_digits(const void *a, const void *b) {
    return COMPARE(((const Entry *)a)->digit, ((const Entry *)b)->digit);
}

static int compare_namesakes(const void *left, const void *right) {
    const Label *a = ((const Entry *)left)->node->label;
    const Label *b = ((const Entry *)right)->node->label;
    return a->line != b->line ? COMPARE(a->line, b->line) : COMPARE(a->key, b->key);
}

static void sort_by_digit(Entry *entries, Entry *spare, size_t count) {
    if (count <= HANDFUL) {
        sort_by_insertion(entries, count);
        return;
    }
    uint64_t differing = 0;
    for (size_t i = 1; i < count; i++)
        differing |= entries[i].digit ^ entries[0].digit;
    if (differing && count < FEW) {
        qsort(entries, count, sizeof *entries, compare_digits);
        return;
    }
    while (differing) {
        int shift = __builtin_ctzll(differing);
        differing &= ~((uint64_t)(RADIX - 1) << shift);
        uint32_t starts[RADIX + 1] = {0};
        for (size_t i = 0; i < count; i++)
            starts[(entries[i].digit >> shift) % RADIX + 1]++;
        for (size_t bucket = 1; bucket < RADIX; bucket++)
            starts[bucket] += starts[bucket - 1];
        for (size_t i = 0; i < count; i++)
            spare[starts[(entries[i].digit >> shift) % RADIX]++] = entries[i];
        memcpy(entries, spare, count * sizeof *entries);
    }
}

typedef ARRAY(Tie) Ties;

static void collect_ties(Entry *entries, Tie sorted, SortKey key, Ties *ties) {
    size_t next = key == SORT_NAME ? MAX(sorted.place + 1, BY_NAME) : sorted.place + 1;
    for (size_t start = sorted.start, end = start; start < sorted.start + sorted.count;
         start = end) {
        while (end < sorted.start + sorted.count && entries[end].digit == entries[start].digit)
            end++;
        bool names_end = sorted.place >= BY_NAME && (entries[start].digit & 0xff) == 0;
        if (end - start > 1 && names_end)
            qsort(entries + start, end - start, sizeof *entries, compare_namesakes);
        else if (end - start > 1)
            ARRAY_PUSH(*ties, (Tie){start, end - start, next});
    }
}

void sort_nodes(Node **nodes, size_t count, Order order, bool placeholders_last) {
    if (count < 2)
        return;
    Entry *entries = NEW(Entry, 2 * count);
    for (size_t i = 0; i < count; i++)
        entries[i].node = nodes[i];
    Ties ties = {0};
    size_t first = order.key == SORT_NAME ? BY_NAME : BY_KEY;
    ARRAY_PUSH(ties, (Tie){0, count, placeholders_last ? BY_PLACEHOLDER : first});
    while (ties.count) {
        Tie tie = ties.items[--ties.count];
        read_digits(entries + tie.start, tie.count, tie.place, order.key);
        sort_by_digit(entries + tie.start, entries + count, tie.count);
        collect_ties(entries, tie, order.key, &ties);
    }
    for (size_t i = 0; i < count; i++)
        nodes[order.reversed ? count - 1 - i : i] = entries[i].node;
    ARRAY_FREE(ties);
    free(entries);
}
