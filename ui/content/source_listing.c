#include "ui/content/source_listing.h"

#include "model/base/hash.h"

#include <unistd.h>

enum { FARTHEST_START = 60, FARTHEST_END = 200, WIDEST_GAP = 200, CONTEXT = 3 };

typedef struct {
    Study *study;
    Tree *lines;
    const Label *function;
    const SourcePaths *paths;
} Listing;

static void add_context_lines(Tree *tree, const SourceFile *file, uint32_t first, uint32_t last) {
    for (uint32_t number = MAX(first, 1); number <= MIN(last, file->lines.count); number++)
        listing_add_context(tree, file->name, number, source_file_line(file, number));
}

/* Relative to the current directory, when it is below that. */
static const char *near_path(Text path) {
    char *here = getcwd(NULL, 0);
    Text rest = path;
    bool below = here && text_take_prefix(&rest, here) && text_take_prefix(&rest, "/");
    free(here);
    return below ? rest.start : path.start;
}

static void add_heading(Tree *tree, const SourceFile *file, uint32_t last_line) {
    const Listing *listing = tree->state;
    Buffer text = {0};
    if (!file->lines.count)
        buffer_printf(&text, "%s (not found: try --source-path)", file->name);
    else
        buffer_printf(&text, "%s%s", near_path(buffer_text(&file->path)),
                      source_file_doubt(file, listing->paths, last_line));
    Label label = {.name = buffer_string(&text),
                   .file = file->name,
                   .key = hash_text(text_of(file->name)),
                   .group = GROUP_FILE};
    tree_add_child(tree, &tree->root, tree_keep_label(tree, label), (Costs){0})->kind = ROW_HEADING;
    buffer_free(&text);
}

static size_t indentation(Text line) {
    return line.length - text_trim_start(line).length;
}

/* Few profiles say where a function starts, and none where it ends, so both are guessed from the
 * indentation. */
static uint32_t guess_start(const SourceFile *file, uint32_t inside) {
    for (uint32_t number = inside; number > 0 && inside - number < FARTHEST_START; number--)
        if (is_letter(text_first(source_file_line(file, number))))
            return number;
    return inside - MIN(inside, CONTEXT);
}

static uint32_t guess_end(const SourceFile *file, uint32_t start, uint32_t inside) {
    size_t outer = indentation(source_file_line(file, start));
    for (uint32_t number = MAX(inside, start + 1);
         number <= file->lines.count && number - inside < FARTHEST_END; number++) {
        Text line = source_file_line(file, number);
        Text code = text_trim_start(line);
        if (code.length && indentation(line) <= outer && !strchr("{#)", text_first(code)))
            return text_first(code) == '}' || text_starts_with(code, "end") ? number : number - 1;
    }
    return inside + MIN(FARTHEST_END, UINT32_MAX - inside);
}

static void add_file(Tree *tree, Node *const *costed, size_t count) {
    const Listing *listing = tree->state;
    SourceFile file = {.name = costed[0]->label->file};
    source_file_open(&file, listing->paths);
    uint32_t first = costed[0]->label->line;
    uint32_t last = costed[count - 1]->label->line;
    if (file.name)
        add_heading(tree, &file, last);
    const char *home = listing->function->file;
    bool is_home = !home || text_is(text_of(file.name), home);
    /* An #include line stands for its whole file. */
    bool is_whole = listing->function->include != NULL;
    uint32_t start = is_whole                             ? 1
                     : listing->function->line && is_home ? listing->function->line
                                                          : guess_start(&file, first);
    uint32_t next = is_home ? MIN(start, first) : first;
    for (size_t i = 0; i < count; i++) {
        uint32_t number = costed[i]->label->line;
        if (number > next)
            add_context_lines(tree, &file, is_home && number - next < WIDEST_GAP ? next : number,
                              number - 1);
        Text text = file.lines.count ? source_file_line(&file, number)
                                     : study_snippet(listing->study, file.name, number);
        listing_add_copy(tree, costed[i], number ? text : text_of("(no line number)"));
        next = number + 1;
    }
    if (is_home && last && !is_whole)
        add_context_lines(tree, &file, next, guess_end(&file, start, last));
    else if (is_home && (is_whole || listing->function->flags & FUNCTION_HEADER))
        add_context_lines(tree, &file, next, UINT32_MAX);
    source_file_free(&file);
}

static int compare_places(const void *left, const void *right, void *home) {
    const Label *a = (*(Node *const *)left)->label;
    const Label *b = (*(Node *const *)right)->label;
    int order = COMPARE(a->is_outdated, b->is_outdated);
    if (!order)
        order = COMPARE(text_is(text_of(b->file), home), text_is(text_of(a->file), home));
    if (!order)
        order = a->file && b->file ? strcmp(a->file, b->file) : COMPARE(!a->file, !b->file);
    return order ? order : COMPARE(a->line, b->line);
}

static void load_lines(Tree *tree) {
    const Listing *listing = tree->state;
    Nodes lines = tree_children(listing->lines, &listing->lines->root, UNSORTED);
    Node **sorted = NEW(Node *, lines.count);
    for (size_t i = 0; i < lines.count; i++)
        sorted[i] = lines.items[i];
    qsort_r(sorted, lines.count, sizeof *sorted, compare_places, (void *)listing->function->file);
    size_t current = lines.count;
    while (current && sorted[current - 1]->label->is_outdated)
        current--;
    for (size_t start = 0, end = 0; start < current; start = end) {
        while (end < current &&
               text_is(text_of(sorted[end]->label->file), sorted[start]->label->file))
            end++;
        add_file(tree, sorted + start, end - start);
    }
    /* These line numbers refer to an earlier version of the file, so they get no source text. */
    for (size_t i = current; i < lines.count; i++)
        listing_add_copy(tree, sorted[i], text_of("(a line of the earlier version)"));
    free(sorted);
}

static void load_children(Tree *tree, Node *node) {
    const Listing *listing = tree->state;
    if (!node->depth) {
        load_lines(tree);
        return;
    }
    listing_add_callees(tree, listing->lines, node);
}

static Match match(Tree *tree, Node *node) {
    return listing_match(((const Listing *)tree->state)->study, node);
}

static void release(Tree *tree) {
    tree_free(((Listing *)tree->state)->lines);
}

static const TreeKind LISTING = {load_children, match, release};

static bool has_location(Tree *lines) {
    Nodes all = tree_children(lines, &lines->root, UNSORTED);
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i]->label->file)
            return true;
    return false;
}

Tree *listing_create(Study *study, Tree *lines, const Label *function, const SourcePaths *paths) {
    if (!function || !has_location(lines)) {
        bool is_left_out = function && !tree_children(lines, &lines->root, UNSORTED).count;
        tree_free(lines);
        if (is_left_out)
            return tree_create_absent("This function has no cost in the chosen metric, threads and "
                                      "range of time, or the transforms leave it out.");
        return tree_create_absent(study_explain_no_lines(study, function));
    }
    Tree *tree = tree_create(&LISTING, sizeof(Listing));
    *(Listing *)tree->state = (Listing){study, lines, function, paths};
    tree_describe_like(tree, lines);
    tree->natural_sort = SORT_NONE;
    return tree;
}
