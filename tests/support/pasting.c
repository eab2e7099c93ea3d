/* Comparing profiles, and the ways in which people damage a report by pasting it. */
#include "tests/support/profiles.h"

typedef ARRAY(char *) Dump;

static void add_frame(const Profile *profile, FrameId id, Buffer *line) {
    const Frame *frame = &profile->frames.items[id];
    const Function *function = profile_function_of(profile, id);
    buffer_printf(line, " [%s|%s|%s:%u]", profile_string(profile, function->name),
                  profile_string(profile, function->module), profile_string(profile, frame->file),
                  frame->line);
}

static void keep(Dump *dump, Buffer *line) {
    ARRAY_PUSH(*dump, memory_copy_string(buffer_string(line)));
    buffer_free(line);
}

static void dump_metric(const Profile *profile, const Metric *metric, Dump *dump) {
    const char *name = profile_string(profile, metric->name);
    Buffer line = {0};
    buffer_printf(&line, "%s total %lld", name, (long long)metric_total(metric));
    keep(dump, &line);
    for (SampleId id = 0; id < profile->samples.count; id++) {
        Sample sample = profile->samples.items[id];
        const Printed *printed = metric_printed(metric, id);
        if (!printed && column_get(&metric->self, id) == ABSENT)
            continue;
        buffer_printf(&line, "%s in '%s'", name,
                      profile_string(profile, profile_sample_task(profile, id)->name));
        for (StackId at = sample.stack; at != ROOT_STACK; at = profile->stacks.items[at].parent)
            add_frame(profile, profile->stacks.items[at].frame, &line);
        buffer_printf(&line, " %lld %lld", (long long)column_get(&metric->self, id),
                      (long long)column_get(&profile->calls, id));
        if (printed)
            buffer_printf(&line, " %lld %.3f %.3f", (long long)printed->total,
                          printed->self_percent, printed->total_percent);
        keep(dump, &line);
    }
    for (ArcId id = 0; id < profile->arcs.count; id++) {
        buffer_printf(&line, "%s arc", name);
        add_frame(profile, profile->arcs.items[id].caller, &line);
        add_frame(profile, profile->functions.items[profile->arcs.items[id].callee].entry, &line);
        buffer_printf(&line, " %lld %lld %lld", (long long)column_get(&metric->arc_self, id),
                      (long long)column_get(&metric->arc_total, id),
                      (long long)column_get(&profile->arc_calls, id));
        keep(dump, &line);
    }
}

static int compare_lines(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void dump_profile(const Profile *profile, Buffer *out) {
    Dump dump = {0};
    ARRAY_EACH (metric, profile->metrics)
        dump_metric(profile, metric, &dump);
    ARRAY_SORT(dump, compare_lines);
    ARRAY_EACH (line, dump) {
        buffer_printf(out, "%s\n", *line);
        free(*line);
    }
    ARRAY_FREE(dump);
}

static void compare_profiles(const Profile *actual, const Profile *expected, const char *context) {
    Buffer dumps[2] = {0};
    dump_profile(actual, &dumps[0]);
    dump_profile(expected, &dumps[1]);
    Text got = buffer_text(&dumps[0]);
    Text wanted = buffer_text(&dumps[1]);
    while (got.length || wanted.length) {
        Text got_line = text_take_until(&got, '\n');
        Text wanted_line = text_take_until(&wanted, '\n');
        if (!text_equal(got_line, wanted_line))
            fail_msg("%s: got\n%.*s\ninstead of\n%.*s", context, TEXT_ARGS(got_line),
                     TEXT_ARGS(wanted_line));
    }
    buffer_free(&dumps[0]);
    buffer_free(&dumps[1]);
}

void assert_same_profile(const Profile *actual, const Profile *expected) {
    compare_profiles(actual, expected, "the profiles differ");
}

typedef struct {
    const char *name, *before_line, *line_end, *space, *around;
    bool collapse;
    const char *after_number; /* if lines are numbered */
} Pasting;

static const Pasting PASTINGS[] = {
    {"crlf", .line_end = "\r\n"},
    {"cr", .line_end = "\r"},
    {"trailing-spaces", .line_end = "  \n"},
    {"blank-lines", .line_end = "\n\n"},
    {"indent", .before_line = "    "},
    {"no-break-spaces", .space = "\xc2\xa0"},
    {"collapsed", .collapse = true},
    {"colour", .before_line = "\x1b[1;31m", .line_end = "\x1b[0m\x1b[K\n"},
    {"timestamp", .before_line = "2026-03-04T05:06:07.1234567Z "},
    {"quoted", .before_line = "> "},
    {"tagged", .before_line = "     [exec] "},
    {"tagged-at-the-margin", .before_line = "[INFO] "},
    {"cat-n", .after_number = "\t"},
    {"grep-n", .after_number = ":"},
    {"text-around", .around = "Here is what I got, any ideas?\n```\n"},
};

static void paste_line(Text line, const Pasting *pasting, Buffer *out) {
    buffer_add_string(out, pasting->before_line);
    if (pasting->collapse)
        line = text_trim(line);
    for (size_t i = 0; i < line.length; i++) {
        char c = line.start[i];
        if (pasting->collapse && is_blank(c))
            buffer_add_string(out, is_blank(line.start[i - 1]) ? "" : " ");
        else if (c == ' ' && pasting->space)
            buffer_add_string(out, pasting->space);
        else
            buffer_add_byte(out, c);
    }
    buffer_add_string(out, pasting->line_end ? pasting->line_end : "\n");
}

void assert_survives_pasting(const char *format, const char *path, const char *lost) {
    Buffer clean = {0};
    read_whole_file(path, &clean);
    Profile *expected = profile_from_bytes(format, buffer_text(&clean));
    for (const Pasting *pasting = PASTINGS; pasting < PASTINGS + COUNT_OF(PASTINGS); pasting++) {
        if (lost && strstr(lost, pasting->name))
            continue;
        Buffer pasted = {0};
        buffer_add_string(&pasted, pasting->around);
        int number = 0;
        for (Text rest = buffer_text(&clean); rest.length;) {
            if (pasting->after_number)
                buffer_printf(&pasted, "%6d%s", ++number, pasting->after_number);
            paste_line(text_take_until(&rest, '\n'), pasting, &pasted);
        }
        buffer_add_string(&pasted, pasting->around);
        Profile *actual = profile_from_bytes(format, buffer_text(&pasted));
        compare_profiles(actual, expected, pasting->name);
        profile_free(actual);
        buffer_free(&pasted);
    }
    profile_free(expected);
    buffer_free(&clean);
}

static Profile *read_start(Text bytes, size_t length) {
    Error error = {0};
    Input *input = input_from_memory(text_before(bytes, length), &error);
    Profile *profile = read_profile(input, NULL, &error);
    input_close(input);
    return profile;
}

void assert_cuts_are_noticed(const char *path) {
    enum { CUTS = 200 };
    Buffer bytes = {0};
    read_whole_file(path, &bytes);
    Profile *whole = read_start(buffer_text(&bytes), bytes.length);
    assert_non_null(whole);
    for (size_t i = 0; i < CUTS; i++) {
        Profile *cut = read_start(buffer_text(&bytes), bytes.length * i / CUTS);
        if (cut && severity_of(cut, "cut off") != SEVERITY_INCOMPLETE)
            compare_profiles(cut, whole, path);
        profile_free(cut);
    }
    profile_free(whole);
    buffer_free(&bytes);
}
