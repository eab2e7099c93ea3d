#include "model/profile/merge.h"
#include "parsers/load/read.h"
#include "tests/support/exercise.h"
#include "tests/support/random.h"
#include "tests/support/screen.h"
#include "tests/support/testing.h"
#include "ui/reports/gate.h"
#include "ui/reports/report.h"

#include <yajl/yajl_parse.h>

#define PICK(random, choices) ((choices)[random_below((random), COUNT_OF(choices))])

enum { REPORTS = 3, MOST_ROWS = 200 };

void assert_harmless(Text output) {
    for (size_t i = 0; i < output.length; i++) {
        unsigned char byte = (unsigned char)output.start[i];
        if ((byte < ' ' && byte != '\n') || byte == 0x7f)
            fail_msg("byte %zu of the output is the control character %#x", i, byte);
    }
}

static void assert_valid_json(Text output) {
    yajl_handle parser = yajl_alloc(NULL, NULL, NULL);
    if (yajl_parse(parser, (const unsigned char *)output.start, output.length) != yajl_status_ok ||
        yajl_complete_parse(parser) != yajl_status_ok)
        fail_msg("this is not JSON:\n%.*s", TEXT_ARGS(output));
    yajl_free(parser);
}

static Profile *load(Text bytes, const Format *format) {
    Error error = {0};
    Input *input = input_from_memory(bytes, &error);
    ReadOptions options = {
        .detection = format ? (Detection){.format = format} : detect_format(input, NULL, &error),
        .name = text_of("unit.cpp"),
        /* So that the result does not depend on the binaries that are installed. */
        .parse = {.symfs = SOURCE_DIR "/tests/fixtures/perf-data", .keep_times = true},
    };
    Profile *profile = read_detected(input, &options, &error);
    input_close(input);
    assert_int_equal(error_is_set(&error), !profile);
    return profile;
}

static Profile *merged(Profile *first, Profile *second) {
    Error error = {0};
    Builder *builder = builder_create(&error);
    if (merge_input(builder, first, "first", &error))
        merge_input(builder, second, "second", &error);
    profile_free(first);
    profile_free(second);
    return builder_finish(builder);
}

/* Some studies add the input to its own first part, and some compare the two. */
static Study *create_study(Profile *whole, Text bytes, Random *random) {
    uint32_t kind = random_below(random, 6);
    Text start = text_before(bytes, bytes.length - bytes.length / 4);
    Profile *part = kind < 2 ? load(start, format_named(whole->format)) : NULL;
    if (part && kind == 0)
        return study_create((Profile *[]){part, whole}, 1, 2);
    Profile *profile = part ? merged(part, whole) : whole;
    return profile ? study_create(&profile, 0, 1) : NULL;
}

static Query choose_query(const Profile *profile, Random *random) {
    const Metric *metric = &profile->metrics.items[random_below(random, profile->metrics.count)];
    Query query = {.metric = profile_string(profile, metric->name), .capture = "(..)"};
    if (random_below(random, 2))
        query.group = (Group)random_below(random, GROUP_COUNT);
    if (random_below(random, 3) == 0)
        query_add_step(&query, (Step){(StepKind)random_below(random, STEP_KIND_COUNT),
                                      GROUP_FUNCTION, PICK_PATTERN, "a", 0});
    if (random_below(random, 4) == 0 && profile_is_timed(profile, metric))
        query_keep_time(&query, "20%-70%", &(Error){0});
    query.fold_recursion = random_below(random, 4) == 0;
    query.shows_wrappers = random_below(random, 4) == 0;
    query.by_share = random_below(random, 2);
    return query;
}

static Settings choose_settings(const Profile *profile, Random *random) {
    static const char *const VIEW_NAMES[] = {"flat",  "tree",  "inverted", "locations",
                                             "flame", "build", "timeline"};
    static const SourcePaths SOURCES = {0};
    Settings settings = settings_default(&VIEWS);
    settings.query = choose_query(profile, random);
    settings.sources = &SOURCES;
    settings.top = MOST_ROWS;
    settings.filter = random_below(random, 4) ? NULL : "e";
    settings.relative = random_below(random, 2);
    settings_choose_view(&settings, PICK(random, VIEW_NAMES));
    if (profile->functions.count && random_below(random, 4) == 0) {
        StringId name =
            profile->functions.items[random_below(random, profile->functions.count)].name;
        settings.query.group = GROUP_FUNCTION;
        settings_choose_subject(&settings, (ListKind)random_below(random, LIST_CALLEES + 1),
                                (Subject){.name = profile_string(profile, name)});
    }
    return settings;
}

static void print_report(Study *study, const Settings *settings, const ReportForm *form) {
    char *output = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&output, &length);
    Error error = {0};
    bool printed = report_print((Report){.title = "input", .study = study, .settings = settings},
                                form, out, &error);
    fclose(out);
    assert_int_equal(error_is_set(&error), !printed);
    if (form->for_people)
        assert_harmless((Text){output, length});
    if (printed && (form->write == report_write_json || form->write == report_write_trace))
        assert_valid_json((Text){output, length});
    free(output);
}

static void draw_screen(Study *study, const Settings *settings) {
    App *app = app_create(study, settings, (AppOptions){.title = "input"});
    Canvas canvas = {0};
    canvas_reset(&canvas, 100, 16, true);
    app_render(app, &canvas);
    Buffer text = {0};
    canvas_to_text(&canvas, &text);
    assert_harmless(buffer_text(&text));
    buffer_free(&text);
    canvas_free(&canvas);
    app_free(app);
}

static void ask_question(Study *study, Random *random) {
    static const char *const FORMS[] = {"text",     "text",   "json",  "json", "csv",
                                        "markdown", "folded", "pprof", "trace"};
    Settings settings = choose_settings(study_summary(study)->profile, random);
    const ReportForm *form = report_form_named(PICK(random, FORMS));
    if (form->view) {
        settings_choose_view(&settings, form->view);
        settings.list = LIST_ROWS;
    }
    if (!settings_apply(&settings, study, &(Error){0}))
        return;
    print_report(study, &settings, form);
    if (study_summary(study)->base_runs) {
        Buffer reasons = {0};
        gate_judge(study, &settings, 5, &reasons);
        assert_harmless(buffer_text(&reasons));
        buffer_free(&reasons);
    }
    if (random_below(random, REPORTS) == 0)
        draw_screen(study, &settings);
}

bool exercise_input(Text bytes, const Format *format, uint64_t seed) {
    Profile *profile = load(bytes, format);
    if (!profile)
        return false;
    Random random = {.seed = seed};
    Study *study = create_study(profile, bytes, &random);
    if (study && study_apply(study, &(Query){.by_share = true}, NULL, &(Error){0}))
        for (int i = 0; i < REPORTS; i++)
            ask_question(study, &random);
    study_free(study);
    return true;
}
