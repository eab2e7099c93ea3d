#include "ui/reports/stack_writers.h"

#include "model/base/buffer.h"

#define ZLIB_CONST
#include <inttypes.h>
#include <zlib.h>

/* Field numbers from profile.proto. */
enum {
    SAMPLE_TYPE = 1,
    SAMPLE,
    MAPPING,
    LOCATION,
    FUNCTION,
    STRING_TABLE,
    PERIOD_TYPE = 11,
    PERIOD
};
enum { TYPE_NAME = 1, TYPE_UNIT };
enum { SAMPLE_LOCATIONS = 1, SAMPLE_VALUE, SAMPLE_LABEL };
enum { LABEL_KEY = 1, LABEL_STRING, LABEL_NUMBER };
enum { ITEM_ID = 1 };
enum { MAPPING_FILE = 5, MAPPING_HAS_FUNCTIONS = 7 };
enum { LOCATION_MAPPING = 2, LOCATION_LINE = 4 };
enum { LINE_FUNCTION = 1, LINE_NUMBER };
enum { FUNCTION_NAME = 2, FUNCTION_SYSTEM_NAME, FUNCTION_FILE, FUNCTION_START_LINE };

enum {
    LENGTH_DELIMITED = 2,
    GZIP_WINDOW = MAX_WBITS + 16,
    MEMORY_LEVEL = 8,
    BLOCK_BYTES = 1 << 16
};

typedef enum { KEY_THREAD, KEY_PROCESS_NAME, KEY_PID, KEY_TID } LabelKey;
static const char *const LABEL_KEYS[] = {"thread", "process_name", "pid", "tid"};

typedef struct {
    const Profile *profile;
    Buffer pending, item, part; /* the profile's fields, one of them, and a field of that */
    z_stream gzip;
    FILE *out;
} Writer;

static void add_varint(Buffer *message, uint64_t value) {
    for (; value >= 0x80; value >>= 7)
        buffer_add_byte(message, (char)(value | 0x80));
    buffer_add_byte(message, (char)value);
}

static void add_number(Buffer *message, unsigned field, uint64_t value) {
    add_varint(message, field << 3);
    add_varint(message, value);
}

static void add_bytes(Buffer *message, unsigned field, Text bytes) {
    add_varint(message, field << 3 | LENGTH_DELIMITED);
    add_varint(message, bytes.length);
    buffer_add(message, bytes);
}

static void move_into(Buffer *message, unsigned field, Buffer *inner) {
    add_bytes(message, field, buffer_text(inner));
    buffer_clear(inner);
}

static void compress_pending(Writer *writer, int flush) {
    unsigned char block[BLOCK_BYTES];
    writer->gzip.next_in = (const Bytef *)buffer_string(&writer->pending);
    writer->gzip.avail_in = (uInt)writer->pending.length;
    do {
        writer->gzip.next_out = block;
        writer->gzip.avail_out = sizeof block;
        deflate(&writer->gzip, flush);
        fwrite(block, 1, sizeof block - writer->gzip.avail_out, writer->out);
    } while (!writer->gzip.avail_out);
    buffer_clear(&writer->pending);
}

static void finish_item(Writer *writer, unsigned field) {
    move_into(&writer->pending, field, &writer->item);
    if (writer->pending.length >= BLOCK_BYTES)
        compress_pending(writer, Z_NO_FLUSH);
}

/* The unit, and then the keys of the labels, follow the profile's own strings. */
static uint64_t unit_string(const Profile *profile) {
    return profile->strings.texts.count;
}

static void write_strings(Writer *writer) {
    const Profile *profile = writer->profile;
    const Metric *metric = &profile->metrics.items[0];
    ARRAY_EACH (text, profile->strings.texts) {
        buffer_add(&writer->item, *text);
        finish_item(writer, STRING_TABLE);
    }
    Text unit = profile_text(profile, metric->unit);
    if (text_is(unit, UNIT_SECONDS) && metric->per_unit == NANOSECONDS)
        unit = text_of("nanoseconds");
    else if (metric->per_unit != 1)
        buffer_printf(&writer->item, "1/%" PRId64 " ", metric->per_unit);
    buffer_add(&writer->item, unit);
    finish_item(writer, STRING_TABLE);
    for (size_t i = 0; i < COUNT_OF(LABEL_KEYS); i++)
        add_bytes(&writer->pending, STRING_TABLE, text_of(LABEL_KEYS[i]));
}

/* pprof compares only profiles whose types agree. */
static void write_types(Writer *writer) {
    const Metric *metric = &writer->profile->metrics.items[0];
    MetricSpelling spelling = metric->spelling;
    add_number(&writer->item, TYPE_NAME, metric->name);
    add_number(&writer->item, TYPE_UNIT,
               spelling.unit ? spelling.unit : unit_string(writer->profile));
    finish_item(writer, SAMPLE_TYPE);
    if (!spelling.period_name && !spelling.period_unit)
        return;
    add_number(&writer->item, TYPE_NAME, spelling.period_name);
    add_number(&writer->item, TYPE_UNIT, spelling.period_unit);
    finish_item(writer, PERIOD_TYPE);
    add_number(&writer->pending, PERIOD, spelling.period);
}

static void add_label(Writer *writer, LabelKey key, unsigned field, uint64_t value) {
    add_number(&writer->part, LABEL_KEY, unit_string(writer->profile) + 1 + key);
    add_number(&writer->part, field, value);
    move_into(&writer->item, SAMPLE_LABEL, &writer->part);
}

static void add_labels(Writer *writer, const Task *task) {
    if (task->name)
        add_label(writer, KEY_THREAD, LABEL_STRING, task->name);
    if (task->process_name)
        add_label(writer, KEY_PROCESS_NAME, LABEL_STRING, task->process_name);
    if (task->pid != ABSENT && !(task->flags & TASK_PID_IS_TID))
        add_label(writer, KEY_PID, LABEL_NUMBER, (uint64_t)task->pid);
    if (task->tid != ABSENT)
        add_label(writer, KEY_TID, LABEL_NUMBER, (uint64_t)task->tid);
}

static void write_samples(Writer *writer) {
    const Profile *profile = writer->profile;
    for (SampleId id = 0; id < profile->samples.count && !ferror(writer->out); id++) {
        Sample sample = profile->samples.items[id];
        for (StackId at = sample.stack; at != ROOT_STACK; at = profile->stacks.items[at].parent)
            add_varint(&writer->part, profile->stacks.items[at].frame + 1);
        move_into(&writer->item, SAMPLE_LOCATIONS, &writer->part);
        add_number(&writer->item, SAMPLE_VALUE,
                   (uint64_t)column_get(&profile->metrics.items[0].self, id));
        add_labels(writer, profile_sample_task(profile, id));
        finish_item(writer, SAMPLE);
    }
}

static bool is_program(Text module) {
    return text_first(module) != '[' && !text_contains(module, ".so");
}

/* A mapping's id is that of its file's name. The main program's must come first. */
static void write_mappings(Writer *writer, bool programs) {
    const Profile *profile = writer->profile;
    bool *mapped = NEW(bool, profile->strings.texts.count);
    ARRAY_EACH (function, profile->functions) {
        if (!function->module || mapped[function->module] ||
            is_program(profile_text(profile, function->module)) != programs)
            continue;
        mapped[function->module] = true;
        add_number(&writer->item, ITEM_ID, function->module);
        add_number(&writer->item, MAPPING_FILE, function->module);
        add_number(&writer->item, MAPPING_HAS_FUNCTIONS, true);
        finish_item(writer, MAPPING);
    }
    free(mapped);
}

static void write_functions(Writer *writer, const StringId *files) {
    const Profile *profile = writer->profile;
    for (FunctionId id = 0; id < profile->functions.count; id++) {
        const Function *function = &profile->functions.items[id];
        add_number(&writer->item, ITEM_ID, id + 1);
        add_number(&writer->item, FUNCTION_NAME, function->name);
        /* pprof demangles and shortens a name that equals its system name. */
        add_number(&writer->item, FUNCTION_SYSTEM_NAME,
                   function->symbol == function->name ? 0 : function->symbol);
        add_number(&writer->item, FUNCTION_FILE, files[id]);
        add_number(&writer->item, FUNCTION_START_LINE, function->line);
        finish_item(writer, FUNCTION);
    }
}

/* In pprof a function has one file, so a line inlined from another file goes without its number. */
static void write_code(Writer *writer) {
    const Profile *profile = writer->profile;
    StringId *files = NEW(StringId, profile->functions.count);
    for (FrameId id = 0; id < profile->frames.count; id++) {
        Frame frame = profile->frames.items[id];
        if (!files[frame.function])
            files[frame.function] = frame.file;
        add_number(&writer->item, ITEM_ID, id + 1);
        add_number(&writer->item, LOCATION_MAPPING, profile_function_of(profile, id)->module);
        add_number(&writer->part, LINE_FUNCTION, frame.function + 1);
        add_number(&writer->part, LINE_NUMBER,
                   frame.file == files[frame.function] ? frame.line : 0);
        move_into(&writer->item, LOCATION_LINE, &writer->part);
        finish_item(writer, LOCATION);
    }
    write_functions(writer, files);
    free(files);
}

void write_pprof(const Profile *profile, FILE *out) {
    Writer writer = {.profile = profile, .out = out};
    if (deflateInit2(&writer.gzip, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        memory_exhausted();
    write_types(&writer);
    write_samples(&writer);
    write_mappings(&writer, true);
    write_mappings(&writer, false);
    write_code(&writer);
    write_strings(&writer);
    compress_pending(&writer, Z_FINISH);
    deflateEnd(&writer.gzip);
    buffer_free(&writer.pending);
    buffer_free(&writer.item);
    buffer_free(&writer.part);
}
