#include "model/compare/matching.h"

#include "model/base/hash.h"
#include "model/compare/likeness.h"
#include "model/query/names.h"

/* Rows are paired by the first of these that they share. */
enum {
    BY_MARK,
    BY_COLUMNS,
    BY_PLACE_IN_FUNCTION,
    BY_IDENTITY,
    BY_LIKENESS,
    BY_BARE_NAME = BY_LIKENESS + LIKENESS_LEVELS,
    STAGE_COUNT
};

typedef struct {
    Label *label;
    uint64_t identity;            /* its key before any matching */
    uint64_t places[BY_IDENTITY]; /* of a line within its function, by stage; or 0 */
    uint64_t function;            /* a hash of that one's name, if it has debug information */
    uint32_t first_line;          /* of that function */
    uint64_t hash;                /* at the current stage */
    bool paired, has_moved, is_in_edited_file;
} Row;

typedef ARRAY(Row) Rows;
typedef ARRAY(Row *) Candidates;

typedef struct {
    uint32_t first, last;
} Extent;

/* A line moves with its function. If the function's start is unknown, its lines with cost must span
 * the same distance in both runs; otherwise a sample on a neighbouring line would look like a
 * move. */
static void place_lines(Row *rows, const Grouping *lines, const Profile *profile,
                        const Grouping *functions) {
    Extent *extents = NEW(Extent, profile->functions.count);
    ARRAY_EACH (frame, profile->frames) {
        Extent *extent = &extents[frame->function];
        if (frame->line && (!extent->first || frame->line < extent->first))
            extent->first = frame->line;
        extent->last = MAX(extent->last, frame->line);
    }
    for (FrameId id = 0; id < profile->frames.count; id++) {
        Frame frame = profile->frames.items[id];
        const Function *function = &profile->functions.items[frame.function];
        Extent extent = extents[frame.function];
        bool anchored = function->line ? frame.file == function->file : extent.last > extent.first;
        uint64_t offset = function->line
                              ? frame.line - function->line
                              : id_pair(extent.last - extent.first, frame.line - extent.first);
        Row *row = &rows[lines->row_of_frame[id]];
        if (frame.line && anchored && !row->places[BY_PLACE_IN_FUNCTION])
            row->places[BY_PLACE_IN_FUNCTION] =
                hash_pair(functions->labels.items[frame.function].key, offset);
    }
    free(extents);
}

/* Debug information knows every line that has code, with or without cost. So it can tell a line
 * that a comment has moved from the one that has taken its number. */
static void mark_lines(Row *rows, const Grouping *lines, const Profile *profile,
                       const Grouping *functions) {
    IdMap row_of_line = {0};
    for (FrameId id = 0; id < profile->frames.count; id++)
        id_map_set(&row_of_line,
                   id_pair(profile->frames.items[id].file, profile->frames.items[id].line),
                   lines->row_of_frame[id]);
    Buffer scratch = {0};
    ARRAY_EACH (line, profile->marked_lines) {
        const Label *function = &functions->labels.items[line->place.function];
        Row *row = &rows[id_map_get(&row_of_line, id_pair(line->place.file, line->place.line))];
        /* A macro's lines lie outside the function, and so does a stray one of its neighbour's. */
        if (!function->line || line->place.line < function->line ||
            line->place.file != profile->functions.items[line->place.function].file)
            continue;
        /* The instances of a template share their lines, as do a function and its lambdas. */
        if (row->first_line >= function->line)
            continue;
        buffer_clear(&scratch);
        name_empty_templates(name_without_clone_suffix(text_of(function->name)), "", &scratch);
        buffer_add(&scratch, text_base_name(text_of(row->label->file)));
        row->first_line = function->line;
        row->function = hash_text(buffer_text(&scratch));
        row->places[BY_COLUMNS] = hash_pair(row->function, line->mark.columns);
        row->places[BY_MARK] = hash_pair(row->places[BY_COLUMNS], line->mark.rank);
    }
    buffer_free(&scratch);
    id_map_free(&row_of_line);
}

static int compare_candidates(const void *left, const void *right) {
    const Row *a = *(Row *const *)left;
    const Row *b = *(Row *const *)right;
    if (a->hash != b->hash)
        return COMPARE(a->hash, b->hash);
    if (a->label->line != b->label->line)
        return COMPARE(a->label->line, b->label->line);
    int order = strverscmp(a->label->name, b->label->name);
    return order ? order : COMPARE(a->identity, b->identity);
}

static Candidates candidates_at(Rows *rows, size_t stage) {
    Candidates candidates = {0};
    Buffer scratch = {0};
    ARRAY_EACH (row, *rows) {
        /* Never pair by pid: two runs share one only by chance, as is common in containers. */
        if (row->paired || (stage < BY_IDENTITY && !row->places[stage]) ||
            (stage == BY_IDENTITY && row->label->task) ||
            (stage == BY_BARE_NAME && !label_is_callable(row->label)))
            continue;
        if (stage < BY_LIKENESS)
            row->hash = stage == BY_IDENTITY ? row->identity : row->places[stage];
        else if (stage == BY_BARE_NAME)
            row->hash = likeness_of_bare_name(row->label, &scratch);
        else
            row->hash = likeness_of(row->label, stage - BY_LIKENESS, &scratch);
        ARRAY_PUSH(candidates, row);
    }
    buffer_free(&scratch);
    ARRAY_SORT(candidates, compare_candidates);
    return candidates;
}

static size_t count_equal(const Candidates *candidates, size_t start, uint64_t hash) {
    size_t end = start;
    while (end < candidates->count && candidates->items[end]->hash == hash)
        end++;
    return end - start;
}

static bool spells_parameters(const Label *label) {
    Text name = name_without_clone_suffix(text_of(label->name));
    return name_bare(name).length < name.length;
}

/* Two marked lines whose marks differ may still be one, if nothing before them has changed. */
static bool are_told_apart(const Row *a, const Row *b, size_t stage) {
    bool function_has_moved = a->function == b->function && a->first_line != b->first_line;
    return a->first_line && b->first_line &&
           (stage == BY_PLACE_IN_FUNCTION || function_has_moved || a->is_in_edited_file);
}

/* Several similar rows are paired in order, but only at the closest level of likeness and if both
 * sides have the same number. Otherwise they are shown as new or gone, to avoid false pairs. */
static void pair_at(Rows *known, Rows *added, size_t stage) {
    Candidates old = candidates_at(known, stage);
    Candidates young = candidates_at(added, stage);
    for (size_t i = 0, j = 0; i < old.count && j < young.count;) {
        uint64_t hash = MIN(old.items[i]->hash, young.items[j]->hash);
        size_t old_count = count_equal(&old, i, hash);
        size_t young_count = count_equal(&young, j, hash);
        bool pairs = old_count == young_count && (old_count == 1 || stage <= BY_LIKENESS);
        /* Only some profilers print parameters. Where both did, these are two overloads. */
        if (pairs && stage == BY_BARE_NAME)
            pairs = !spells_parameters(old.items[i]->label) ||
                    !spells_parameters(young.items[j]->label);
        if (pairs && stage > BY_COLUMNS)
            pairs = !are_told_apart(old.items[i], young.items[j], stage);
        for (size_t k = 0; pairs && k < old_count; k++) {
            young.items[j + k]->has_moved =
                young.items[j + k]->label->line != old.items[i + k]->label->line;
            young.items[j + k]->label->key = old.items[i + k]->label->key;
            young.items[j + k]->paired = old.items[i + k]->paired = true;
        }
        i += old_count;
        j += young_count;
    }
    ARRAY_FREE(old);
    ARRAY_FREE(young);
}

static uint64_t file_of(const Row *row) {
    return hash_text(text_base_name(text_of(row->label->file)));
}

static void find_edited_files(Rows *known, const Rows *added) {
    IdMap edited = {0};
    ARRAY_EACH (row, *added)
        if (row->has_moved)
            id_map_set(&edited, file_of(row), 0);
    ARRAY_EACH (row, *known)
        row->is_in_edited_file |= edited.count && id_map_get(&edited, file_of(row)) != NO_ID;
    id_map_free(&edited);
}

static void pair_rows(Rows *known, Rows *added, bool are_lines) {
    ARRAY_EACH (row, *known)
        row->paired = false;
    for (size_t stage = are_lines ? 0 : BY_IDENTITY; stage < STAGE_COUNT; stage++) {
        pair_at(known, added, stage);
        if (stage == BY_MARK || stage == BY_PLACE_IN_FUNCTION)
            find_edited_files(known, added);
    }
    ARRAY_EACH (row, *known)
        row->label->is_outdated |= row->is_in_edited_file && !row->paired;
}

void match_groupings(Grouping *const *groupings, Profile *const *profiles,
                     Grouping *const *functions, size_t run_count) {
    Rows known = {0};
    for (size_t run = 0; run < run_count; run++) {
        if (run && groupings[run] == groupings[run - 1])
            continue;
        Rows added = {0};
        ARRAY_EACH (label, groupings[run]->labels)
            ARRAY_PUSH(added, (Row){.label = label, .identity = label->key});
        bool are_lines = groupings[run]->group == GROUP_LINE && added.count;
        if (are_lines)
            place_lines(added.items, groupings[run], profiles[run], functions[run]);
        if (are_lines && profiles[run]->marked_lines.count)
            mark_lines(added.items, groupings[run], profiles[run], functions[run]);
        if (run)
            pair_rows(&known, &added, are_lines);
        ARRAY_EACH (row, added) {
            if (row->paired)
                continue;
            /* Its own key may belong to a row that has moved. */
            row->label->key = hash_pair(row->identity, run);
            ARRAY_PUSH(known, *row);
        }
        ARRAY_FREE(added);
    }
    ARRAY_FREE(known);
}

static bool is_lone_function(const Label *label, Grouping *other) {
    return label_is_callable(label) && grouping_find(other, label->key) == NO_ID;
}

const Label *matching_find_split_function(Grouping *bare, Grouping *spelled) {
    IdMap names = {0};
    Buffer scratch = {0};
    ARRAY_EACH (label, bare->labels)
        if (is_lone_function(label, spelled) && !label->full_name && !spells_parameters(label))
            id_map_set(&names, likeness_of_bare_name(label, &scratch),
                       (RowId)(label - bare->labels.items));
    RowId found = NO_ID;
    ARRAY_EACH (label, spelled->labels)
        if (found == NO_ID && is_lone_function(label, bare) && spells_parameters(label))
            found = id_map_get(&names, likeness_of_bare_name(label, &scratch));
    buffer_free(&scratch);
    id_map_free(&names);
    return found == NO_ID ? NULL : &bare->labels.items[found];
}
