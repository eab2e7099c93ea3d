/* Gives equal sequences of numbers one id. It holds stacks until the tables that explain them
 * have been read. */
#pragma once

#include "model/base/id_index.h"
#include "model/base/memory.h"

/* The empty sequence. */
enum { PATH_ROOT = 0 };

/* A node's id is greater than its parent's. */
typedef struct {
    uint64_t key;
    uint32_t parent, first_child;
} PathNode;

typedef struct {
    ARRAY(PathNode) nodes;
    IdIndex later_children;
} PathTree;

void path_tree_init(PathTree *tree);
void path_tree_free(PathTree *tree);
/* Finds or adds the node. */
uint32_t path_tree_child(PathTree *tree, uint32_t parent, uint64_t key);
