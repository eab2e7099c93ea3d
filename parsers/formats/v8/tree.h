/* A tree of calls whose nodes have ids, as V8 writes it in each of its files. Keys come in any
 * order, so links are followed afterwards. */
#pragma once

#include "model/base/id_map.h"
#include "parsers/shared/json_stream.h"

/* A parser's own places start at V8_PLACE_COUNT. */
enum {
    V8_NODES = 1,
    V8_NODE,   /* in a list, with its children's ids or its parent's */
    V8_BRANCH, /* with its children inside it */
    V8_BRANCHES,
    V8_ID,
    V8_PARENT,
    V8_AMOUNT,
    V8_CHILD_IDS,
    V8_CHILD_ID,
    V8_CALL_FRAME,
    V8_NAME,
    V8_URL,
    V8_LINE_FROM_0,
    V8_LINE_FROM_1,
    V8_COLUMN,
    V8_POSITIONS,
    V8_POSITION,
    V8_POSITION_LINE,
    V8_POSITION_TICKS,
    V8_PLACE_COUNT,
};

// clang-format off
#define V8_CALL_FRAME_RULES                                                                        \
    {V8_CALL_FRAME, "functionName", JSON_SCALAR, V8_NAME},                                         \
    {V8_CALL_FRAME, "url", JSON_SCALAR, V8_URL},                                                   \
    {V8_CALL_FRAME, "lineNumber", JSON_SCALAR, V8_LINE_FROM_0},                                    \
    {V8_CALL_FRAME, "columnNumber", JSON_SCALAR, V8_COLUMN}

#define V8_NODE_LIST_RULES                                                                         \
    {V8_NODES, NULL, JSON_OBJECT, V8_NODE},                                                        \
    {V8_NODE, "id", JSON_SCALAR, V8_ID},                                                           \
    {V8_NODE, "callFrame", JSON_OBJECT, V8_CALL_FRAME},                                            \
    {V8_NODE, "hitCount", JSON_SCALAR, V8_AMOUNT},                                                 \
    {V8_NODE, "children", JSON_ARRAY, V8_CHILD_IDS},                                               \
    {V8_NODE, "parent", JSON_SCALAR, V8_PARENT},                                                   \
    {V8_NODE, "positionTicks", JSON_ARRAY, V8_POSITIONS},                                          \
    {V8_CHILD_IDS, NULL, JSON_SCALAR, V8_CHILD_ID},                                                \
    {V8_POSITIONS, NULL, JSON_OBJECT, V8_POSITION},                                                \
    {V8_POSITION, "line", JSON_SCALAR, V8_POSITION_LINE},                                          \
    {V8_POSITION, "ticks", JSON_SCALAR, V8_POSITION_TICKS},                                        \
    V8_CALL_FRAME_RULES
// clang-format on

typedef struct {
    uint32_t line, count;
} V8LineTicks;

typedef struct {
    FrameId frame;          /* NO_ID for the root */
    uint32_t scope;         /* the profile that its ids belong to, where a file holds several */
    uint32_t id, parent_id; /* or NO_ID */
    uint32_t parent;        /* a node, or NO_ID */
    StackId stack;          /* once the tree is linked */
    uint32_t first_line, line_count;
    int64_t amount; /* its hits, or its bytes */
} V8Node;

typedef struct {
    uint32_t parent, child_id;
} V8Child;

typedef struct {
    uint32_t node;
    Function function;
} V8OpenNode;

/* Start with only `parse` set. */
typedef struct {
    Parse *parse;
    ARRAY(V8Node) nodes;
    ARRAY(V8LineTicks) lines;
    ARRAY(V8Child) children;
    ARRAY(V8OpenNode) open;
    IdMap node_of_id;
    size_t bad_links; /* repeated ids, second parents, unknown parents and cycles */
} V8Tree;

/* The id that a value spells. It is never NO_ID. */
uint32_t v8_id(Text text);

/* These take the values and the ends of containers, and pass over a parser's own places. */
void v8_tree_read(V8Tree *tree, const JsonValue *value);
void v8_tree_close(V8Tree *tree, const JsonValue *value);
void v8_tree_add(V8Tree *tree, FrameId frame, uint32_t id, uint32_t parent_id);
/* Gives every node its stack, and warns unless they form a tree. */
void v8_tree_link(V8Tree *tree);
void v8_tree_free(V8Tree *tree);

/* The index of a node of the linked tree, or the count of nodes if there is no such one. */
size_t v8_tree_find(const V8Tree *tree, uint32_t scope, uint32_t id);
/* Where the cost of that index goes. The root and a missing node get a placeholder. */
StackId v8_tree_stack(V8Tree *tree, size_t node);
/* The node's stack, ending on another line of its function. It must have a frame. */
StackId v8_tree_stack_at_line(V8Tree *tree, const V8Node *node, uint32_t line);
