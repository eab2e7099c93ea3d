#include "parsers/formats/pprof/path_tree.h"

#include "model/base/hash.h"

void path_tree_init(PathTree *tree) {
    *tree = (PathTree){0};
    ARRAY_PUSH(tree->nodes, (PathNode){0});
}

void path_tree_free(PathTree *tree) {
    ARRAY_FREE(tree->nodes);
    id_index_free(&tree->later_children);
    *tree = (PathTree){0};
}

uint32_t path_tree_child(PathTree *tree, uint32_t parent, uint64_t key) {
    uint32_t first = tree->nodes.items[parent].first_child;
    uint32_t added = (uint32_t)tree->nodes.count;
    if (first == PATH_ROOT) {
        tree->nodes.items[parent].first_child = added;
    } else if (tree->nodes.items[first].key == key) {
        return first;
    } else {
        IdProbe probe = id_index_probe(&tree->later_children, hash_pair(parent, key));
        for (uint32_t id; (id = id_index_next(&tree->later_children, &probe)) != NO_ID;)
            if (tree->nodes.items[id].parent == parent && tree->nodes.items[id].key == key)
                return id;
        id_index_insert(&tree->later_children, &probe, added);
    }
    ARRAY_PUSH(tree->nodes, (PathNode){key, parent, PATH_ROOT});
    return added;
}
