#include "ui/content/source_listing.h"

#include "model/base/hash.h"

#include <unistd.h>

enum {
    TAB_STOP = 4,
    LONGEST_SHOWN = 2000,
    FARTHEST_START = 60,
    FARTHEST_END = 200,
    WIDEST_GAP = 200,
    CONTEXT = 3,
    COPYING_SECONDS = 2 /* files that were copied together may differ by this much */
};

typedef struct {
    Study *study;
    Tree *lines;
    const Label *function;
    const SourcePaths *paths;
} Listing;

typedef struct {
    const char *text;
    Node *costed; /* in the model's tree; NULL for a line without cost */
} Line;

typedef struct {
    const char *name;
    Buffer path, content;
    ARRAY(Text) lines;
} SourceFile;

static Text line_at(const SourceFile *file, uint32_t number) {
    return number >= 1 && number <= file->lines.count ? file->lines.items[number - 1] : text_of("");
}

static void open_file(SourceFile *file, const SourcePaths *paths) {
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

static void add_line(Tree *tree, const Label *label, Text text, Node *costed) {
    Node *node = costed ? tree_add_copy(tree, &tree->root, costed)
                        : tree_add_child(tree, &tree->root, label, (Costs){0});
    Line *line = node->state = ARENA_NEW(&tree->arena, Line, 1);
    *line = (Line){expand_tabs(&tree->arena, text), costed};
    node->kind = costed ? ROW_SOURCE_LINE : ROW_CONTEXT_LINE;
}

static void add_context_lines(Tree *tree, const SourceFile *file, uint32_t first, uint32_t last) {
    Buffer name = {0};
    for (uint32_t number = MAX(first, 1); number <= MIN(last, file->lines.count); number++) {
        buffer_clear(&name);
        buffer_printf(&name, "%s:%u", file->name, number);
        Label label = {.name = buffer_string(&name),
                       .file = file->name,
                       .line = number,
                       .key = hash_text(buffer_text(&name)),
                       .group = GROUP_LINE};
        add_line(tree, tree_keep_label(tree, label), line_at(file, number), NULL);
    }
    buffer_free(&name);
}

/* Relative to the current directory, when it is below that. */
static const char *near_path(Text path) {
    char *here = getcwd(NULL, 0);
    Text rest = path;
    bool below = here && text_take_prefix(&rest, here) && text_take_prefix(&rest, "/");
    free(here);
    return below ? rest.start : path.start;
}

static const char *why_lines_may_differ(const SourceFile *file, const SourcePaths *paths,
                                        uint32_t last_line) {
    if (last_line > file->lines.count)
        return " (shorter than when it was profiled)";
    bool is_newer = paths->recorded && source_changed_at(buffer_string(&file->path)) >
                                           paths->recorded + COPYING_SECONDS;
    return is_newer ? " (newer than the profile)" : "";
}

static void add_heading(Tree *tree, const SourceFile *file, uint32_t last_line) {
    const Listing *listing = tree->state;
    Buffer text = {0};
    if (!file->lines.count)
        buffer_printf(&text, "%s (not found: try --source-path)", file->name);
    else
        buffer_printf(&text, "%s%s", near_path(buffer_text(&file->path)),
                      why_lines_may_differ(file, listing->paths, last_line));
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

/* Few profiles say where a function starts, and none where it ends, so indentation has to. */
static uint32_t guess_start(const SourceFile *file, uint32_t inside) {
    for (uint32_t number = inside; number > 0 && inside - number < FARTHEST_START; number--)
        if (is_letter(text_first(line_at(file, number))))
            return number;
    return inside - MIN(inside, CONTEXT);
}

static uint32_t guess_end(const SourceFile *file, uint32_t start, uint32_t inside) {
    size_t outer = indentation(line_at(file, start));
    for (uint32_t number = MAX(inside, start + 1);
         number <= file->lines.count && number - inside < FARTHEST_END; number++) {
        Text line = line_at(file, number);
        Text code = text_trim_start(line);
        if (code.length && indentation(line) <= outer && !strchr("{#)", text_first(code)))
            return text_first(code) == '}' || text_starts_with(code, "end") ? number : number - 1;
    }
    return inside + MIN(FARTHEST_END, UINT32_MAX - inside);
}

static void add_file(Tree *tree, Node *const *costed, size_t count) {
    const Listing *listing = tree->state;
    SourceFile file = {.name = costed[0]->label->file};
    open_file(&file, listing->paths);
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
        Text text = file.lines.count ? line_at(&file, number)
                                     : study_snippet(listing->study, file.name, number);
        add_line(tree, NULL, number ? text : text_of("(no line number)"), costed[i]);
        next = number + 1;
    }
    if (is_home && last && !is_whole)
        add_context_lines(tree, &file, next, guess_end(&file, start, last));
    else if (is_home && (is_whole || listing->function->flags & FUNCTION_HEADER))
        add_context_lines(tree, &file, next, UINT32_MAX);
    buffer_free(&file.path);
    buffer_free(&file.content);
    ARRAY_FREE(file.lines);
}

static int compare_places(const void *left, const void *right, void *home) {
    const Label *a = (*(Node *const *)left)->label;
    const Label *b = (*(Node *const *)right)->label;
    int order = COMPARE(text_is(text_of(b->file), home), text_is(text_of(a->file), home));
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
    for (size_t start = 0, end = 0; start < lines.count; start = end) {
        while (end < lines.count &&
               text_is(text_of(sorted[end]->label->file), sorted[start]->label->file))
            end++;
        add_file(tree, sorted + start, end - start);
    }
    free(sorted);
}

static void load_children(Tree *tree, Node *node) {
    const Listing *listing = tree->state;
    if (!node->depth) {
        load_lines(tree);
        return;
    }
    Nodes callees = tree_children(listing->lines, ((const Line *)node->state)->costed,
                                  (Order){SORT_TOTAL, false});
    for (size_t i = 0; i < callees.count; i++)
        tree_add_copy(tree, node, callees.items[i]);
}

static Match match(Tree *tree, Node *node) {
    const char *text = listing_text(node);
    return text && study_filter_matches(((const Listing *)tree->state)->study, text_of(text))
               ? MATCH_HERE
               : MATCH_NONE;
}

static void release(Tree *tree) {
    tree_free(((Listing *)tree->state)->lines);
}

static const TreeKind LISTING = {load_children, match, release};

const char *listing_text(const Node *node) {
    bool is_line = node->kind == ROW_SOURCE_LINE || node->kind == ROW_CONTEXT_LINE;
    return is_line ? ((const Line *)node->state)->text : NULL;
}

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
