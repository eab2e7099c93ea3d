#include "parsers/includes/scanner.h"

#include "model/base/graph.h"
#include "model/base/hash.h"
#include "parsers/includes/inclusions.h"
#include "parsers/includes/search_path.h"
#include "parsers/shared/paths.h"

/* A file that is being walked through, as the preprocessor would. */
typedef struct {
    FileId file;
    uint32_t seen; /* its inclusion, or NO_ID */
    size_t next_line;
    uint32_t next_child;
} OpenFile;

struct Scanner {
    IncludeGraph *graph;
    SourceFiles files;
    ARRAY(SearchPath) searches; /* by set of options */
    IdMap search_of_digest;
    IdMap include_of_key;
    IdMap last_of_line; /* an include, or LEFT_OUT */

    /* Of the unit at hand. */
    Showing showing;
    bool knows_command;
    uint32_t options, standard;
    Inclusions seen;
    Buckets children; /* of each inclusion */
    IdMap inclusion_of_line;
    IdMap was_read;
    ARRAY(OpenFile) open;
    ARRAY(FileRead) reads;
    ARRAY(IncludeId) repeats;
};

#define LEFT_OUT (NO_ID - 1)

Scanner *scanner_create(IncludeGraph *graph) {
    Scanner *scanner = NEW(Scanner, 1);
    scanner->graph = scanner->files.graph = graph;
    return scanner;
}

void scanner_free(Scanner *scanner) {
    source_files_free(&scanner->files);
    ARRAY_EACH (search, scanner->searches)
        search_path_free(search);
    ARRAY_FREE(scanner->searches);
    id_map_free(&scanner->search_of_digest);
    id_map_free(&scanner->include_of_key);
    id_map_free(&scanner->last_of_line);
    ARRAY_FREE(scanner->open);
    ARRAY_FREE(scanner->reads);
    ARRAY_FREE(scanner->repeats);
    free(scanner);
}

SourceFiles *scanner_files(Scanner *scanner) {
    return &scanner->files;
}

static SearchPath *search_of(const Scanner *scanner) {
    return &scanner->searches.items[scanner->options];
}

static Text path_of(const Scanner *scanner, FileId file) {
    return include_graph_text(scanner->graph, scanner->graph->files.items[file].path);
}

/* How much of the end of the path the line spells, or 0. */
static size_t spelled_length(const Directive *directive, Text path) {
    Text header = directive_header(directive);
    while (text_take_prefix(&header, "../") || text_take_prefix(&header, "./"))
        continue;
    Text start = text_before(path, path.length - MIN(header.length, path.length));
    bool ends_so = text_equal(text_from(path, start.length), header);
    return ends_so && (!start.length || text_last(start) == '/') ? header.length : 0;
}

/* Finds the line that made an inclusion, and from that where the compiler looks. */
static void explain(Scanner *scanner, uint32_t index) {
    Inclusion *inclusion = &scanner->seen.items.items[index];
    FileId includer = scanner->seen.items.items[inclusion->parent].read.file;
    FileContent content = source_files_content(&scanner->files, includer);
    const Directive *best = NULL;
    size_t longest = 0;
    for (size_t i = 0; i < content.line_count; i++) {
        const Directive *directive = &content.lines[i].directive;
        size_t length = spelled_length(directive, inclusion->path);
        bool is_told = length && directive->line == inclusion->line;
        if (is_told || length > longest ||
            (length && length == longest && directive->condition < best->condition)) {
            best = directive;
            longest = length;
        }
        if (is_told)
            break;
    }
    if (!best)
        return;
    inclusion->line = best->line;
    id_map_set(&scanner->inclusion_of_line, id_pair(includer, best->line), index);
    Text root = text_before(inclusion->path, inclusion->path.length - longest - 1);
    bool is_beside = text_first(best->spelled) == '"' &&
                     text_equal(root, text_directory(path_of(scanner, includer)));
    if (!is_beside && text_first(root) == '/' && longest == directive_header(best).length &&
        longest < inclusion->path.length)
        search_path_learn(search_of(scanner), root);
}

static uint64_t key_of_line(const Scanner *scanner, FileId file, uint32_t line) {
    return hash_pair(scanner->options, id_pair(file, line));
}

static bool was_read(const Scanner *scanner, FileId file) {
    return id_map_get(&scanner->was_read, file) != NO_ID;
}

/* System files raise no doubt: their conditions mostly hold, and those that are reread are
 * small. */
static RouteDoubt doubt_of(const Scanner *scanner, FileId from, FileId to, Condition condition) {
    const GraphFile *files = scanner->graph->files.items;
    uint32_t seen = id_map_get(&scanner->seen.of_file, to);
    if (!files[to].is_system && seen != NO_ID && scanner->seen.items.items[seen].times_read > 1)
        return ROUTE_REREAD;
    return !files[from].is_system && condition != CONDITION_NONE && was_read(scanner, to)
               ? ROUTE_CONDITIONAL
               : ROUTE_SURE;
}

static IncludeId add_include(Scanner *scanner, FileId from, FileId to, const IncludeLine *line) {
    IncludeGraph *graph = scanner->graph;
    uint64_t key = key_of_line(scanner, from, line->directive.line);
    IncludeId id = id_map_number(&scanner->include_of_key, hash_pair(key, to));
    if (id < graph->includes.count)
        return id;
    ARRAY_PUSH(graph->includes,
               (Include){from, to, line->directive.line,
                         include_graph_intern(graph, line->directive.spelled), line->looks_unused,
                         doubt_of(scanner, from, to, line->directive.condition)});
    if (id_map_get(&scanner->last_of_line, key) == LEFT_OUT)
        ARRAY_PUSH(graph->inactive, id);
    else
        id_map_set(&scanner->last_of_line, key, id);
    return id;
}

/* A line that one unit skipped counts as no route in any unit with the same options. */
static void leave_out(Scanner *scanner, FileId file, const Directive *directive) {
    uint64_t key = key_of_line(scanner, file, directive->line);
    IncludeId known = id_map_get(&scanner->last_of_line, key);
    if (known < LEFT_OUT)
        ARRAY_PUSH(scanner->graph->inactive, known);
    id_map_set(&scanner->last_of_line, key, LEFT_OUT);
}

static void enter(Scanner *scanner, FileId file, IncludeId via) {
    uint32_t seen = id_map_get(&scanner->seen.of_file, file);
    FileRead read = seen == NO_ID ? (FileRead){.file = file} : scanner->seen.items.items[seen].read;
    read.via = via;
    id_map_set(&scanner->was_read, file, 1);
    ARRAY_PUSH(scanner->reads, read);
    /* Even a precompiled header's macros count, and a trial needs its digest. */
    source_files_content(&scanner->files, file);
    if (!read.is_precompiled)
        ARRAY_PUSH(scanner->open,
                   (OpenFile){file, seen, 0, seen == NO_ID ? 0 : scanner->children.starts[seen]});
}

/* Whether a line leads to a header that the profile does not show. */
static bool leads_on_unseen(const Scanner *scanner, const Directive *directive) {
    return scanner->showing == SHOWS_NONE
               ? directive->condition <= CONDITION_SOME
               : scanner->showing == SHOWS_SLOW && directive->condition == CONDITION_NONE;
}

/* A line under #ifdef of a macro that nothing defines is skipped. If the command is not known, it
 * may have defined any macro that the project tests. */
static bool lacks_its_macro(const Scanner *scanner, FileId file, const Directive *directive) {
    return directive->needs && id_map_get(&scanner->files.macros, directive->needs) == NO_ID &&
           (scanner->knows_command || scanner->graph->files.items[file].is_system);
}

static void follow_line(Scanner *scanner, FileId file, const IncludeLine *line) {
    const Directive *directive = &line->directive;
    uint32_t made = id_map_get(&scanner->inclusion_of_line, id_pair(file, directive->line));
    FileId target = made != NO_ID
                        ? scanner->seen.items.items[made].read.file
                        : search_path_resolve(search_of(scanner), &scanner->files, file, directive);
    if (target == NO_ID || directive->condition == CONDITION_NEVER ||
        (made == NO_ID && !standards_hold(directive->standards, scanner->standard)))
        return;
    bool is_unseen = id_map_get(&scanner->seen.of_file, target) == NO_ID;
    if (was_read(scanner, target) && lacks_its_macro(scanner, file, directive))
        return;
    if (was_read(scanner, target))
        ARRAY_PUSH(scanner->repeats, add_include(scanner, file, target, line));
    else if (made != NO_ID || (is_unseen && leads_on_unseen(scanner, directive)))
        enter(scanner, target, add_include(scanner, file, target, line));
    else if (directive->condition != CONDITION_NONE)
        leave_out(scanner, file, directive);
}

/* Follows an inclusion that matches no line, because a macro names its header. */
static void follow_unexplained(Scanner *scanner, FileId file, const Inclusion *inclusion) {
    if (was_read(scanner, inclusion->read.file))
        return;
    IncludeLine line = {
        .directive = {.spelled = text_base_name(inclusion->path), .line = inclusion->line}};
    enter(scanner, inclusion->read.file, add_include(scanner, file, inclusion->read.file, &line));
}

static void walk_down_to(Scanner *scanner, size_t depth) {
    while (scanner->open.count > depth) {
        OpenFile *open = &ARRAY_LAST(scanner->open);
        FileContent content = source_files_content(&scanner->files, open->file);
        const Buckets *children = &scanner->children;
        if (open->next_line < content.line_count)
            follow_line(scanner, open->file, &content.lines[open->next_line++]);
        else if (open->seen != NO_ID && open->next_child < children->starts[open->seen + 1])
            follow_unexplained(scanner, open->file,
                               &scanner->seen.items.items[children->items[open->next_child++]]);
        else
            scanner->open.count--;
    }
}

/* A header that -include forces is not to be blamed on a line of the source that names it too. */
static bool is_forced_by(Text words, const Inclusion *inclusion) {
    for (Text previous = text_of(""); words.length && !inclusion->parent;) {
        Text word = text_take_until(&words, '\0');
        if ((text_is(previous, "-include") || text_is(previous, "-imacros")) &&
            text_equal(text_base_name(word), text_base_name(inclusion->path)))
            return true;
        previous = text_is(word, "-Xclang") ? previous : word;
    }
    return false;
}

static void enter_precompiled(Scanner *scanner, const UnitClues *clues) {
    for (const FileId *file = clues->precompiled;
         file && file < clues->precompiled + clues->precompiled_count; file++) {
        if (was_read(scanner, *file) || id_map_get(&scanner->seen.of_file, *file) != NO_ID)
            continue;
        id_map_set(&scanner->was_read, *file, 1);
        ARRAY_PUSH(scanner->reads, (FileRead){*file, NO_ID, .is_precompiled = true});
    }
}

static void walk_unit(Scanner *scanner, const UnitClues *clues) {
    const Inclusions *seen = &scanner->seen;
    uint32_t *parents = NEW(uint32_t, seen->items.count);
    for (uint32_t i = 0; i < seen->items.count; i++) {
        parents[i] = seen->items.items[i].parent;
        if (i && !seen->items.items[i].read.is_precompiled &&
            !is_forced_by(clues->words, &seen->items.items[i]))
            explain(scanner, i);
    }
    scanner->children = buckets_create(parents, seen->items.count, seen->items.count);
    free(parents);
    enter(scanner, seen->items.items[0].read.file, NO_ID);
    enter_precompiled(scanner, clues);
    /* What the command line forces on the source comes before its first line. */
    ARRAY_EACH (inclusion, seen->items) {
        bool is_forced = inclusion->read.is_precompiled || (!inclusion->parent && !inclusion->line);
        if (is_forced && !was_read(scanner, inclusion->read.file))
            enter(scanner, inclusion->read.file, NO_ID);
        walk_down_to(scanner, 1);
    }
    walk_down_to(scanner, 0);
    buckets_free(&scanner->children);
}

static void add_given_macros(Scanner *scanner, Text words) {
    while (words.length) {
        Text word = text_take_until(&words, '\0');
        if (!text_take_prefix(&word, "-D"))
            continue;
        word = word.length ? word : text_take_until(&words, '\0');
        id_map_set(&scanner->files.macros, hash_text(text_take_until(&word, '=')), 0);
    }
}

static void choose_options(Scanner *scanner, const UnitClues *clues) {
    scanner->options = id_map_number(
        &scanner->search_of_digest,
        hash_pair(search_path_digest(clues->words, clues->directory), clues->showing));
    if (scanner->options < scanner->searches.count)
        return;
    ARRAY_PUSH(scanner->searches, (SearchPath){0});
    search_path_add_options(search_of(scanner), clues->words, clues->directory);
    add_given_macros(scanner, clues->words);
    if (clues->showing == SHOWS_NONE)
        search_path_guess(search_of(scanner), clues->program);
}

/* A file under -isystem is the project's own after all if another unit reads it as such. */
static void judge_ownership(Scanner *scanner, size_t known_files) {
    GraphFile *files = scanner->graph->files.items;
    for (size_t file = known_files; file < scanner->graph->files.count; file++)
        files[file].is_system |=
            search_path_is_system(search_of(scanner), path_of(scanner, (FileId)file));
    ARRAY_EACH (read, scanner->reads) {
        if (files[read->file].is_system && read->via != NO_ID &&
            !files[scanner->graph->includes.items[read->via].from].is_system) {
            Text path = path_of(scanner, read->file);
            files[read->file].is_system =
                path_is_system_header(path) || search_path_is_system(search_of(scanner), path);
        }
    }
}

static void look_for_use(Scanner *scanner, Include *include, FileId header) {
    include->looks_unused =
        include->looks_unused &&
        !vocabularies_meet(source_files_content(&scanner->files, header).declared,
                           source_files_content(&scanner->files, include->from).mentioned);
}

/* A new line is in use if its file mentions what any header behind it declares. */
static void judge_use(Scanner *scanner, size_t known_includes) {
    Include *includes = scanner->graph->includes.items;
    IdMap via_of_file = {0};
    for (size_t id = known_includes; id < scanner->graph->includes.count; id++)
        look_for_use(scanner, &includes[id], includes[id].to);
    ARRAY_EACH (read, scanner->reads) {
        if (read->via == NO_ID || scanner->graph->files.items[read->file].is_system)
            continue;
        id_map_set(&via_of_file, read->file, read->via);
        for (IncludeId id = read->via; id != NO_ID;
             id = id_map_get(&via_of_file, includes[id].from))
            if (id >= known_includes)
                look_for_use(scanner, &includes[id], read->file);
    }
    id_map_free(&via_of_file);
}

bool scanner_scan(Scanner *scanner, const UnitClues *clues, CompiledUnit *unit) {
    FileId source = source_files_find(&scanner->files, clues->directory, clues->source, true);
    if (source == NO_ID)
        return false;
    size_t known_files = scanner->graph->files.count;
    size_t known_includes = scanner->graph->includes.count;
    scanner->showing = clues->showing;
    scanner->standard = clues->standard;
    scanner->knows_command = clues->program.length > 0;
    scanner->reads.count = scanner->repeats.count = 0;
    scanner->seen = inclusions_read(clues->profile, &scanner->files, clues->directory, source);
    bool is_here = !scanner->seen.missing;
    choose_options(scanner, clues);
    if (is_here)
        walk_unit(scanner, clues);
    judge_ownership(scanner, known_files);
    judge_use(scanner, known_includes);
    unit->reads = scanner->reads.items;
    unit->read_count = (uint32_t)scanner->reads.count;
    unit->repeats = scanner->repeats.items;
    unit->repeat_count = (uint32_t)scanner->repeats.count;
    inclusions_free(&scanner->seen);
    id_map_free(&scanner->inclusion_of_line);
    id_map_free(&scanner->was_read);
    return is_here;
}
