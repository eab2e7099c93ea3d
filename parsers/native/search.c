#include "parsers/native/search.h"

#include "model/base/memory.h"

#include <zlib.h>

#define DEBUG_DIRECTORY "/usr/lib/debug"

static Elf *open_stamped(const Wanted *wanted, const char *path) {
    Elf *elf = elf_file_open(path);
    if (elf && wanted->opened)
        file_stamps_add(wanted->opened, path);
    return elf;
}

PRINTF_LIKE(2) static Elf *open_formatted(const Wanted *wanted, const char *format, ...) {
    Buffer path = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&path, format, arguments);
    va_end(arguments);
    Elf *elf = open_stamped(wanted, buffer_string(&path));
    buffer_free(&path);
    return elf;
}

static Elf *keep_if(bool wanted, Elf *elf) {
    if (!wanted)
        elf_end(elf);
    return wanted ? elf : NULL;
}

static Elf *keep_if_built_as(const BuildId *id, Elf *elf) {
    BuildId found = elf_file_build_id(elf);
    return keep_if(build_id_accepts(id, &found), elf);
}

static Elf *open_cached(const Wanted *wanted, const BuildId *id, const char *entry) {
    Buffer path = {0};
    Elf *elf =
        build_id_cache_path(id, entry, &path) ? open_stamped(wanted, buffer_string(&path)) : NULL;
    buffer_free(&path);
    return keep_if_built_as(id, elf);
}

static Elf *open_installed(const Wanted *wanted, const BuildId *id) {
    if (!build_id_is_known(id))
        return NULL;
    return keep_if_built_as(id,
                            open_formatted(wanted, "%s" DEBUG_DIRECTORY "/.build-id/%.2s/%s.debug",
                                           wanted->root, id->hex, id->hex + 2));
}

/* What `debuginfod-find` or gdb has already fetched. */
static Elf *open_fetched(const Wanted *wanted, const BuildId *id) {
    static const struct {
        const char *variable, *below;
    } CACHES[] = {{"DEBUGINFOD_CACHE_PATH", ""},
                  {"XDG_CACHE_HOME", "/debuginfod_client"},
                  {"HOME", "/.cache/debuginfod_client"}};
    for (size_t i = 0; build_id_is_known(id) && i < COUNT_OF(CACHES); i++) {
        const char *directory = getenv(CACHES[i].variable);
        if (directory && *directory)
            return keep_if_built_as(id, open_formatted(wanted, "%s%s/%s/debuginfo", directory,
                                                       CACHES[i].below, id->hex));
    }
    return NULL;
}

Elf *search_binary(const Wanted *wanted, bool *changed) {
    const BuildId *id = &wanted->build_id;
    *changed = false;
    if (text_first(wanted->path) == '[')
        return open_cached(wanted, id, "vdso");
    /* Use the file that replaced a deleted one only if a build id can verify it. */
    Text path = wanted->path;
    if (build_id_is_known(id))
        text_take_suffix(&path, " (deleted)");
    Elf *elf = open_formatted(wanted, "%s%.*s", wanted->root, TEXT_ARGS(path));
    if (elf) {
        elf = keep_if_built_as(id, elf);
        *changed = !elf;
    }
    return elf ? elf : open_cached(wanted, id, "elf");
}

/* A debug link is a file name, padding, and the checksum of that file. */
static bool has_linked_checksum(Elf *elf, Text link) {
    size_t size;
    uint32_t checksum;
    const char *bytes = elf_rawfile(elf, &size);
    if (!bytes || link.length < sizeof checksum)
        return false;
    memcpy(&checksum, link.start + link.length - sizeof checksum, sizeof checksum);
    return crc32_z(0, (const Bytef *)bytes, size) == checksum;
}

static Elf *open_linked(const Wanted *wanted, Elf *binary, const BuildId *id) {
    static const struct {
        const char *before, *after;
    } PLACES[] = {{"", ""}, {"", "/.debug"}, {DEBUG_DIRECTORY, ""}};
    GElf_Shdr header;
    Text link = elf_section_bytes(elf_file_section(binary, ".gnu_debuglink", &header));
    Text name = text_before(link, text_find_byte(link, 0));
    Text directory = text_directory(wanted->path);
    Elf *elf = NULL;
    for (size_t i = 0; name.length && !elf && i < COUNT_OF(PLACES); i++) {
        elf = open_formatted(wanted, "%s%s%.*s%s/%.*s", wanted->root, PLACES[i].before,
                             TEXT_ARGS(directory), PLACES[i].after, TEXT_ARGS(name));
        /* The link may bear the stripped file's own name. */
        elf = keep_if(elf_file_section(elf, ".symtab", &header) &&
                          !elf_file_section(elf, ".gnu_debuglink", &header),
                      elf);
        elf = build_id_is_known(id) ? keep_if_built_as(id, elf)
                                    : keep_if(has_linked_checksum(elf, link), elf);
    }
    return elf;
}

Elf *search_debug_file(const Wanted *wanted, Elf *binary) {
    GElf_Shdr header;
    BuildId id = elf_file_build_id(binary);
    Elf *elf = open_installed(wanted, &id);
    if (!elf)
        elf = open_linked(wanted, binary, &id);
    if (!elf)
        elf = open_cached(wanted, &id, "debug");
    if (!elf)
        elf = open_fetched(wanted, &id);
    /* The binary may have been stripped since perf cached it. */
    if (!elf && !elf_file_section(binary, ".symtab", &header))
        elf = open_cached(wanted, &id, "elf");
    return elf;
}

Elf *search_shared_debug_file(const Wanted *wanted) {
    Elf *elf = open_installed(wanted, &wanted->build_id);
    if (!elf)
        elf = open_fetched(wanted, &wanted->build_id);
    return elf ? elf
               : keep_if_built_as(&wanted->build_id, open_formatted(wanted, "%s%.*s", wanted->root,
                                                                    TEXT_ARGS(wanted->path)));
}
