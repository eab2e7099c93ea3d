#include "tests/support/profiles.h"

#include <stdio.h>

Profile *read_profile(Input *input, const Format *format, Error *error) {
    ReadOptions options = {.detection = detect_format(input, format, error),
                           .parse.keep_times = true,
                           .name = text_of("")};
    return read_detected(input, &options, error);
}

void read_whole_file(const char *path, Buffer *out) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        fail_msg("cannot open %s", path);
        return;
    }
    char block[4096];
    for (size_t count; (count = fread(block, 1, sizeof block, file));)
        buffer_add(out, (Text){block, count});
    fclose(file);
}

static Profile *try_reading(Text bytes, Error *error) {
    Input *input = input_from_memory(bytes, error);
    Profile *profile = read_profile(input, NULL, error);
    input_close(input);
    return profile;
}

Profile *profile_from_bytes(const char *format, Text bytes) {
    Error error = {0};
    Profile *profile = try_reading(bytes, &error);
    assert_string_equal(error.message, "");
    assert_string_equal(profile->format, format);
    return profile;
}

Profile *profile_from_text(const char *format, const char *text) {
    return profile_from_bytes(format, text_of(text));
}

Profile *profile_from_text_as(const char *format, const char *text) {
    Error error = {0};
    Input *input = input_from_memory(text_of(text), &error);
    Profile *profile = read_profile(input, format_named(format), &error);
    input_close(input);
    assert_string_equal(error.message, "");
    return profile;
}

Profile *profile_from_json(const char *format, const char *json) {
    char *text = memory_copy_string(json);
    for (char *c = text; (c = strchr(c, '\''));)
        *c = '"';
    Profile *profile = profile_from_text(format, text);
    free(text);
    return profile;
}

Profile *profile_from_fixture(const char *format, const char *path) {
    Buffer bytes = {0};
    read_whole_file(path, &bytes);
    Profile *profile = profile_from_bytes(format, buffer_text(&bytes));
    buffer_free(&bytes);
    return profile;
}

void assert_refused(Text bytes, const char *cause) {
    Error error = {0};
    assert_null(try_reading(bytes, &error));
    assert_contains(error.message, cause);
}

static const Metric *metric_named(const Profile *profile, const char *name) {
    MetricId id = name ? profile_find_metric(profile, text_of(name)) : profile->default_metric;
    assert_in_range(id, 0, profile->metrics.count - 1);
    return &profile->metrics.items[id];
}

static void add(double *sum, double value) {
    if (!isnan(value))
        *sum = isnan(*sum) ? value : *sum + value;
}

static double in_units(int64_t figure, int64_t per_unit) {
    return figure == ABSENT ? NAN : (double)figure / (double)per_unit;
}

static bool frame_is(const Profile *profile, FrameId frame, const char *name) {
    return frame != NO_ID &&
           text_is(profile_text(profile, profile_function_of(profile, frame)->name), name);
}

static bool stack_holds(const Profile *profile, StackId stack, const char *name) {
    for (; stack != ROOT_STACK; stack = profile->stacks.items[stack].parent)
        if (frame_is(profile, profile->stacks.items[stack].frame, name))
            return true;
    return false;
}

Stored stored(const Profile *profile, const char *metric_name, const char *name) {
    const Metric *metric = metric_named(profile, metric_name);
    Stored sums = {NAN, NAN, NAN, NAN, NAN, NULL, 0};
    ARRAY_EACH (function, profile->functions)
        if (frame_is(profile, function->entry, name) && !sums.functions++)
            sums.function = function;
    for (SampleId id = 0; id < profile->samples.count; id++) {
        double self = in_units(column_get(&metric->self, id), metric->per_unit);
        const Printed *printed = metric_printed(metric, id);
        if (metric->shape == SHAPE_STACKS &&
            stack_holds(profile, profile->samples.items[id].stack, name))
            add(&sums.total, self);
        if (!frame_is(profile, profile_sample_frame(profile, id), name))
            continue;
        add(&sums.self, self);
        add(&sums.calls, in_units(column_get(&profile->calls, id), 1));
        if (printed) {
            add(&sums.total, in_units(printed->total, metric->per_unit));
            add(&sums.self_percent, printed->self_percent);
            add(&sums.total_percent, printed->total_percent);
        }
    }
    return sums;
}

Stored stored_arc(const Profile *profile, const char *metric_name, const char *caller,
                  const char *callee) {
    const Metric *metric = metric_named(profile, metric_name);
    Stored sums = {NAN, NAN, NAN, NAN, NAN, NULL, 0};
    for (ArcId id = 0; id < profile->arcs.count; id++) {
        Arc arc = profile->arcs.items[id];
        if (!frame_is(profile, arc.caller, caller) ||
            !frame_is(profile, profile->functions.items[arc.callee].entry, callee))
            continue;
        add(&sums.self, in_units(column_get(&metric->arc_self, id), metric->per_unit));
        add(&sums.total, in_units(column_get(&metric->arc_total, id), metric->per_unit));
        add(&sums.calls, in_units(column_get(&profile->arc_calls, id), 1));
    }
    return sums;
}

double stored_total(const Profile *profile, const char *metric_name) {
    const Metric *metric = metric_named(profile, metric_name);
    return in_units(metric_total(metric), metric->per_unit);
}

Severity severity_of(const Profile *profile, const char *words) {
    ARRAY_EACH (note, profile->notes)
        if (text_contains(profile_text(profile, note->text), words))
            return note->severity;
    return NO_SUCH_NOTE;
}

bool has_note(const Profile *profile, const char *words) {
    return severity_of(profile, words) != NO_SUCH_NOTE;
}

size_t warning_count(const Profile *profile) {
    size_t count = 0;
    ARRAY_EACH (note, profile->notes)
        count += note->severity != SEVERITY_NOTE;
    return count;
}
