#include "ui/content/prose.h"

static void add_name(Buffer *out, const char *name) {
    buffer_add_byte(out, PROSE_MARK);
    for (; *name; name++)
        buffer_add_byte(out, (char)(*name == PROSE_MARK ? '?' : *name));
    buffer_add_byte(out, PROSE_MARK);
}

void prose_write(Buffer *out, const char *pattern, ...) {
    va_list strings;
    va_start(strings, pattern);
    for (; *pattern; pattern++) {
        if (*pattern == '@')
            add_name(out, va_arg(strings, const char *));
        else if (*pattern == '$')
            buffer_add_string(out, va_arg(strings, const char *));
        else
            buffer_add_byte(out, *pattern);
    }
    va_end(strings);
}

void prose_unmark(const char *marked, Buffer *out) {
    for (Text rest = text_of(marked); rest.length;)
        buffer_add(out, text_take_until(&rest, PROSE_MARK));
}

Node *prose_add_row(Tree *tree, Prose prose, Label label, Figure saving) {
    Buffer name = {0};
    prose_unmark(prose.headline, &name);
    label.name = buffer_string(&name);
    Node *node =
        tree_add_child(tree, &tree->root, tree_keep_label(tree, label), (Costs){.total = saving});
    buffer_free(&name);
    Prose *kept = node->state = ARENA_NEW(&tree->arena, Prose, 1);
    kept->headline = arena_copy(&tree->arena, text_of(prose.headline));
    for (size_t i = 0; i < MOST_PARAGRAPHS; i++)
        kept->paragraphs[i] = arena_copy(&tree->arena, text_of(prose.paragraphs[i]));
    kept->aside = prose.aside;
    node->kind = ROW_SENTENCE;
    return node;
}
