#include "ui/content/source_file.h"

#include "model/base/hash.h"
#include "model/trees/instruction_tree.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    TAB_STOP = 4,
    LONGEST_SHOWN = 2000,
    COPYING_SECONDS = 2 /* files that were copied together may differ by this much */
};

typedef struct {
    const char *text;
    Node *original; /* in the model's tree; NULL for a line without cost */
} Line;

void source_file_open(SourceFile *file, const SourcePaths *paths) {
    if (!file->name || !source_find(paths, file->name, &file->path) ||
        !source_read(buffer_string(&file->path), &file->content))
        return;
    Text rest = buffer_text(&file->content);
    text_take_prefix(&rest, "\xef\xbb\xbf");
    while (rest.length) {
        Text line = text_take_until(&rest, '\n');
        text_take_suffix(&line, "\r");
        ARRAY_PUSH(file->lines, line);
    }
}

void source_file_free(SourceFile *file) {
    buffer_free(&file->path);
    buffer_free(&file->content);
    ARRAY_FREE(file->lines);
}

Text source_file_line(const SourceFile *file, uint32_t number) {
    return number >= 1 && number <= file->lines.count ? file->lines.items[number - 1] : text_of("");
}

const char *source_file_doubt(const SourceFile *file, const SourcePaths *paths,
                              uint32_t last_line) {
    if (last_line > file->lines.count)
        return " (shorter than when it was profiled)";
    bool is_newer = paths->recorded && source_changed_at(buffer_string(&file->path)) >
                                           paths->recorded + COPYING_SECONDS;
    return is_newer ? " (newer than the profile)" : "";
}

static const char *expand_tabs(Arena *arena, Text text) {
    Buffer expanded = {0};
    for (size_t i = 0; i < MIN(text.length, LONGEST_SHOWN); i++) {
        if (text.start[i] == '\t')
            buffer_repeat(&expanded, " ", TAB_STOP - (int)(expanded.length % TAB_STOP));
        else
            buffer_add_byte(&expanded,
                            (char)(text.start[i] && text.start[i] != '\n' ? text.start[i] : ' '));
    }
    const char *copy = arena_copy(arena, buffer_text(&expanded));
    buffer_free(&expanded);
    return copy;
}

static void give_text(Tree *tree, Node *node, Text text, Node *original) {
    Line *line = node->state = ARENA_NEW(&tree->arena, Line, 1);
    *line = (Line){expand_tabs(&tree->arena, text), original};
}

Node *listing_add_copy(Tree *tree, Node *original, Text text) {
    Node *node = tree_add_copy(tree, &tree->root, original);
    give_text(tree, node, text, original);
    node->kind = original->kind == ROW_ORDINARY ? ROW_SOURCE_LINE : original->kind;
    return node;
}

Node *listing_add_context(Tree *tree, const char *file, uint32_t number, Text text) {
    Buffer name = {0};
    buffer_printf(&name, "%s:%u", file, number);
    Label label = {.name = buffer_string(&name),
                   .file = file,
                   .line = number,
                   .key = hash_text(buffer_text(&name)),
                   .group = GROUP_LINE};
    Node *node = tree_add_child(tree, &tree->root, tree_keep_label(tree, label), (Costs){0});
    give_text(tree, node, text, NULL);
    node->kind = ROW_CONTEXT_LINE;
    buffer_free(&name);
    return node;
}

void listing_add_callees(Tree *tree, Tree *model, Node *node) {
    Nodes callees =
        tree_children(model, ((const Line *)node->state)->original, (Order){SORT_TOTAL, false});
    for (size_t i = 0; i < callees.count; i++)
        tree_add_copy(tree, node, callees.items[i]);
}

const char *listing_text(const Node *node) {
    bool is_line = node->kind == ROW_SOURCE_LINE || node->kind == ROW_CONTEXT_LINE ||
                   node->kind == ROW_INSTRUCTION;
    return is_line ? ((const Line *)node->state)->text : NULL;
}

Match listing_match(const Study *study, const Node *node) {
    const char *text = listing_text(node);
    return text && study_filter_matches(study, text_of(text)) ? MATCH_HERE : MATCH_NONE;
}

Phrase listing_margin(const Node *node) {
    Phrase margin;
    if (instruction_of(node))
        snprintf(margin.text, sizeof margin.text, "%" PRIx64 ":",
                 instruction_of(node)->instruction->address);
    else
        snprintf(margin.text, sizeof margin.text, "%u", node->label->line);
    return margin;
}
