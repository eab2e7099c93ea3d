#include "parsers/includes/search_path.h"

#include "model/base/hash.h"
#include "parsers/shared/paths.h"

#include <glob.h>

/* It is only a hint, and musl does not have it. */
#ifndef GLOB_ONLYDIR
#define GLOB_ONLYDIR 0
#endif

enum {
    RANK_QUOTED,
    RANK_GIVEN,
    RANK_LEARNT,
    RANK_GIVEN_SYSTEM,
    RANK_CXX_LIBRARY,
    RANK_COMPILER,
    RANK_LOCAL,
    RANK_C_LIBRARY,
    RANK_AFTER,
};

static const struct {
    const char *option;
    int rank;
} OPTIONS[] = {{"-iquote", RANK_QUOTED},
               {"-I", RANK_GIVEN},
               {"-isystem", RANK_GIVEN_SYSTEM},
               {"-idirafter", RANK_AFTER}};

static void add_root(SearchPath *search, Text path, int rank) {
    ARRAY_EACH (root, search->roots)
        if (text_equal(root->path, path))
            return;
    SearchRoot root = {{arena_copy(&search->arena, path), path.length},
                       rank,
                       rank == RANK_GIVEN_SYSTEM || rank == RANK_AFTER};
    ARRAY_PUSH(search->roots, root);
    size_t at = search->roots.count - 1;
    for (; at && search->roots.items[at - 1].rank > rank; at--)
        search->roots.items[at] = search->roots.items[at - 1];
    search->roots.items[at] = root;
}

static int rank_of(Text path) {
    if (text_contains(path, "/c++"))
        return RANK_CXX_LIBRARY;
    if (text_contains(path, "/gcc/") || text_contains(path, "/clang/"))
        return RANK_COMPILER;
    if (text_ends_with(path, "/usr/local/include"))
        return RANK_LOCAL;
    return text_contains(path, "/usr/include") ? RANK_C_LIBRARY : RANK_LEARNT;
}

void search_path_learn(SearchPath *search, Text root) {
    add_root(search, root, rank_of(root));
}

void search_path_add_options(SearchPath *search, Text words, Text directory) {
    Buffer path = {0};
    while (words.length) {
        Text word = text_take_until(&words, '\0');
        for (size_t i = 0; i < COUNT_OF(OPTIONS); i++) {
            if (!text_take_prefix(&word, OPTIONS[i].option))
                continue;
            path_resolve(directory, word.length ? word : text_take_until(&words, '\0'), &path);
            /* The compiler ignores an option that names one of its own directories. */
            if (!text_is(buffer_text(&path), "/usr/include"))
                add_root(search, buffer_text(&path), OPTIONS[i].rank);
            break;
        }
    }
    buffer_free(&path);
}

static void guess_under(SearchPath *search, Text prefix, Text version) {
    static const char *const PLACES[][2] = {
        {"include/c++/", ""},
        {"include/*/c++/", ""},
        {"include/c++/", "/*-linux*"},
        {"lib/gcc/*/", "/include/c++"},
        {"lib/gcc/*/", "/include/c++/*-linux*"},
        {"lib/gcc/*/", "/include"},
        {"*/sysroot/usr/include", NULL},
        {"include/*-linux-*", NULL},
    };
    Buffer pattern = {0};
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        buffer_clear(&pattern);
        buffer_printf(&pattern, "%.*s/%s", TEXT_ARGS(prefix), PLACES[i][0]);
        if (PLACES[i][1])
            buffer_printf(&pattern, "%.*s%s", TEXT_ARGS(version), PLACES[i][1]);
        glob_t found = {0};
        if (glob(buffer_string(&pattern), GLOB_ONLYDIR, NULL, &found) == 0)
            search_path_learn(search, text_of(found.gl_pathv[found.gl_pathc - 1]));
        globfree(&found);
    }
    buffer_free(&pattern);
}

/* GCC's compilers are in PREFIX/libexec/gcc/TARGET/VERSION. */
void search_path_guess(SearchPath *search, Text program) {
    Text folder = text_directory(program);
    Text prefix = text_directory(text_directory(text_directory(text_directory(folder))));
    if (is_digit(text_first(text_base_name(folder))))
        guess_under(search, prefix, text_base_name(folder));
    guess_under(search, text_of("/usr"), text_of("[0-9]*"));
    search_path_learn(search, text_of("/usr/local/include"));
    search_path_learn(search, text_of("/usr/include"));
}

void search_path_free(SearchPath *search) {
    ARRAY_FREE(search->roots);
    arena_free(&search->arena);
}

/* #include_next goes on after the directory in which its own file was found. */
static size_t root_after(const SearchPath *search, Text includer) {
    size_t next = 0;
    size_t longest = 0;
    for (size_t i = 0; i < search->roots.count; i++) {
        Text root = search->roots.items[i].path;
        if (path_is_within(includer, root) && root.length > longest) {
            next = i + 1;
            longest = root.length;
        }
    }
    return next;
}

FileId search_path_resolve(const SearchPath *search, SourceFiles *files, FileId includer,
                           const Directive *directive) {
    Text path = include_graph_text(files->graph, files->graph->files.items[includer].path);
    Text header = directive_header(directive);
    bool is_quoted = text_first(directive->spelled) == '"';
    FileId found = NO_ID;
    if (is_quoted && !directive->is_next)
        found = source_files_find(files, text_directory(path), header, false);
    for (size_t i = directive->is_next ? root_after(search, path) : 0;
         found == NO_ID && i < search->roots.count; i++)
        if (is_quoted || search->roots.items[i].rank != RANK_QUOTED)
            found = source_files_find(files, search->roots.items[i].path, header, false);
    return found;
}

bool search_path_is_system(const SearchPath *search, Text path) {
    ARRAY_EACH (root, search->roots)
        if (root->is_system && path_is_within(path, root->path))
            return true;
    return false;
}

uint64_t search_path_digest(Text words, Text directory) {
    uint64_t digest = hash_pair(hash_text(directory), hash_text(text_take_until(&words, '\0')));
    while (words.length) {
        Text word = text_take_until(&words, '\0');
        char letter = text_first(text_from(word, 1));
        if (text_first(word) != '-' || !letter || !strchr("DUIOfimsx", letter) ||
            text_starts_with(word, "-frandom-seed") || text_starts_with(word, "-ftime-trace"))
            continue;
        digest = hash_pair(digest, hash_text(word));
        if (letter == 'i' || (word.length == 2 && letter != 'O'))
            digest = hash_pair(digest, hash_text(text_of(words.length ? words.start : NULL)));
    }
    return digest;
}
