#include "parsers/shared/file_search.h"

#include "model/base/string_pool.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

typedef struct {
    ARRAY(char *) paths;
    size_t next;
} PathQueue;

typedef struct {
    FileSearch found;
    bool (*wanted)(Text name);
    PathQueue entries, links;
    StringPool seen; /* devices and inodes, as bytes */
} Searcher;

static bool is_first_visit(Searcher *searcher, const struct stat *status) {
    uint64_t identity[] = {status->st_dev, status->st_ino};
    size_t known = searcher->seen.texts.count;
    return string_pool_intern(&searcher->seen, (Text){(const char *)identity, sizeof identity}) ==
           known;
}

static int compare_entries(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static void queue_entry(Searcher *searcher, const char *directory, const struct dirent *entry) {
    Text name = text_of(entry->d_name);
    if (text_is(name, ".") || text_is(name, "..") ||
        (entry->d_type == DT_REG && !searcher->wanted(name)))
        return;
    Buffer path = {0};
    buffer_printf(&path, "%s%s%s", directory, text_last(text_of(directory)) == '/' ? "" : "/",
                  entry->d_name);
    PathQueue *queue = entry->d_type == DT_LNK ? &searcher->links : &searcher->entries;
    ARRAY_PUSH(queue->paths, path.bytes);
}

static bool list_directory(Searcher *searcher, const char *directory) {
    struct dirent **entries = NULL;
    int count = scandir(directory, &entries, NULL, compare_entries);
    if (count < 0)
        return false;
    for (int i = 0; i < count; i++) {
        queue_entry(searcher, directory, entries[i]);
        free(entries[i]);
    }
    free((void *)entries);
    return true;
}

/* False for a directory that cannot be listed. */
static bool visit(Searcher *searcher, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return true;
    if (S_ISDIR(status.st_mode))
        return !is_first_visit(searcher, &status) || list_directory(searcher, path);
    if (S_ISREG(status.st_mode) && searcher->wanted(text_base_name(text_of(path))) &&
        is_first_visit(searcher, &status))
        ARRAY_PUSH(searcher->found.files,
                   (FoundFile){memory_copy_string(path), (uint64_t)status.st_size});
    return true;
}

static char *take_path(Searcher *searcher) {
    PathQueue *queue = &searcher->entries;
    if (queue->next == queue->paths.count)
        queue = &searcher->links;
    return queue->next < queue->paths.count ? queue->paths.items[queue->next++] : NULL;
}

static int compare_files(const void *a, const void *b) {
    return strcmp(((const FoundFile *)a)->path, ((const FoundFile *)b)->path);
}

FileSearch file_search(const char *directory, bool (*wanted)(Text name), const Progress *progress,
                       Error *error) {
    Searcher searcher = {.wanted = wanted};
    string_pool_init(&searcher.seen);
    if (!visit(&searcher, directory))
        error_set(error, "%s; check the permissions", strerror(errno));
    for (char *path; (path = take_path(&searcher)); free(path)) {
        if (progress_cancelled(progress))
            error_set(error, "cancelled");
        else if (!visit(&searcher, path))
            searcher.found.closed_directories++;
    }
    ARRAY_SORT(searcher.found.files, compare_files);
    ARRAY_FREE(searcher.entries.paths);
    ARRAY_FREE(searcher.links.paths);
    string_pool_free(&searcher.seen);
    return searcher.found;
}

void file_search_free(FileSearch *search) {
    ARRAY_EACH (file, search->files)
        free(file->path);
    ARRAY_FREE(search->files);
}
