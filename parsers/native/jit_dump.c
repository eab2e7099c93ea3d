#include "parsers/native/jit_dump.h"

#include "model/base/id_map.h"
#include "model/base/sorted.h"
#include "parsers/native/files.h"

#include <stdio.h>
#include <unistd.h>

enum { SIGNATURE = 0x4a695444, COUNTS_CYCLES = 1, CODE_LOAD = 0, CODE_MOVE = 1 };
enum { LONGEST_NAME = 4096 };

typedef struct {
    uint32_t signature, version, size, machine, padding, pid;
    uint64_t time, flags;
} FileHeader;

typedef struct {
    uint32_t type, size;
    int64_t time;
} RecordHeader;

typedef struct {
    uint32_t pid, tid;
    uint64_t mapped_at;
    union {
        struct {
            uint64_t start, size, index;
            char name[LONGEST_NAME]; /* the code follows it */
        } load;
        struct {
            uint64_t from, start, size, index;
        } move;
    };
} RecordBody;

bool jit_dump_is_named(Text path) {
    Text name = text_base_name(path);
    return text_take_prefix(&name, "jit-") && text_take_suffix(&name, ".dump") &&
           is_digit(text_first(name));
}

static void add_code(JitDump *dump, JitCode code, uint64_t size) {
    code.end = code.start + MIN(size, UINT64_MAX - code.start);
    code.order = (uint32_t)dump->code.count;
    ARRAY_PUSH(dump->code, code);
    ARRAY_PUSH(dump->times, code.time);
}

static void add_record(JitDump *dump, IdMap *loads, RecordHeader header, const RecordBody *body) {
    if (header.type == CODE_LOAD) {
        id_map_set(loads, body->load.index, (uint32_t)dump->code.count);
        add_code(dump,
                 (JitCode){body->load.start, .time = header.time, .name_at = dump->names.length},
                 body->load.size);
        buffer_add(&dump->names, (Text){body->load.name, strnlen(body->load.name, LONGEST_NAME)});
        buffer_add_byte(&dump->names, '\0');
    }
    uint32_t moved = header.type == CODE_MOVE ? id_map_get(loads, body->move.index) : NO_ID;
    if (moved < dump->code.count)
        add_code(dump,
                 (JitCode){body->move.start, .time = header.time,
                           .name_at = dump->code.items[moved].name_at},
                 body->move.size);
}

static bool read_records(JitDump *dump, FILE *file, off_t size) {
    FileHeader start;
    if (fread(&start, sizeof start, 1, file) != 1 || start.signature != SIGNATURE)
        return false;
    IdMap loads = {0};
    off_t at = start.size;
    for (RecordHeader header;
         fseeko(file, at, SEEK_SET) == 0 && fread(&header, sizeof header, 1, file) == 1 &&
         header.size >= sizeof header && header.size <= size - at;
         at += header.size) {
        RecordBody body = {0};
        size_t wanted = MIN(header.size - sizeof header, sizeof body);
        if (fread(&body, 1, wanted, file) != wanted)
            break;
        header.time = start.flags & COUNTS_CYCLES ? 0 : header.time;
        add_record(dump, &loads, header, &body);
    }
    id_map_free(&loads);
    return at == size;
}

static int compare_code(const void *left, const void *right) {
    const JitCode *a = left, *b = right;
    return a->start != b->start ? COMPARE(a->start, b->start) : COMPARE(a->order, b->order);
}

static int compare_times(const void *left, const void *right) {
    return COMPARE(*(const int64_t *)left, *(const int64_t *)right);
}

bool jit_dump_read(JitDump *dump, const char *path) {
    int descriptor = regular_file_open(path);
    if (descriptor < 0)
        return false;
    FILE *file = fdopen(descriptor, "rb");
    if (!file)
        memory_exhausted();
    struct stat status;
    bool is_whole = fstat(descriptor, &status) == 0 && read_records(dump, file, status.st_size);
    fclose(file);
    ARRAY_SORT(dump->code, compare_code);
    ARRAY_SORT(dump->times, compare_times);
    ARRAY_EACH (code, dump->code)
        code->reach = code == dump->code.items ? code->end : MAX(code->end, code[-1].reach);
    return is_whole;
}

void jit_dump_free(JitDump *dump) {
    ARRAY_FREE(dump->code);
    ARRAY_FREE(dump->times);
    buffer_free(&dump->names);
}

bool jit_dump_advance(JitDump *dump, int64_t time) {
    size_t before = dump->past;
    while (dump->past < dump->times.count && dump->times.items[dump->past] <= time)
        dump->past++;
    return dump->past > before;
}

static bool is_likelier(const JitDump *dump, const JitCode *code, const JitCode *best) {
    bool exists = dump->past && code->time <= dump->times.items[dump->past - 1];
    bool best_exists = dump->past && best->time <= dump->times.items[dump->past - 1];
    return exists != best_exists ? exists : exists == (code->order > best->order);
}

const JitCode *jit_dump_find(const JitDump *dump, uint64_t address) {
    size_t low = ARRAY_COUNT_UP_TO(dump->code, start, address);
    const JitCode *best = NULL;
    while (low-- > 0 && dump->code.items[low].reach > address) {
        const JitCode *code = &dump->code.items[low];
        if (address < code->end && (!best || is_likelier(dump, code, best)))
            best = code;
    }
    return best;
}
