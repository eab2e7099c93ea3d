/* Valgrind's Massif: snapshots of the heap, some with a tree that runs from the allocator outwards.
 * Only the tree of the peak is kept. */
#include "parsers/shared/damage.h"
#include "parsers/shared/symbol_location.h"

/* Massif keeps at most 200 callers. Each leaf costs its depth, so the limit stays near that. */
enum { DEEPEST_TREE = 500 };
/* Massif marks a new peak only when the heap has grown by 1%. */
#define PEAK_TOLERANCE 1.02

/* A figure is ABSENT until its line is read. */
typedef struct {
    int64_t number, time, heap, extra, stacks;
    bool is_peak;
} Snapshot;

/* `n2: 4000 0x1091BB: flour (heap.c:5)` */
typedef struct {
    int64_t children, bytes;
    Text place;
} TreeLine;

typedef struct {
    Parse *parse;
    Snapshot current, shown, largest;
    Buffer tree; /* the lines of the one that is shown */
    Buffer time_unit;
    size_t awaited;   /* lines of the current tree that its nodes have announced */
    bool in_snapshot; /* before its heap_tree line */
    bool keeps_tree;
    bool has_lost_nodes;
} Reader;

typedef struct {
    FrameId frame;
    int64_t children, bytes; /* those that are still to come */
} OpenNode;

static const Snapshot NO_SNAPSHOT = {ABSENT, ABSENT, ABSENT, ABSENT, ABSENT, false};

static bool read_tree_line(Text line, TreeLine *node) {
    if (!text_take_prefix(&line, "n") || !text_take_digits(&line, &node->children) ||
        node->children > UINT32_MAX || !text_take_prefix(&line, ":"))
        return false;
    line = text_trim_start(line);
    if (!text_take_digits(&line, &node->bytes) || !is_blank(text_first(line)))
        return false;
    node->place = text_trim_start(line);
    return true;
}

static double size_of(const Snapshot *snapshot) {
    return snapshot->heap == ABSENT ? -1
                                    : (double)snapshot->heap + (double)MAX(snapshot->extra, 0) +
                                          (double)MAX(snapshot->stacks, 0);
}

static double rank_of(const Snapshot *snapshot) {
    return size_of(snapshot) * (snapshot->is_peak ? PEAK_TOLERANCE : 1);
}

static void end_heading(Reader *reader, Text kind) {
    Snapshot *current = &reader->current;
    current->is_peak = text_is(kind, "peak");
    reader->in_snapshot = false;
    reader->awaited = current->is_peak || text_is(kind, "detailed");
    reader->keeps_tree = reader->awaited && rank_of(current) > rank_of(&reader->shown);
    if (size_of(current) > size_of(&reader->largest))
        reader->largest = *current;
    if (reader->keeps_tree) {
        reader->shown = *current;
        reader->has_lost_nodes = false;
        buffer_clear(&reader->tree);
    }
}

static bool read_figure(Text line, const char *key, int64_t *figure) {
    return text_take_prefix(&line, key) && text_to_digits(line, figure);
}

static void read_heading(Reader *reader, Text line) {
    Snapshot *current = &reader->current;
    if (read_figure(line, "time=", &current->time) ||
        read_figure(line, "mem_heap_B=", &current->heap) ||
        read_figure(line, "mem_heap_extra_B=", &current->extra) ||
        read_figure(line, "mem_stacks_B=", &current->stacks))
        return;
    if (text_take_prefix(&line, "heap_tree="))
        end_heading(reader, line);
    else if (!reader->parse->lines.unterminated)
        parse_skip_line(reader->parse);
}

static void read_node(Reader *reader, Text line, const TreeLine *node) {
    if (!reader->awaited) {
        reader->has_lost_nodes |= reader->keeps_tree;
        return;
    }
    /* A line that is cut short has a wrong name. */
    if (reader->parse->lines.unterminated && text_last(line) != ')' && text_last(line) != '?')
        return;
    reader->awaited = reader->awaited - 1 + (size_t)node->children;
    if (reader->keeps_tree) {
        buffer_add(&reader->tree, line);
        buffer_add_byte(&reader->tree, '\n');
    }
}

/* False where another run starts. */
static bool read_line(Reader *reader, Text line) {
    TreeLine node;
    int64_t number = 0;
    bool has_begun = reader->current.number != ABSENT;
    if (read_tree_line(line, &node)) {
        read_node(reader, line, &node);
    } else if (read_figure(line, "snapshot=", &number)) {
        if (has_begun && number <= reader->current.number)
            return reader->parse->lines.unterminated;
        reader->has_lost_nodes |= reader->awaited && reader->keeps_tree;
        reader->current = NO_SNAPSHOT;
        reader->current.number = number;
        reader->in_snapshot = true;
        reader->keeps_tree = false;
        reader->awaited = 0;
    } else if (reader->in_snapshot && line.length && text_first(line) != '#') {
        read_heading(reader, line);
    } else if (!has_begun && text_take_phrase(&line, "cmd:")) {
        builder_fact(reader->parse->builder, "Command", line);
    } else if (!has_begun && text_take_phrase(&line, "time_unit:")) {
        buffer_add(&reader->time_unit, line);
    }
    return true;
}

/* `0x1091BB: flour (heap.c:5)` or `0x48C50B: ??? (in /usr/bin/mill)`. */
static FrameId frame_of(Parse *parse, Text place) {
    Builder *builder = parse->builder;
    if (!text_starts_with(text_take_word(&place), "0x"))
        return NO_ID;
    size_t module_at = text_find_last(place, " (in ");
    StringId module = 0;
    SymbolLocation location = {.name = place};
    if (module_at != TEXT_NOT_FOUND && text_take_suffix(&place, ")")) {
        module = builder_string(builder, text_from(place, module_at + strlen(" (in ")));
        location.name = text_before(place, module_at);
    } else if (!symbol_split_location(place, &location)) {
        location = (SymbolLocation){.name = place};
    }
    if (text_is(location.name, "???"))
        return builder_entry(builder, symbols_unknown(parse->symbols, module));
    Function function = symbols_describe(parse->symbols, location.name, module);
    function.file = builder_string(builder, location.file);
    return builder_frame(builder, builder_function(builder, &function), function.file,
                         location.line);
}

static void add_bytes(Builder *builder, StackId stack, int64_t bytes) {
    MetricId heap = builder_metric(builder, text_of("heap"), text_of(UNIT_BYTES), SHAPE_STACKS);
    builder_add_cost(builder, builder_sample(builder, stack, 0), heap, bytes);
}

/* The path starts at the allocator. Callers that Massif leaves out are "(not listed)". */
static void add_path(Builder *builder, const OpenNode *path, size_t length, bool lacks_callers) {
    StackId stack = ROOT_STACK;
    FrameId unlisted = lacks_callers ? builder_entry(builder, builder_unlisted(builder)) : NO_ID;
    if (lacks_callers)
        stack = builder_stack(builder, stack, unlisted);
    for (size_t i = length; i-- > 1;)
        if (path[i].frame != NO_ID)
            stack = builder_stack(builder, stack, path[i].frame);
    add_bytes(builder, stack, path[length - 1].bytes);
    builder_metric_at(builder, 0)->omits_rows |= lacks_callers;
}

static void store_tree(Reader *reader) {
    Parse *parse = reader->parse;
    OpenNode path[DEEPEST_TREE];
    size_t depth = 0;
    Text lines = buffer_text(&reader->tree);
    for (TreeLine node; read_tree_line(text_take_until(&lines, '\n'), &node);) {
        if (depth == DEEPEST_TREE) {
            error_set(parse->error, "its tree is more than %d deep; record it again", DEEPEST_TREE);
            return;
        }
        if (depth) {
            reader->has_lost_nodes |= node.bytes > path[depth - 1].bytes;
            node.bytes = MIN(node.bytes, path[depth - 1].bytes);
            path[depth - 1].bytes -= node.bytes;
            path[depth - 1].children--;
        }
        path[depth] = (OpenNode){frame_of(parse, node.place), node.children, node.bytes};
        bool is_whole = path[depth++].frame != NO_ID && !node.children;
        for (; depth && (!path[depth - 1].children || !lines.length); depth--, is_whole = false)
            if (path[depth - 1].bytes)
                add_path(parse->builder, path, depth, !is_whole);
    }
}

static void add_row(Builder *builder, const char *name, int64_t bytes) {
    if (bytes > 0)
        add_bytes(builder, builder_named_stack(builder, text_of(name)), bytes);
}

static void describe_choice(Reader *reader) {
    Builder *builder = reader->parse->builder;
    const Snapshot *shown = &reader->shown;
    Text unit = buffer_text(&reader->time_unit);
    Buffer when = {0};
    buffer_printf(&when, "%lld, after %lld %.*s", (long long)shown->number,
                  (long long)MAX(shown->time, 0),
                  TEXT_ARGS(text_is(unit, "i") ? text_of("instructions") : unit));
    builder_fact(builder, "Snapshot", buffer_text(&when));
    buffer_free(&when);
    if (size_of(&reader->largest) > size_of(shown) * PEAK_TOLERANCE)
        builder_warn(builder,
                     "This is not the peak: snapshot %lld has %.0f bytes, but no tree. Record with "
                     "--detailed-freq=1.",
                     (long long)reader->largest.number, size_of(&reader->largest));
    else if (shown->is_peak)
        builder_format_note(builder, "This is the heap at its peak.");
    else
        builder_note(builder, "This is the largest snapshot in the file. Massif did not mark it as "
                              "the peak, so the heap may have grown on.");
    if (reader->has_lost_nodes)
        builder_warn(builder, "The snapshot's tree has lost lines, so some callers may be wrong. "
                              "Open the file as Massif wrote it.");
}

static void parse_massif(Parse *parse) {
    Reader reader = {
        .parse = parse, .current = NO_SNAPSHOT, .shown = NO_SNAPSHOT, .largest = NO_SNAPSHOT};
    for (Text line; lines_next(&parse->lines, &line);) {
        if (!read_line(&reader, text_trim_start(line))) {
            damage_note_second_run(parse);
            break;
        }
    }
    if (reader.in_snapshot || reader.awaited)
        parse_cut_off(parse);
    if (reader.tree.length) {
        store_tree(&reader);
        add_row(parse->builder, "(allocator overhead)", reader.shown.extra);
        add_row(parse->builder, "(stacks)", reader.shown.stacks);
        describe_choice(&reader);
    } else if (!parse->cut_off && size_of(&reader.largest) > 0) {
        error_set(parse->error, "none of its snapshots has a tree; record with --detailed-freq=1");
    }
    buffer_free(&reader.tree);
    buffer_free(&reader.time_unit);
}

static Score probe_massif(const Preview *preview) {
    bool has_snapshot = false;
    Text rest = text_from(preview->lines, text_find(preview->lines, "snapshot="));
    while (rest.length) {
        Text line = text_trim_start(text_take_until(&rest, '\n'));
        has_snapshot |= read_figure(line, "snapshot=", &(int64_t){0});
        if (has_snapshot && text_starts_with(line, "mem_heap_B="))
            return SCORE_CERTAIN;
    }
    return SCORE_NONE;
}

const Format MASSIF_FORMAT = {
    .name = "massif",
    .description = "Valgrind's heap profile, at its peak",
    .recording = "valgrind --tool=massif ./program",
    .lines_advice = "For source lines, build with -g.",
    .probe = probe_massif,
    .parse = parse_massif,
};
