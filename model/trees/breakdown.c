#include "model/trees/breakdown.h"

/* A part is a row of its level's grouping, within one part of the level above. */
typedef struct {
    const Grouping *grouping;
    ARRAY(RowId) rows;
    ARRAY(uint32_t) parents;
    uint32_t *part_of_frame;
    Buckets by_parent;
    Tally *tallies;
    uint32_t *tally_of_part; /* NULL once all parts are summed; until then, 0 for the others */
    uint8_t *matches;
} Level;

typedef struct {
    Analysis *analysis;
    Level levels[MOST_LEVELS];
    size_t level_count;
    MoreChildren *leaves;
    unsigned filter_revision;
} Breakdown;

/* Most rows lie in one part above, and are then found without hashing. */
typedef struct {
    uint32_t *first_of_row;
    IdMap later;
} PartIndex;

static uint32_t add_part(Level *level, PartIndex *index, uint32_t parent, RowId row) {
    uint32_t part = index->first_of_row[row];
    if (part != NO_ID && level->parents.items[part] != parent)
        part = id_map_get(&index->later, id_pair(parent, row));
    if (part != NO_ID)
        return part;
    part = (uint32_t)level->rows.count;
    if (index->first_of_row[row] == NO_ID)
        index->first_of_row[row] = part;
    else
        id_map_set(&index->later, id_pair(parent, row), part);
    ARRAY_PUSH(level->rows, row);
    ARRAY_PUSH(level->parents, parent);
    return part;
}

/* Part 0 is the remainder. Only the first level lists it. */
static void divide(Level *level, const Level *above, size_t frame_count) {
    PartIndex parts = {.first_of_row = ids_new(level->grouping->labels.count)};
    add_part(level, &parts, above ? NO_ID : 0, level->grouping->remainder);
    level->part_of_frame = ids_new(frame_count);
    for (FrameId frame = 0; frame < frame_count; frame++) {
        uint32_t parent = above ? above->part_of_frame[frame] : 0;
        RowId row = level->grouping->row_of_frame[frame];
        if (parent != NO_ID && row != NO_ID)
            level->part_of_frame[frame] = add_part(level, &parts, parent, row);
    }
    level->by_parent =
        buckets_create(level->parents.items, level->parents.count, above ? above->rows.count : 1);
    free(parts.first_of_row);
    id_map_free(&parts.later);
}

static uint32_t top_of(const Breakdown *breakdown, size_t depth, uint32_t part) {
    for (; depth && part != NO_ID; depth--)
        part = breakdown->levels[depth].parents.items[part];
    return part;
}

static void tally_level(const Breakdown *breakdown, Level *level) {
    free(level->tallies);
    free(level->tally_of_part);
    level->tally_of_part = NULL;
    level->tallies = analysis_tally(breakdown->analysis,
                                    (Keys){level->part_of_frame, (uint32_t)level->rows.count, 0});
    for (size_t part = 1; part < level->rows.count; part++)
        tally_unattribute(&level->grouping->labels.items[level->rows.items[part]],
                          &level->tallies[part], &level->tallies[0]);
}

/* Sums only the parts below one part of the first level. Tally 0 is not used. */
static void tally_branch(Breakdown *breakdown, size_t depth, uint32_t top) {
    Level *level = &breakdown->levels[depth];
    level->tally_of_part = NEW(uint32_t, level->rows.count);
    uint32_t count = 1;
    for (uint32_t part = 1; part < level->rows.count; part++)
        if (top_of(breakdown, depth, part) == top)
            level->tally_of_part[part] = count++;
    size_t frame_count = breakdown->analysis->profile->frames.count;
    uint32_t *keys = ids_new(frame_count);
    for (FrameId frame = 0; frame < frame_count; frame++) {
        uint32_t part = level->part_of_frame[frame];
        if (part != NO_ID)
            keys[frame] = level->tally_of_part[part] ? level->tally_of_part[part] : UNWANTED_KEY;
    }
    level->tallies = analysis_tally(breakdown->analysis, (Keys){keys, count, 0});
    free(keys);
    for (size_t part = 1; part < level->rows.count; part++)
        if (level->tally_of_part[part])
            tally_unattribute(&level->grouping->labels.items[level->rows.items[part]],
                              &level->tallies[level->tally_of_part[part]], &level->tallies[0]);
}

/* A view opens with one branch, which is much less to sum than the whole level. */
static const Tally *tally_of(Breakdown *breakdown, size_t depth, uint32_t part) {
    Level *level = &breakdown->levels[depth];
    if (!level->tallies && depth && analysis_has_stacks(breakdown->analysis))
        tally_branch(breakdown, depth, top_of(breakdown, depth, part));
    if (!level->tallies || (level->tally_of_part && !level->tally_of_part[part]))
        tally_level(breakdown, level);
    return &level->tallies[level->tally_of_part ? level->tally_of_part[part] : part];
}

static void add_parts(Tree *tree, Node *node, size_t depth, uint32_t parent) {
    Breakdown *breakdown = tree->state;
    Level *level = &breakdown->levels[depth];
    for (uint32_t i = level->by_parent.starts[parent]; i < level->by_parent.starts[parent + 1];
         i++) {
        uint32_t part = level->by_parent.items[i];
        const Tally *tally = tally_of(breakdown, depth, part);
        if (!tally->present)
            continue;
        const Label *label = &level->grouping->labels.items[level->rows.items[part]];
        Node *child = tree_add_child(tree, node, label, tally->costs);
        child->row = part;
        child->state = level;
        child->printed_rows = label->group == GROUP_FUNCTION ? tally->printed_rows : 0;
        child->expandable = (depth + 1 < breakdown->level_count || breakdown->leaves) && part &&
                            !(label->flags & FUNCTION_UNLISTED);
    }
}

static void load_children(Tree *tree, Node *node) {
    Breakdown *breakdown = tree->state;
    size_t depth = node->depth ? (size_t)((Level *)node->state - breakdown->levels) + 1 : 0;
    uint32_t parent = node->row;
    if (depth == breakdown->level_count) {
        breakdown->leaves(tree, node, breakdown->analysis,
                          breakdown->levels[depth - 1].part_of_frame, parent);
        return;
    }
    /* Code with no file has no lines either, so its functions come next. */
    const Level *level = &breakdown->levels[depth];
    if (node->depth && node->label->is_placeholder && depth + 1 < breakdown->level_count) {
        parent = level->by_parent.items[level->by_parent.starts[parent]];
        depth++;
    }
    add_parts(tree, node, depth, parent);
}

static void match_levels(Breakdown *breakdown) {
    for (size_t depth = breakdown->level_count; depth-- > 0;) {
        Level *level = &breakdown->levels[depth];
        free(level->matches);
        level->matches = NEW(uint8_t, level->rows.count);
        const Level *below = depth + 1 < breakdown->level_count ? level + 1 : NULL;
        for (size_t part = 1; below && part < below->rows.count; part++)
            if (below->matches[part])
                level->matches[below->parents.items[part]] = MATCH_BELOW;
        for (size_t part = 0; part < level->rows.count; part++)
            if (analysis_label_matches(breakdown->analysis,
                                       &level->grouping->labels.items[level->rows.items[part]]))
                level->matches[part] = MATCH_HERE;
    }
    breakdown->filter_revision = breakdown->analysis->filter_revision;
}

static Match match(Tree *tree, Node *node) {
    Breakdown *breakdown = tree->state;
    if (breakdown->filter_revision != breakdown->analysis->filter_revision)
        match_levels(breakdown);
    const Level *level = node->state;
    return level ? level->matches[node->row] : MATCH_NONE;
}

static void release(Tree *tree) {
    Breakdown *breakdown = tree->state;
    for (Level *level = breakdown->levels; level < breakdown->levels + MOST_LEVELS; level++) {
        ARRAY_FREE(level->rows);
        ARRAY_FREE(level->parents);
        buckets_free(&level->by_parent);
        free(level->part_of_frame);
        free(level->tallies);
        free(level->tally_of_part);
        free(level->matches);
    }
}

Tree *breakdown_create(Analysis *analysis, const Group *levels, size_t level_count,
                       MoreChildren *leaves) {
    static const TreeKind KIND = {load_children, match, release};
    Tree *tree = tree_create(&KIND, sizeof(Breakdown));
    Breakdown *breakdown = tree->state;
    breakdown->analysis = analysis;
    breakdown->filter_revision = analysis->filter_revision - 1;
    breakdown->leaves = leaves;
    breakdown->level_count = level_count;
    for (size_t depth = 0; depth < level_count; depth++) {
        Level *level = &breakdown->levels[depth];
        level->grouping = analysis_grouping(analysis, levels[depth]);
        divide(level, depth ? level - 1 : NULL, analysis->profile->frames.count);
    }
    tree->provides = call_graph_provides(analysis);
    tree->natural_sort = leaves ? SORT_TOTAL : SORT_SELF;
    tree->nested = true;
    tree->placeholders_last = true;
    return tree;
}
