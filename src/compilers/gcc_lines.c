#include "src/compilers/gcc_lines.h"

#include "model/base/id_map.h"
#include "model/base/sorted.h"

#include <limits.h>

enum { MOST_MAPS = 1 << 23, MOST_MACRO_DEPTH = 1000, LOCATION_BITS = 64 };

typedef struct {
    GccLines *lines;
    IdMap path_of_pointer;
    Buffer text;
    uint32_t current; /* inclusion */
} TableReader;

static uint64_t location_at(const GccLines *lines, uint64_t address) {
    return remote_number(lines->remote, address, lines->layout->location_size);
}

static const GccMap *map_of(const GccLines *lines, uint64_t location) {
    size_t after = ARRAY_COUNT_UP_TO(lines->maps, start, location);
    return after ? &lines->maps.items[after - 1] : NULL;
}

static uint32_t line_in(const GccMap *map, uint64_t location) {
    return map->line + (uint32_t)((location - map->start) >> map->column_bits);
}

/* NO_ID if there is no string there. */
static StringId path_at(TableReader *reader, uint64_t pointer) {
    StringId path = id_map_get(&reader->path_of_pointer, pointer);
    if (path == NO_ID && remote_string(reader->lines->remote, pointer, PATH_MAX, &reader->text)) {
        path = string_pool_intern(&reader->lines->paths, buffer_text(&reader->text));
        id_map_set(&reader->path_of_pointer, pointer, path);
    }
    return path;
}

/* A precompiled header brings its own table, and the source is then entered again at its end. */
static void enter_source(TableReader *reader, StringId path) {
    GccLines *lines = reader->lines;
    GccInclusion header = lines->inclusions.items[0];
    uint32_t moved = (uint32_t)lines->inclusions.count;
    if (lines->maps.count) {
        /* The header takes the place after the source, so that parents stay before children. */
        ARRAY_PUSH(lines->inclusions, header);
        memmove(lines->inclusions.items + 1, lines->inclusions.items, moved * sizeof header);
        for (uint32_t i = 1; i <= moved; i++) {
            lines->inclusions.items[i].parent = i == 1 ? 0 : lines->inclusions.items[i].parent + 1;
            lines->inclusions.items[i].is_precompiled = true;
        }
        ARRAY_EACH (map, lines->maps)
            map->inclusion++;
    }
    lines->inclusions.items[0] = (GccInclusion){.path = path, .parent = NO_ID};
    reader->current = 0;
}

static bool enter_header(TableReader *reader, StringId path, uint64_t included_from) {
    GccLines *lines = reader->lines;
    const GccMap *from = map_of(lines, included_from);
    if (!from)
        return false;
    bool has_own_lines = from->path == lines->inclusions.items[reader->current].path;
    ARRAY_PUSH(lines->inclusions,
               (GccInclusion){path, reader->current,
                              has_own_lines ? line_in(from, included_from) : 0, false});
    reader->current = (uint32_t)lines->inclusions.count - 1;
    return true;
}

static bool read_map(TableReader *reader, uint64_t address) {
    GccLines *lines = reader->lines;
    const GccLayout *layout = lines->layout;
    Remote *remote = lines->remote;
    GccMap map = {
        .start = location_at(lines, address),
        .path = path_at(reader, remote_pointer(remote, address + layout->map.file)),
        .line = (uint32_t)remote_number(remote, address + layout->map.line, sizeof(uint32_t)),
        .column_bits = (uint8_t)remote_number(remote, address + layout->map.column_bits, 1),
        .is_system = remote_number(remote, address + layout->map.is_system, 1) != 0,
    };
    uint64_t reason = remote_number(remote, address + layout->map.reason, 1);
    uint64_t included_from = location_at(lines, address + layout->map.included_from);
    bool rises = lines->maps.count ? map.start >= ARRAY_LAST(lines->maps).start
                                   : reason == GCC_ENTER && !included_from;
    if (!rises || map.start > lines->highest || map.path == NO_ID ||
        map.column_bits >= LOCATION_BITS || reason > GCC_RENAME_VERBATIM)
        return false;
    if (reason == GCC_LEAVE)
        reader->current = lines->inclusions.items[reader->current].parent;
    else if (reason == GCC_ENTER && !included_from)
        enter_source(reader, map.path);
    else if (reason == GCC_ENTER && !enter_header(reader, map.path, included_from))
        return false;
    /* After a precompiled header that -include loaded, the source goes by "<command-line>". */
    StringId *source = &lines->inclusions.items[0].path;
    if (!reader->current && text_first(string_pool_text(&lines->paths, *source)) == '<')
        *source = map.path;
    map.inclusion = reader->current;
    ARRAY_PUSH(lines->maps, map);
    return reader->current != NO_ID;
}

bool gcc_lines_read(GccLines *lines, const GccProgram *program, Remote *remote) {
    const GccLayout *layout = program->layout;
    *lines = (GccLines){layout, remote,
                        .table = remote_pointer(remote, program->addresses[GCC_LINE_TABLE])};
    string_pool_init(&lines->paths);
    ARRAY_PUSH(lines->inclusions, (GccInclusion){0});
    lines->highest = location_at(lines, lines->table + layout->table.highest);
    uint64_t maps = remote_pointer(remote, lines->table);
    uint64_t count = location_at(lines, lines->table + layout->table.map_count);
    TableReader reader = {.lines = lines};
    bool is_sound = count && count <= MOST_MAPS && lines->highest < layout->first_macro_location;
    for (uint64_t i = 0; is_sound && i < count; i++)
        is_sound = read_map(&reader, maps + i * layout->map.size);
    id_map_free(&reader.path_of_pointer);
    buffer_free(&reader.text);
    return is_sound && !remote->has_failed && reader.current == 0;
}

void gcc_lines_free(GccLines *lines) {
    string_pool_free(&lines->paths);
    ARRAY_FREE(lines->inclusions);
    ARRAY_FREE(lines->maps);
}

/* There can be millions of ad-hoc and macro locations, so each is read only when needed. */
static bool leave_adhoc(const GccLines *lines, uint64_t *location) {
    const GccLayout *layout = lines->layout;
    uint64_t index = *location & layout->last_location;
    uint64_t adhocs = remote_pointer(lines->remote, lines->table + layout->table.adhocs);
    *location = location_at(lines, adhocs + index * layout->table.adhoc_size);
    return index < location_at(lines, lines->table + layout->table.adhoc_count);
}

/* Macro maps are stored in falling order of their first locations. */
static bool leave_macro(const GccLines *lines, uint64_t *location) {
    const GccLayout *layout = lines->layout;
    uint64_t macros = remote_pointer(lines->remote, lines->table + layout->table.macros);
    uint64_t count = location_at(lines, lines->table + layout->table.macro_count);
    uint64_t first = 0;
    for (uint64_t end = count; first < end;) {
        uint64_t middle = first + (end - first) / 2;
        if (location_at(lines, macros + middle * layout->macro.size) > *location)
            first = middle + 1;
        else
            end = middle;
    }
    *location = location_at(lines, macros + first * layout->macro.size + layout->macro.expansion);
    return first < count;
}

bool gcc_lines_find(const GccLines *lines, uint64_t location, GccPlace *place) {
    const GccLayout *layout = lines->layout;
    *place = (GccPlace){0};
    for (int depth = 0; depth < MOST_MACRO_DEPTH && location >= layout->first_macro_location;
         depth++)
        if (!(location > layout->last_location ? leave_adhoc : leave_macro)(lines, &location))
            return false;
    /* A location's last bits can hold a range, which takes it a little past the highest. */
    const GccMap *map = map_of(lines, location);
    if (map && line_in(map, location) > line_in(map, lines->highest) + 1 &&
        map == &ARRAY_LAST(lines->maps))
        return false;
    *place = (GccPlace){map, map ? line_in(map, location) : 0};
    return true;
}
