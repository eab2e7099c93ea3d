#include "model/trees/tree.h"

#include "model/base/hash.h"
#include "model/trees/sorting.h"

Tree *tree_create(const TreeKind *kind, size_t state_size) {
    Tree *tree = NEW(Tree, 1);
    tree->kind = kind;
    tree->state = arena_new(&tree->arena, 1, state_size);
    tree->root.expandable = true;
    tree->natural_sort = SORT_TOTAL;
    return tree;
}

Tree *tree_create_absent(const char *absence) {
    static const TreeKind EMPTY = {0};
    Tree *tree = tree_create(&EMPTY, 0);
    tree->root.expandable = false;
    tree->absence = absence;
    return tree;
}

void tree_free(Tree *tree) {
    if (!tree)
        return;
    if (tree->kind->release)
        tree->kind->release(tree);
    ARRAY_FREE(tree->new_children);
    arena_free(&tree->arena);
    free(tree);
}

Node *tree_add_child(Tree *tree, Node *parent, const Label *label, Costs costs) {
    Node *node = ARENA_NEW(&tree->arena, Node, 1);
    node->label = label;
    node->costs = costs;
    node->parent = parent;
    node->path = hash_pair(parent->path, label->key);
    node->depth = parent->depth + 1;
    ARRAY_PUSH(tree->new_children, node);
    tree->node_count++;
    bool is_aside = tree->placeholders_last && label->is_placeholder;
    for (SortKey key = SORT_SELF; !parent->depth && !is_aside && key <= SORT_TOTAL; key++)
        tree->largest[key] = MAX(tree->largest[key], costs_figure(&costs, key).percent);
    return node;
}

uint64_t node_key(const Node *node) {
    return node->occurrence ? hash_pair(node->label->key, node->occurrence) : node->label->key;
}

void node_set_occurrence(Node *node, uint32_t occurrence) {
    node->occurrence = occurrence;
    node->path = hash_pair(node->parent->path, node_key(node));
}

void tree_add_figures(Tree *tree, Node *node, const Figure *figures) {
    node->figure_count = tree->figure_count;
    node->figures = ARENA_NEW(&tree->arena, NamedFigure, node->figure_count);
    for (size_t i = 0; i < node->figure_count; i++)
        node->figures[i] = (NamedFigure){&tree->figure_names[i], figures[i]};
}

void tree_add_texts(Tree *tree, Node *node, const char *const *texts) {
    const char **copies = ARENA_NEW(&tree->arena, const char *, tree->text_count);
    for (size_t i = 0; i < tree->text_count; i++)
        copies[i] = texts[i] ? arena_copy(&tree->arena, text_of(texts[i])) : NULL;
    node->texts = copies;
}

const Label *tree_keep_label(Tree *tree, Label label) {
    Label *kept = ARENA_NEW(&tree->arena, Label, 1);
    *kept = label;
    kept->name = arena_copy(&tree->arena, text_of(label.name));
    return kept;
}

static void copy_figures(Tree *tree, Node *node, const Node *original) {
    node->figure_count = original->figure_count;
    if (node->figure_count)
        node->figures = ARENA_NEW(&tree->arena, NamedFigure, node->figure_count);
    for (size_t i = 0; i < node->figure_count; i++)
        node->figures[i] = original->figures[i];
}

Node *tree_add_copy(Tree *tree, Node *parent, const Node *original) {
    Node *node = tree_add_child(tree, parent, original->label, original->costs);
    node->printed_rows = original->printed_rows;
    node->change = original->change;
    node->process = original->process;
    node->detail = original->detail;
    node_set_occurrence(node, original->occurrence);
    node->kind = original->kind;
    copy_figures(tree, node, original);
    node->expandable = original->expandable;
    node->recursive = original->recursive;
    return node;
}

void tree_describe_like(Tree *tree, const Tree *original) {
    tree->caveat = original->caveat;
    tree->provides = original->provides;
    tree->figure_names = original->figure_names;
    tree->figure_count = original->figure_count;
    tree->natural_sort = original->natural_sort;
    tree->lists_processes = original->lists_processes;
    tree->lists_tasks = original->lists_tasks;
    tree->command_width = original->command_width;
    tree->nested = original->nested;
    tree->placeholders_last = original->placeholders_last;
}

static void load(Tree *tree, Node *node) {
    node->loaded = true;
    tree->new_children.count = 0;
    tree->kind->load_children(tree, node);
    node->child_count = (uint32_t)tree->new_children.count;
    node->children = ARENA_NEW(&tree->arena, Node *, node->child_count);
    for (size_t i = 0; i < node->child_count; i++)
        node->children[i] = tree->new_children.items[i];
}

double tree_largest(const Tree *tree, SortKey key) {
    return tree->largest[key];
}

static bool has_figure_for(const Tree *tree, SortKey key) {
    for (size_t i = 0; i < tree->figure_count; i++)
        if (tree->figure_names[i].sorts_as == key)
            return true;
    return false;
}

SortKey tree_sort_key(const Tree *tree, Order order) {
    const Provides *provides = &tree->provides;
    SortKey key = order.key;
    if (key == SORT_NATURAL || tree->natural_sort == SORT_NONE ||
        (key == SORT_CALLS && !provides->calls) ||
        (sort_key_is_named(key) && !has_figure_for(tree, key)))
        key = tree->natural_sort;
    if (key == SORT_SELF && !provides->self)
        key = SORT_TOTAL;
    if (key == SORT_TOTAL && !provides->total)
        key = provides->self ? SORT_SELF : SORT_CALLS;
    return key;
}

Nodes tree_children(Tree *tree, Node *node, Order order) {
    if (!node->loaded && node->expandable)
        load(tree, node);
    order.key = tree_sort_key(tree, order);
    uint8_t wanted = (uint8_t)(order.key * 2 + order.reversed);
    if (order.key != SORT_NONE && node->sorted_as != wanted) {
        sort_nodes(node->children, node->child_count, order, tree->placeholders_last);
        node->sorted_as = wanted;
    }
    return (Nodes){node->children, node->child_count};
}

Node *tree_find_child(Tree *tree, Node *node, uint64_t key) {
    Nodes children = tree_children(tree, node, UNSORTED);
    for (size_t i = 0; i < children.count; i++)
        if (node_key(children.items[i]) == key)
            return children.items[i];
    return NULL;
}

NamedFigure node_named_figure(const Node *node, const char *name) {
    static const FigureName MISSING = {.name = "", .unit = ""};
    for (size_t i = 0; i < node->figure_count; i++)
        if (strcmp(node->figures[i].name->name, name) == 0)
            return node->figures[i];
    return (NamedFigure){.name = &MISSING};
}

Figure node_sorted_figure(const Node *node, SortKey key) {
    for (size_t i = 0; i < node->figure_count; i++)
        if (node->figures[i].name->sorts_as == key)
            return node->figures[i].figure;
    return (Figure){0};
}

static Figure *answer_for_self(const Node *node) {
    for (size_t i = 0; i < node->figure_count; i++)
        if (node->figures[i].name->answers_for_self)
            return &node->figures[i].figure;
    return NULL;
}

Costs node_costs(const Node *node) {
    Costs costs = node->costs;
    const Figure *answer = answer_for_self(node);
    if (answer)
        costs.self = *answer;
    return costs;
}

void node_set_costs(Node *node, Costs costs) {
    Figure *answer = answer_for_self(node);
    if (answer) {
        *answer = costs.self;
        costs.self = (Figure){0};
    }
    node->costs = costs;
}
