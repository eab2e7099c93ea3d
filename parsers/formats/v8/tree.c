#include "parsers/formats/v8/tree.h"

#define IN_PROGRESS (NO_ID - 1)

uint32_t v8_id(Text text) {
    int64_t number = json_integer(&(JsonValue){.text = text});
    uint32_t id = (uint32_t)(number != ABSENT ? (uint64_t)number : hash_text(text));
    return MIN(id, NO_ID - 1);
}

void v8_tree_add(V8Tree *tree, FrameId frame, uint32_t id, uint32_t parent_id) {
    ARRAY_PUSH(tree->nodes,
               (V8Node){.frame = frame, .id = id, .parent_id = parent_id, .parent = NO_ID});
}

static void open_node(V8Tree *tree) {
    v8_tree_add(tree, NO_ID, NO_ID, NO_ID);
    if (tree->open.count)
        ARRAY_LAST(tree->nodes).parent = ARRAY_LAST(tree->open).node;
    ARRAY_PUSH(tree->open, (V8OpenNode){.node = (uint32_t)tree->nodes.count - 1});
}

static void close_node(V8Tree *tree, const char *default_name) {
    Builder *builder = tree->parse->builder;
    V8OpenNode *open = &tree->open.items[--tree->open.count];
    Function *function = &open->function;
    if (!function->name)
        function->name = builder_string(builder, text_of(default_name));
    if (!text_is(profile_text(builder_profile(builder), function->name), "(root)"))
        tree->nodes.items[open->node].frame =
            builder_entry(builder, builder_function(builder, function));
}

static void read_field(V8Tree *tree, const JsonValue *value) {
    V8OpenNode *open = &ARRAY_LAST(tree->open);
    V8Node *node = &tree->nodes.items[open->node];
    switch (value->place) {
    case V8_ID:
        node->id = v8_id(value->text);
        break;
    case V8_CHILD_ID:
        ARRAY_PUSH(tree->children, (V8Child){open->node, v8_id(value->text)});
        break;
    case V8_PARENT:
        node->parent_id = json_integer(value) > 0 ? v8_id(value->text) : NO_ID;
        break;
    case V8_AMOUNT:
        node->amount = MAX(json_integer(value), 0);
        break;
    case V8_NAME:
        open->function.name = builder_string(tree->parse->builder, value->text);
        break;
    case V8_URL:
        open->function.file = symbols_file_of_url(tree->parse->symbols, value->text);
        break;
    case V8_LINE_FROM_0:
        open->function.line = json_line(value, 1);
        break;
    case V8_LINE_FROM_1:
        open->function.line = json_line(value, 0);
        break;
    /* Minified code has many namesakes on one line. */
    case V8_COLUMN:
        open->function.variant = json_line(value, 1);
        break;
    case V8_POSITIONS:
        node->first_line = (uint32_t)tree->lines.count;
        node->line_count = 0;
        break;
    case V8_POSITION:
        ARRAY_PUSH(tree->lines, (V8LineTicks){0});
        node->line_count++;
        break;
    case V8_POSITION_LINE:
        ARRAY_LAST(tree->lines).line = json_line(value, 0);
        break;
    case V8_POSITION_TICKS:
        ARRAY_LAST(tree->lines).count = json_line(value, 0);
        break;
    default:
        break;
    }
}

void v8_tree_read(V8Tree *tree, const JsonValue *value) {
    if (value->place == V8_NODE || value->place == V8_BRANCH)
        open_node(tree);
    else if (tree->open.count)
        read_field(tree, value);
}

void v8_tree_close(V8Tree *tree, const JsonValue *value) {
    if (value->place == V8_NODE || value->place == V8_BRANCH)
        close_node(tree, "(anonymous)");
}

size_t v8_tree_find(const V8Tree *tree, uint32_t scope, uint32_t id) {
    uint32_t node = id_map_get(&tree->node_of_id, id_pair(scope, id));
    return node == NO_ID ? tree->nodes.count : node;
}

/* If an id is repeated, or a child has two parents, the first one wins. */
static void link_parents(V8Tree *tree) {
    V8Node *nodes = tree->nodes.items;
    size_t count = tree->nodes.count;
    for (uint32_t i = 0; i < count; i++) {
        if (nodes[i].id == NO_ID)
            continue;
        if (v8_tree_find(tree, nodes[i].scope, nodes[i].id) == count)
            id_map_set(&tree->node_of_id, id_pair(nodes[i].scope, nodes[i].id), i);
        else
            tree->bad_links++;
    }
    ARRAY_EACH (link, tree->children) {
        size_t child = v8_tree_find(tree, nodes[link->parent].scope, link->child_id);
        if (child < count && nodes[child].parent == NO_ID)
            nodes[child].parent = link->parent;
        tree->bad_links += child < count && nodes[child].parent != link->parent;
    }
    ARRAY_FREE(tree->children);
    ARRAY_EACH (node, tree->nodes) {
        if (node->parent != NO_ID || node->parent_id == NO_ID)
            continue;
        size_t parent = v8_tree_find(tree, node->scope, node->parent_id);
        node->parent = parent < count ? (uint32_t)parent : NO_ID;
        tree->bad_links += parent == count;
    }
}

static void build_stacks(V8Tree *tree) {
    V8Node *nodes = tree->nodes.items;
    ARRAY(uint32_t) path = {0};
    ARRAY_EACH (node, tree->nodes)
        node->stack = NO_ID;
    for (uint32_t i = 0; i < tree->nodes.count; i++) {
        uint32_t at = i;
        for (; at != NO_ID && nodes[at].stack == NO_ID; at = nodes[at].parent) {
            nodes[at].stack = IN_PROGRESS;
            ARRAY_PUSH(path, at);
        }
        StackId stack = at == NO_ID ? ROOT_STACK : nodes[at].stack;
        if (stack == IN_PROGRESS) {
            tree->bad_links++;
            stack = ROOT_STACK;
        }
        while (path.count) {
            V8Node *node = &nodes[path.items[--path.count]];
            if (node->frame != NO_ID)
                stack = builder_stack(tree->parse->builder, stack, node->frame);
            node->stack = stack;
        }
    }
    ARRAY_FREE(path);
}

void v8_tree_link(V8Tree *tree) {
    while (tree->open.count)
        close_node(tree, "(unknown)");
    link_parents(tree);
    build_stacks(tree);
    if (tree->bad_links)
        builder_warn(
            tree->parse->builder,
            "The nodes do not form a tree, so some callers may be wrong. Record it again.");
}

StackId v8_tree_stack(V8Tree *tree, size_t node) {
    Builder *builder = tree->parse->builder;
    bool is_known = node < tree->nodes.count;
    if (is_known && tree->nodes.items[node].stack != ROOT_STACK)
        return tree->nodes.items[node].stack;
    if (!is_known)
        builder_warn(builder,
                     "Samples of nodes that the file lacks are under (unknown). Record it again.");
    return builder_named_stack(builder, text_of(is_known ? "(no stack)" : "(unknown)"));
}

StackId v8_tree_stack_at_line(V8Tree *tree, const V8Node *node, uint32_t line) {
    Builder *builder = tree->parse->builder;
    const Profile *profile = builder_profile(builder);
    Frame entry = profile->frames.items[node->frame];
    StackId caller = profile->stacks.items[node->stack].parent;
    return builder_stack(builder, caller, builder_frame(builder, entry.function, entry.file, line));
}

void v8_tree_free(V8Tree *tree) {
    ARRAY_FREE(tree->nodes);
    ARRAY_FREE(tree->lines);
    ARRAY_FREE(tree->children);
    ARRAY_FREE(tree->open);
    id_map_free(&tree->node_of_id);
}
