/* The .ninja_deps beside a log: records of paths, and of the paths that each output depends on. */
#include "parsers/formats/ninja/ninja_log.h"

#include "parsers/includes/dependencies.h"
#include "parsers/native/files.h"

/* In memory, the lists take five times the size of the file. */
enum { LARGEST_FILE = 128 << 20 };
enum { OLDEST_VERSION = 3, NEWEST_VERSION = 4, WORD = 4 };

#define IS_LIST UINT32_C(0x80000000)

typedef struct {
    Text path;
    Text list; /* the latest, if it is an output */
    FileId file;
    bool has_file;
} PathRecord;

typedef ARRAY(PathRecord) PathRecords;

static uint32_t take_word(Text *bytes) {
    uint32_t word = 0;
    if (bytes->length >= WORD)
        memcpy(&word, bytes->start, WORD);
    *bytes = text_from(*bytes, WORD);
    return word;
}

/* Ninja itself stops at a record that is cut off or makes no sense. */
static bool read_record(Text *bytes, uint32_t version, PathRecords *records) {
    uint32_t heading = take_word(bytes);
    Text record = text_before(*bytes, heading & ~IS_LIST);
    *bytes = text_from(*bytes, record.length);
    if (record.length != (heading & ~IS_LIST) || record.length < 2 * (size_t)WORD ||
        record.length % WORD)
        return false;
    if (heading & IS_LIST) {
        uint32_t output = take_word(&record);
        if (output < records->count)
            records->items[output].list =
                text_from(record, version == OLDEST_VERSION ? WORD : 2 * WORD);
        return output < records->count;
    }
    Text check = text_from(record, record.length - WORD);
    Text path = text_before(record, record.length - WORD);
    ARRAY_PUSH(*records, (PathRecord){.path = text_before(path, text_find_byte(path, '\0'))});
    return take_word(&check) == ~(uint32_t)(records->count - 1);
}

static void add_units(Builder *builder, PathRecords *records, Text directory) {
    Profile *profile = builder_profile(builder);
    Dependencies lists = {.graph = &profile->includes};
    TaskId *task_of_name = NEW(TaskId, profile->strings.texts.count);
    for (TaskId id = 0; id < profile->tasks.count; id++)
        task_of_name[profile->tasks.items[id].name] = id;
    ARRAY_EACH (output, *records) {
        StringId name =
            output->list.length ? string_pool_find(&profile->strings, output->path) : NO_ID;
        if (name == NO_ID || !task_of_name[name])
            continue;
        for (Text list = output->list; list.length;) {
            uint32_t id = take_word(&list);
            if (id >= records->count)
                continue;
            PathRecord *input = &records->items[id];
            input->file =
                input->has_file ? input->file : dependencies_file(&lists, directory, input->path);
            input->has_file = true;
            dependencies_add(&lists, input->file);
        }
        dependencies_end_unit(&lists, (CompiledUnit){.step = task_of_name[name]});
    }
    if (profile->includes.units.count)
        profile->includes.base = include_graph_intern(&profile->includes, directory);
    free(task_of_name);
    dependencies_free(&lists);
}

static void read_lists(Builder *builder, Text bytes, Text directory) {
    PathRecords records = {0};
    uint32_t version = text_take_prefix(&bytes, "# ninjadeps\n") ? take_word(&bytes) : 0;
    bool is_sound = version >= OLDEST_VERSION && version <= NEWEST_VERSION;
    while (is_sound && bytes.length)
        is_sound = read_record(&bytes, version, &records);
    add_units(builder, &records, directory);
    if (!is_sound)
        builder_warn(builder, "The .ninja_deps is damaged or of an unknown version, so a header "
                              "may rebuild more than is shown.");
    ARRAY_FREE(records);
}

void ninja_read_dependencies(Builder *builder, const char *log_path) {
    char *real = realpath(log_path, NULL);
    Text directory = text_directory(text_of(real));
    Buffer path = {0};
    Buffer bytes = {0};
    buffer_printf(&path, "%.*s/.ninja_deps", TEXT_ARGS(directory));
    struct stat status;
    /* A log that was saved under another name is of another build. */
    if (text_is(text_base_name(text_of(real)), ".ninja_log") && stat(path.bytes, &status) == 0) {
        if (status.st_size > LARGEST_FILE)
            builder_note(builder,
                         "The .ninja_deps is over %d MiB, so what each header rebuilds is not "
                         "worked out.",
                         LARGEST_FILE >> 20);
        else if (regular_file_read(path.bytes, &bytes))
            read_lists(builder, buffer_text(&bytes), directory);
    }
    buffer_free(&bytes);
    buffer_free(&path);
    free(real);
}
