#include "ui/content/source_finder.h"

#include <fcntl.h>
#include <fts.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_SOURCE = 64 << 20, LONGEST_PATH = 4096, MOST_ENTRIES_SEARCHED = 200000 };

/* Files under /proc are regular too, but report no size. */
static bool is_source(const struct stat *status) {
    return S_ISREG(status->st_mode) && status->st_size > 0 && status->st_size <= LARGEST_SOURCE;
}

static bool try_path(Text directory, const char *separator, Text rest, Buffer *found) {
    buffer_clear(found);
    buffer_printf(found, "%.*s%s%.*s", TEXT_ARGS(directory), separator, TEXT_ARGS(rest));
    struct stat status;
    char *absolute = stat(buffer_string(found), &status) == 0 && is_source(&status)
                         ? realpath(buffer_string(found), NULL)
                         : NULL;
    buffer_clear(found);
    buffer_add_string(found, absolute);
    free(absolute);
    return found->length > 0;
}

static void use_slashes(Text path, Buffer *out) {
    buffer_clear(out);
    for (size_t i = 0; i < path.length; i++)
        buffer_add_byte(out, (char)(path.start[i] == '\\' ? '/' : path.start[i]));
}

static bool try_mappings(const PathList *mappings, Text path, Buffer *found) {
    Buffer old = {0};
    ARRAY_EACH (mapping, *mappings) {
        Text replacement = text_of(*mapping);
        use_slashes(text_take_until(&replacement, '='), &old);
        Text rest = path;
        if (text_take_prefix(&rest, buffer_string(&old)) && try_path(replacement, "/", rest, found))
            break;
    }
    buffer_free(&old);
    return found->length > 0;
}

/* Under each directory, tries the whole path and then ever shorter ends of it. */
static bool try_suffixes(const SourcePaths *paths, Text path, Buffer *found) {
    Text input = text_of(paths->input);
    for (Text suffix = path; suffix.length; text_take_until(&suffix, '/')) {
        ARRAY_EACH (directory, paths->directories)
            if (try_path(text_of(*directory), "/", suffix, found))
                return true;
        if (try_path(text_of("."), "/", suffix, found) ||
            (text_directory(input).length && try_path(text_directory(input), "/", suffix, found)))
            return true;
    }
    return false;
}

static size_t shared_components(Text a, Text b) {
    size_t count = 0;
    for (; text_base_name(a).length && text_equal(text_base_name(a), text_base_name(b)); count++) {
        a = text_directory(a);
        b = text_directory(b);
    }
    return count;
}

/* The one file below the directories that shares the longest end with the path. */
static bool search_directories(const PathList *directories, Text path, Buffer *found) {
    char **roots = NEW(char *, directories->count + 1);
    for (size_t i = 0; i < directories->count; i++)
        roots[i] = (char *)directories->items[i];
    FTS *walk = directories->count
                    ? fts_open(roots, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR | FTS_NOSTAT, NULL)
                    : NULL;
    size_t best = 0;
    FTSENT *entry = NULL;
    for (size_t seen = 0; walk && seen < MOST_ENTRIES_SEARCHED && (entry = fts_read(walk));
         seen++) {
        size_t shared = shared_components(text_of(entry->fts_path), path);
        if (entry->fts_info == FTS_D && entry->fts_level && entry->fts_name[0] == '.')
            fts_set(walk, entry, FTS_SKIP);
        else if (shared > best && try_path(text_of(entry->fts_path), "", text_of(""), found))
            best = shared;
        else if (shared == best)
            buffer_clear(found);
    }
    if (walk)
        fts_close(walk);
    free(roots);
    return found->length > 0;
}

bool source_find(const SourcePaths *paths, const char *recorded, Buffer *found) {
    buffer_clear(found);
    if (strlen(recorded) > LONGEST_PATH)
        return false;
    Buffer slashed = {0};
    Buffer whole = {0};
    use_slashes(text_of(recorded), &slashed);
    Text path = buffer_text(&slashed);
    if (paths->base && text_first(path) != '/')
        buffer_printf(&whole, "%s/%s", paths->base, path.start);
    bool exists = try_mappings(&paths->mappings, path, found) ||
                  try_mappings(&paths->mappings, buffer_text(&whole), found) ||
                  try_path(buffer_text(&whole), "", text_of(""), found) ||
                  try_path(path, "", text_of(""), found) || try_suffixes(paths, path, found) ||
                  search_directories(&paths->directories, path, found);
    buffer_free(&slashed);
    buffer_free(&whole);
    return exists;
}

bool source_read(const char *path, Buffer *content) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    struct stat status;
    bool readable = descriptor >= 0 && fstat(descriptor, &status) == 0 && is_source(&status);
    char block[1 << 14];
    for (ssize_t count; readable && content->length < (size_t)status.st_size &&
                        (count = read(descriptor, block, sizeof block)) > 0;)
        buffer_add(content, (Text){block, (size_t)count});
    if (descriptor >= 0)
        close(descriptor);
    return readable;
}

time_t source_changed_at(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? status.st_mtime : 0;
}
