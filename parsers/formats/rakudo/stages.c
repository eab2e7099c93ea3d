#include "parsers/formats/rakudo/stages.h"

bool stage_read_line(Text line, Stage *stage) {
    *stage = (Stage){.seconds = NAN, .begins_module = text_starts_with_phrase(line, "precomp ")};
    if (stage->begins_module)
        return true;
    if (!text_take_phrase(&line, "Stage ") || !text_contains(line, ":"))
        return false;
    stage->name = text_trim(text_take_until(&line, ':'));
    Text figure = text_take_word(&line);
    Text decimals = text_from(figure, text_find_byte(figure, '.'));
    if (decimals.length != strlen(".000") || !text_to_decimal(figure, &stage->seconds))
        stage->seconds = NAN;
    return is_letter(text_first(stage->name)) && !text_contains(stage->name, " ");
}

/* A module is precompiled during its user's parse, whose line therefore follows the module's own.
 * That tells where it ends, even if the indentation is lost. */
static bool is_of_a_module(Stage stage, Stages *stages) {
    if (stage.begins_module) {
        stages->depth += !stages->depth || !stages->has_parsed;
        stages->has_parsed = false;
    } else if (stages->depth && text_is(stage.name, "parse")) {
        stages->depth -= stages->has_parsed;
        stages->has_parsed = true;
    }
    return stages->depth;
}

void stage_add(Parse *parse, Stage stage, Stages *stages) {
    Builder *builder = parse->builder;
    IdMap *seen = &stages->seen;
    if (is_of_a_module(stage, stages)) {
        builder_note(builder, "Modules that were precompiled on the way count as part of 'parse'.");
        return;
    }
    if (isnan(stage.seconds)) {
        parse_skip_line(parse);
        return;
    }
    MetricId metric =
        builder_metric(builder, text_of(METRIC_STAGES), text_of(UNIT_SECONDS), SHAPE_FLAT);
    FunctionId function = symbols_function(parse->symbols, stage.name, 0);
    size_t known = seen->count;
    if (id_map_number(seen, function) < known)
        builder_note(builder, "The log holds several compilations; each stage's times are added.");
    ReportRow row = report_row(builder_entry(builder, function));
    row.self = builder_amount(builder, metric, stage.seconds);
    builder_add_row(builder, metric, &row);
    parse_keep_line(parse, function);
}

static void parse_stages(Parse *parse) {
    Stages stages = {0};
    Stage stage;
    for (Text line; lines_next(&parse->lines, &line);)
        if (stage_read_line(line, &stage))
            stage_add(parse, stage, &stages);
    id_map_free(&stages.seen);
}

/* Scores at most SCORE_POSSIBLE, since these lines also occur in other profilers' logs. */
static Score probe_stages(const Preview *preview) {
    Stage stage;
    for (Text rest = preview->lines; rest.length;)
        if (stage_read_line(text_take_until(&rest, '\n'), &stage) && !isnan(stage.seconds))
            return SCORE_POSSIBLE;
    return SCORE_NONE;
}

#define PROFILE_THE_COMPILER "run 'raku --profile-compile=compile.sql' and open that file."

const Format STAGESTATS_FORMAT = {
    .name = "stagestats",
    .description = "the times of Rakudo's compiler stages",
    .recording = "raku --stagestats script.raku 2> stages.txt",
    .advice = "Stages do not call each other. For routines, " PROFILE_THE_COMPILER,
    .lines_advice = "For routines and their lines, " PROFILE_THE_COMPILER,
    .probe = probe_stages,
    .parse = parse_stages,
};
