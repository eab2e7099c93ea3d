#include "parsers/load/split.h"

#include "model/profile/merge.h"
#include "parsers/load/parallel.h"

#include <fcntl.h>
#include <unistd.h>

/* Each part interns the same names again, so small or many parts would cost more than they gain. */
enum { SMALLEST_PART = 8 << 20, MOST_PARTS = 16, SEARCH_BYTES = 256 << 10 };

typedef struct {
    uint64_t start, end;
    Builder *builder;
    Error error;
    bool is_ordinary;
} Part;

typedef struct {
    const char *path;
    const ReadOptions *read;
    Progress *progress;
    Text preamble;
    size_t preamble_lines;
    Part parts[MOST_PARTS];
    size_t count;
    bool failed;
} Split;

/* Comments at the top may give the unit, which every part needs. */
static void find_preamble(Split *split, Text start) {
    size_t length = 0;
    for (Text rest = start; text_first(rest) == '#' && text_find_byte(rest, '\n') != TEXT_NOT_FOUND;
         split->preamble_lines++)
        length += text_take_until(&rest, '\n').length + 1;
    split->preamble = text_before(start, length);
}

/* The offset of the first record that starts after `near`, or 0. */
static uint64_t find_boundary(int file, uint64_t near, const Format *format, char *window) {
    ssize_t count = pread(file, window, SEARCH_BYTES, (off_t)near);
    Text rest = {window, (size_t)MAX(count, 0)};
    text_take_until(&rest, '\n');
    while (text_find_byte(rest, '\n') != TEXT_NOT_FOUND) {
        Text line = text_take_until(&rest, '\n');
        if (format->starts_record(text_trim_end(line)))
            return near + (uint64_t)(line.start - window);
    }
    return 0;
}

static void divide(Split *split, uint64_t size, size_t wanted, Text start) {
    int file = open(split->path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return;
    char *window = NEW(char, SEARCH_BYTES);
    Text signature = text_before(start, 16);
    bool is_plain = pread(file, window, signature.length, 0) > 0 &&
                    text_equal(signature, (Text){window, signature.length});
    split->count = 1;
    for (size_t i = 1; is_plain && i < wanted; i++) {
        uint64_t boundary =
            find_boundary(file, size / wanted * i, split->read->detection.format, window);
        if (boundary) {
            split->parts[split->count - 1].end = boundary;
            split->parts[split->count++].start = boundary;
        }
    }
    split->parts[split->count - 1].end = size;
    free(window);
    close(file);
}

static void *parse_part(void *context, size_t index) {
    Split *split = context;
    Part *part = &split->parts[index];
    part->builder = builder_create(&part->error);
    Input *input = input_open(split->path, split->progress, &part->error);
    size_t last_setting_line = 0;
    if (input) {
        input_confine(input, index ? split->preamble : text_of(""), part->start, part->end);
        last_setting_line = read_records(part->builder, input, split->read, &part->error);
        input_close(input);
    }
    /* Notes cite line numbers and depend on earlier lines, so a file with any is read again in one
     * piece. So is a file with a setting that the other parts have not seen. */
    part->is_ordinary = !error_is_set(&part->error) && last_setting_line <= split->preamble_lines &&
                        !builder_profile(part->builder)->notes.count;
    return part;
}

static bool merge_part(void *context, size_t index, void *parsed) {
    Split *split = context;
    Part *part = parsed;
    split->failed |= !part->is_ordinary;
    if (index) {
        Profile *profile = builder_finish(part->builder);
        if (!split->failed)
            merge_profile(split->parts[0].builder, profile, NULL);
        profile_free(profile);
    }
    return !split->failed;
}

Profile *read_in_parts(const char *path, uint64_t size, Text start, const ReadOptions *read,
                       const LoadOptions *options) {
    const Format *format = read->detection.format;
    size_t wanted =
        (size_t)MIN(MIN(parallel_jobs(options->jobs), MOST_PARTS), size / SMALLEST_PART);
    if (!format || !format->starts_record || wanted < 2)
        return NULL;
    Split *split = NEW(Split, 1);
    *split = (Split){.path = path, .read = read, .progress = options->progress};
    find_preamble(split, start);
    divide(split, size, wanted, start);
    Profile *profile = NULL;
    if (split->count > 1) {
        parallel_run(&(ParallelWork){split->count, options->jobs, split, parse_part, merge_part});
        Part *whole = &split->parts[0];
        if (split->failed)
            error_set(&whole->error, "read it whole");
        profile = read_finish(whole->builder, format, &whole->error);
        progress_expect(options->progress, profile ? 0 : size);
    }
    free(split);
    return profile;
}
