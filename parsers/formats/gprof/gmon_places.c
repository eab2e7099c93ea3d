#include "parsers/formats/gprof/gmon_places.h"

#include "parsers/native/image_locator.h"

enum { HEADER_BYTES = 20, HISTOGRAM_TAG = 0, DIMENSION_BYTES = 16, MOST_BYTES_SAMPLED = 16 };
#define AMBIGUOUS (NO_ID - 1)

/* Counts of samples in equal bins of addresses. It is the file's first record. */
typedef struct {
    uint64_t low, high;
    uint32_t rate; /* samples a second */
    Text bins;
} Histogram;

struct GmonPlaces {
    Builder *builder;
    const char *program;
    ModuleId module;
    Image image;
    Histogram histogram;
    double misplaced, listed; /* seconds */
    StringPool names;         /* as gprof prints them */
    ARRAY(uint32_t) symbols;  /* by name: its index in the image, or AMBIGUOUS */
};

/* gprof reads both byte orders, but this reads only little-endian files. */
static uint64_t take_number(Text *bytes, size_t size) {
    uint64_t number = 0;
    for (size_t i = MIN(size, bytes->length); i-- > 0;)
        number = number << 8 | (unsigned char)bytes->start[i];
    *bytes = text_from(*bytes, size);
    return number;
}

static bool read_histogram(Text bytes, size_t address_bytes, Histogram *histogram) {
    if (!text_starts_with(bytes, "gmon\1"))
        return false;
    bytes = text_from(bytes, HEADER_BYTES);
    uint64_t tag = take_number(&bytes, 1);
    histogram->low = take_number(&bytes, address_bytes);
    histogram->high = take_number(&bytes, address_bytes);
    size_t length = take_number(&bytes, sizeof(uint32_t)) * sizeof(uint16_t);
    histogram->rate = (uint32_t)take_number(&bytes, sizeof(uint32_t));
    histogram->bins = text_before(text_from(bytes, DIMENSION_BYTES), length);
    return tag == HISTOGRAM_TAG && length && histogram->bins.length == length && histogram->rate &&
           histogram->low < histogram->high &&
           (histogram->high - histogram->low) / (length / 2) <= MOST_BYTES_SAMPLED;
}

/* In seconds: each byte gets an equal part of its bin. */
static double time_at(const Histogram *histogram, uint64_t address) {
    if (address < histogram->low || address >= histogram->high)
        return 0;
    size_t bins = histogram->bins.length / sizeof(uint16_t);
    double width = (double)(histogram->high - histogram->low) / (double)bins;
    size_t bin = (size_t)(((double)(address - histogram->low) + 0.5) / width);
    Text count = text_from(histogram->bins, bin * sizeof(uint16_t));
    return (double)take_number(&count, sizeof(uint16_t)) / width / histogram->rate;
}

static void index_symbols(GmonPlaces *places) {
    Buffer name = {0};
    for (uint32_t index = 0; index < places->image.symbols.count; index++) {
        const Symbol *symbol = &places->image.symbols.items[index];
        buffer_clear(&name);
        if (symbol->is_plt)
            continue;
        if (!symbol_demangle(text_of(symbol->name), true, &name))
            buffer_add_string(&name, symbol->name);
        StringId id = string_pool_intern(&places->names, buffer_text(&name));
        ARRAY_FILL_TO(places->symbols, (size_t)id + 1, NO_ID);
        places->symbols.items[id] = places->symbols.items[id] == NO_ID ? index : AMBIGUOUS;
    }
    buffer_free(&name);
}

GmonPlaces *gmon_places_create(Builder *builder, const char *program, Text recording) {
    GmonPlaces *places = NEW(GmonPlaces, 1);
    *places = (GmonPlaces){.builder = builder, .program = program};
    places->module = builder_new_module(builder, builder_string(builder, text_of(program)));
    string_pool_init(&places->names);
    image_open(&places->image, (Wanted){.root = "", .path = text_of(program)});
    Elf *elf = places->image.elf;
    if (image_line_source(&places->image) == LINES_PRESENT &&
        read_histogram(recording, gelf_getclass(elf) == ELFCLASS32 ? 4 : 8, &places->histogram)) {
        image_read_symbols(&places->image);
        index_symbols(places);
    }
    return places;
}

void gmon_places_finish(GmonPlaces *places) {
    enum { PERCENT_TO_WARN = 5 };
    if (100 * places->misplaced > PERCENT_TO_WARN * places->listed)
        builder_warn(places->builder,
                     "gprof gave %.0f%% of the time to the wrong functions, since it does not know "
                     "an optimiser's copies such as f.isra.0 and f.part.0. Use perf record.",
                     100 * places->misplaced / places->listed);
    image_give_to_module(&places->image, &(Wanted){.root = "", .path = text_of(places->program)},
                         &builder_profile(places->builder)->modules.items[places->module]);
    string_pool_free(&places->names);
    ARRAY_FREE(places->symbols);
    free(places);
}

static const Symbol *symbol_of(const GmonPlaces *places, FunctionId function) {
    if (!places)
        return NULL;
    const Profile *profile = builder_profile(places->builder);
    StringId name = string_pool_find(
        &places->names, profile_text(profile, profile->functions.items[function].name));
    bool is_known = name < places->symbols.count && places->symbols.items[name] < AMBIGUOUS;
    return is_known ? &places->image.symbols.items[places->symbols.items[name]] : NULL;
}

static FrameId frame_at(GmonPlaces *places, FunctionId function, uint64_t address) {
    Address found = {.module = places->module, .into_function = NO_ID};
    FrameId entry = builder_entry(places->builder, function);
    return elf_file_offset(places->image.elf, address, &found.place)
               ? builder_new_address(places->builder, entry, found)
               : entry;
}

FrameId gmon_places_start(GmonPlaces *places, FunctionId function) {
    const Symbol *symbol = symbol_of(places, function);
    return symbol ? frame_at(places, function, symbol->start) : NO_ID;
}

/* Moves a part of the row's self time to a row of its own. */
static void move_part(Builder *builder, MetricId metric, ReportRow *row, FrameId frame,
                      double part) {
    ReportRow moved = report_row(frame);
    moved.self = llround((double)row->self * part);
    moved.self_percent = row->self_percent * part;
    row->self -= moved.self;
    row->self_percent -= moved.self_percent;
    moved.total_percent = 0; /* adding it leaves the row's total percentage unchanged */
    builder_add_row(builder, metric, &moved);
}

void gmon_places_add_row(GmonPlaces *places, Builder *builder, MetricId metric, ReportRow row) {
    FunctionId function = builder_profile(builder)->frames.items[row.frame].function;
    const Symbol *symbol = row.self > 0 ? symbol_of(places, function) : NULL;
    uint64_t start = symbol ? MAX(symbol->start, places->histogram.low) : 0;
    uint64_t end = symbol ? MIN(symbol->end, places->histogram.high) : 0;
    double left = 0;
    for (uint64_t address = start; address < end; address++)
        left += time_at(&places->histogram, address);
    /* gprof charges a function with the time of any unlisted symbols that follow it. */
    double self = (double)row.self / NANOSECONDS;
    if (places && row.self > 0)
        places->listed += self;
    if (symbol && self - left > 1.0 / places->histogram.rate) {
        places->misplaced += self - left;
        move_part(builder, metric, &row, builder_entry(builder, function), 1 - left / self);
    }
    for (uint64_t address = start; address < end; address++) {
        double time = time_at(&places->histogram, address);
        if (time > 0)
            move_part(builder, metric, &row, frame_at(places, function, address),
                      left - time < time / 1e6 ? 1 : time / left);
        left -= time;
    }
    builder_add_row(builder, metric, &row);
}
