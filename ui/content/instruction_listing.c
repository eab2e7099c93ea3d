#include "ui/content/instruction_listing.h"

#include "model/base/hash.h"
#include "model/trees/instruction_tree.h"
#include "ui/content/source_file.h"

#include <inttypes.h>

enum { MNEMONIC_WIDTH = 6 };

typedef struct {
    Study *study;
    Tree *instructions;
    const SourcePaths *paths;
    bool with_source, for_programs, is_relative;
} Listing;

typedef struct {
    ARRAY(SourceFile) files;
    IdMap file_of_name;
    const InstructionRow *last; /* whose source line was shown last */
    uint32_t count;             /* of the lines that were shown */
} Sources;

/* "jne 1a30 <main+0x20>" is "jne 1a30", and "call 1030 <puts@plt>" is "call puts@plt". */
static void simplify(const Instruction *instruction, Buffer *out) {
    Text rest = text_of(instruction->text);
    Text mnemonic = text_take_word(&rest);
    buffer_clear(out);
    buffer_printf(out, "%-*.*s ", MNEMONIC_WIDTH, TEXT_ARGS(mnemonic));
    size_t symbol_at = text_find(rest, " <");
    Text before = text_before(rest, symbol_at);
    Text symbol = text_from(text_from(rest, symbol_at), 2);
    if (!text_take_suffix(&symbol, ">") || (instruction->target && !instruction->callee)) {
        buffer_add(out, instruction->target ? before : rest);
        return;
    }
    text_take_last_word(&before);
    buffer_printf(out, "%.*s%s", TEXT_ARGS(before), before.length ? " " : "");
    buffer_add(out, symbol);
}

static const SourceFile *open_source(const Listing *listing, Sources *sources, const char *name) {
    uint32_t id = id_map_number(&sources->file_of_name, hash_text(text_of(name)));
    if (id == sources->files.count) {
        ARRAY_PUSH(sources->files, (SourceFile){.name = name});
        source_file_open(&ARRAY_LAST(sources->files), listing->paths);
    }
    return &sources->files.items[id];
}

static void add_source_line(Tree *tree, Sources *sources, const InstructionRow *row) {
    const Listing *listing = tree->state;
    const InstructionRow *last = sources->last;
    if (!row->line || (last && last->line == row->line && strcmp(last->file, row->file) == 0))
        return;
    const SourceFile *file = open_source(listing, sources, row->file);
    Buffer text = {0};
    if (file->lines.count)
        buffer_add(&text, text_trim(source_file_line(file, row->line)));
    else
        buffer_printf(&text, "%s (not found)", text_base_name(text_of(row->file)).start);
    buffer_add_string(&text,
                      file->lines.count ? source_file_doubt(file, listing->paths, row->line) : "");
    node_set_occurrence(listing_add_context(tree, row->file, row->line, buffer_text(&text)),
                        sources->count++);
    sources->last = row;
    buffer_free(&text);
}

/* As perf's local percentages are: of the function's own self cost. */
static void make_relative(Nodes rows) {
    double sum = 0;
    for (size_t i = 0; i < rows.count; i++)
        sum += rows.items[i]->costs.self.value;
    for (size_t i = 0; i < rows.count; i++) {
        Costs *costs = &rows.items[i]->costs;
        *costs = (Costs){.self = costs->self};
        costs->self.percent = sum > 0 ? 100 * costs->self.value / sum : 0;
    }
}

static void load_rows(Tree *tree) {
    const Listing *listing = tree->state;
    Nodes rows = tree_children(listing->instructions, &listing->instructions->root, UNSORTED);
    if (listing->is_relative)
        make_relative(rows);
    Sources sources = {0};
    Buffer text = {0};
    for (size_t i = 0; i < rows.count; i++) {
        const InstructionRow *row = instruction_of(rows.items[i]);
        if (!row) {
            tree_add_copy(tree, &tree->root, rows.items[i]);
            continue;
        }
        if (listing->with_source)
            add_source_line(tree, &sources, row);
        simplify(row->instruction, &text);
        Node *node = listing_add_copy(tree, rows.items[i], text_trim_end(buffer_text(&text)));
        /* Most have no cost, and a column of zeroes would hide those that do. */
        if (!listing->for_programs && costs_weight(&node->costs).value == 0)
            node->costs = (Costs){0};
        else if (!listing->for_programs && !node->expandable)
            node->costs.total = (Figure){0};
        else if (!listing->for_programs && node->costs.self.value == 0)
            node->costs.self = (Figure){0};
    }
    ARRAY_EACH (file, sources.files)
        source_file_free(file);
    ARRAY_FREE(sources.files);
    id_map_free(&sources.file_of_name);
    buffer_free(&text);
}

static void load_children(Tree *tree, Node *node) {
    if (node->depth)
        listing_add_callees(tree, ((const Listing *)tree->state)->instructions, node);
    else
        load_rows(tree);
}

static Match match(Tree *tree, Node *node) {
    return listing_match(((const Listing *)tree->state)->study, node);
}

static void release(Tree *tree) {
    tree_free(((Listing *)tree->state)->instructions);
}

Tree *instruction_listing_create(Study *study, Tree *instructions, const Settings *settings) {
    static const TreeKind KIND = {load_children, match, release};
    if (instructions->absence)
        return instructions;
    Tree *tree = tree_create(&KIND, sizeof(Listing));
    *(Listing *)tree->state = (Listing){study,
                                        instructions,
                                        settings->sources,
                                        !settings->hides_source && !settings->for_programs,
                                        settings->for_programs,
                                        settings->relative};
    tree_describe_like(tree, instructions);
    /* Totals include callees, so they cannot be shown as shares of the function's self cost. */
    tree->provides.total &= !settings->relative;
    return tree;
}
