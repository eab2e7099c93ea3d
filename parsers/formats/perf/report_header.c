#include "parsers/formats/perf/report_header.h"

static Text uncommented(Text line) {
    line = text_trim(line);
    text_take_phrase(&line, "#");
    return line;
}

static bool take_sample_count(Text *text, int64_t *count, int64_t *step) {
    static const char *const SUFFIXES[] = {"K", "M", "G"};
    if (!(text_take_phrase(text, "Samples:") || text_take_phrase(text, "Events:")) ||
        !text_take_digits(text, count) || *count > INT32_MAX)
        return false;
    int64_t factor = *step = 1;
    for (size_t i = 0; i < COUNT_OF(SUFFIXES) && *step == 1; i++) {
        factor *= 1000;
        *step = text_take_prefix(text, SUFFIXES[i]) ? factor : 1;
    }
    *count *= *step;
    return true;
}

bool header_opens_table(Text line) {
    Text rest = uncommented(line);
    bool is_old = text_starts_with_phrase(line, "# Events:");
    int64_t count = 0;
    int64_t step = 0;
    return take_sample_count(&rest, &count, &step) &&
           (is_old || (text_contains(rest, "of event") && text_contains(rest, "'")));
}

static void read_event_count(ReportTable *table, Text line) {
    line = text_from(line, text_find(line, "Event count"));
    if (text_take_phrase(&line, "Event count (approx.):"))
        text_take_digits(&line, &table->event_count);
}

/* "cycles", or for a group "anon group { cycles, instructions }" or "cycles, instructions". */
static void read_event_names(ReportTable *table, Builder *builder, Text names) {
    if (text_take_suffix(&names, " }"))
        names = text_from(text_from(names, text_find(names, "{ ")), 2);
    while (names.length && table->events.count < MAX_GROUP_EVENTS) {
        Text name = text_before(names, text_find(names, ", "));
        ARRAY_PUSH(table->events, builder_string(builder, name));
        names = text_from(names, name.length + 2);
    }
}

void header_read_samples(ReportTable *table, Builder *builder, Text line) {
    Text rest = uncommented(line);
    take_sample_count(&rest, &table->samples, &table->samples_step);

    read_event_count(table, rest);
    if (text_contains(rest, "'"))
        text_take_until(&rest, '\'');
    table->events.count = 0;
    read_event_names(table, builder, text_trim(text_take_until(&rest, '\'')));
}

ColumnKind header_take_elided(Text *line) {
    if (text_take_phrase(line, "# dso:"))
        return COLUMN_OBJECT;
    if (text_take_phrase(line, "# comm:"))
        return COLUMN_COMMAND;
    return text_take_phrase(line, "# symbol:") ? COLUMN_SYMBOL : COLUMN_KINDS;
}

bool header_read_fact(ReportTable *table, Builder *builder, Text line) {
    static const char *const FACTS[][2] = {
        {"cmdline", "Command"},   {"captured on", "Recorded"},      {"hostname", "Host"},
        {"os release", "Kernel"}, {"perf version", "perf version"}, {"arch", "Architecture"},
        {"cpudesc", "Processor"}, {"nrcpus online", "Processors"},  {"sample duration", "Duration"},
    };
    Text rest = uncommented(line);
    if (text_starts_with_phrase(rest, "Event count (approx.):")) {
        read_event_count(table, rest);
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(FACTS) && text_starts_with_phrase(line, "#"); i++) {
        Text value = rest;
        if (text_take_phrase(&value, FACTS[i][0]) && text_take_phrase(&value, ":"))
            builder_fact(builder, FACTS[i][1], value);
    }
    return text_starts_with_phrase(line, "#");
}

int64_t header_lost_samples(Text line) {
    Text rest = uncommented(line);
    int64_t lost = 0;
    return text_take_phrase(&rest, "Total Lost Samples:") && text_to_digits(rest, &lost) ? lost : 0;
}
