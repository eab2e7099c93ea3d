#include "parsers/load/read.h"

static void note_damage(Parse *parse) {
    if (parse->skipped_lines == 1)
        builder_warn_incomplete(parse->builder,
                                "Line %zu could not be read and was skipped. Mend or remove it.",
                                parse->first_skipped_line);
    else if (parse->skipped_lines)
        builder_warn_incomplete(parse->builder,
                                "%zu lines could not be read and were skipped, from line %zu. Mend "
                                "or remove them.",
                                parse->skipped_lines, parse->first_skipped_line);
    if (parse->cut_off) {
        builder_warn_incomplete(parse->builder, "The file is cut off; this is what it holds. Copy "
                                                "or record it again for the whole run.");
        ARRAY_EACH (metric, builder_profile(parse->builder)->metrics)
            metric->omits_rows = true;
    }
}

static void refuse_unreadable(const Parse *parse, const Format *format) {
    if (format->row_shape)
        error_set(parse->error, "none of its rows can be read, from line %zu; a row should be %s",
                  parse->first_skipped_line, format->row_shape);
    else
        error_set(
            parse->error,
            "read as %s, none of its rows can be read, from line %zu; check the heading above it",
            format->name, parse->first_skipped_line);
}

size_t read_records(Builder *builder, Input *input, const ReadOptions *options, Error *error) {
    const Format *format = options->detection.format;
    Parse parse = {.input = input,
                   .builder = builder,
                   .error = error,
                   .progress = options->progress,
                   .options = options->parse,
                   .path = options->path,
                   .is_directory = options->is_directory,
                   .format_was_named = options->detection.was_named,
                   .unit = read_name_without_ending(options->name, format)};
    parse_describe_as(&parse, format);
    parse.symbols = symbols_create(parse.builder);
    lines_init(&parse.lines, input, options->detection.prefix, error);
    format->parse(&parse);
    parse.cut_off |= input_was_cut_off(input);
    bool is_empty = !builder_profile(builder)->samples.count;
    if (options->must_be_whole && parse.cut_off)
        error_set(error, "it is cut off; record it again");
    if (parse.skipped_lines && is_empty)
        refuse_unreadable(&parse, format);
    if (parse.cut_off && is_empty)
        error_set(error,
                  "read as %s, it is cut off before any whole sample or row; copy or record "
                  "it again",
                  format->name);
    if (options->detection.tag_may_be_name)
        builder_note(builder, "%s before each line was taken for a log's tag, and removed.",
                     options->detection.prefix.tag);
    note_damage(&parse);
    lines_free(&parse.lines);
    symbols_free(parse.symbols);
    return parse.last_setting_line;
}

/* If the default metric has no cost, picks the nearest earlier one that has, or else a later one.
 * Files list related metrics in pairs. */
static void prefer_metric_with_cost(Builder *builder) {
    Profile *profile = builder_profile(builder);
    MetricId usual = profile->default_metric;
    for (MetricId i = 0; i < profile->metrics.count; i++) {
        MetricId id = i <= usual ? usual - i : i;
        if (!metric_has_cost(&profile->metrics.items[id]))
            continue;
        profile->default_metric = id;
        if (id != usual)
            builder_note(builder, "The metric '%s' has no cost, so the default is '%s'.",
                         profile_string(profile, profile->metrics.items[usual].name),
                         profile_string(profile, profile->metrics.items[id].name));
        return;
    }
}

Profile *read_finish(Builder *builder, const Format *format, Error *error) {
    const Profile *profile = builder_profile(builder);
    if (!profile->samples.count || !profile->metrics.count)
        error_set(error, "read as %s, it holds no samples or rows; record one with: %s",
                  format->name, format->recording);
    if (format->review && !error_is_set(error))
        format->review(builder);
    prefer_metric_with_cost(builder);
    return builder_finish(builder);
}

Profile *read_detected(Input *input, const ReadOptions *options, Error *error) {
    if (!options->detection.format)
        return NULL;
    Builder *builder = builder_create(error);
    read_records(builder, input, options, error);
    return read_finish(builder, options->detection.format, error);
}

Text read_name_without_ending(Text name, const Format *format) {
    Text rest = name;
    if (!text_take_suffix(&rest, ".gz"))
        text_take_suffix(&rest, ".zst");
    const DirectoryUse *use = &format->in_directory;
    if (use->role != MANY_BELOW)
        return name;
    return text_take_suffix(&rest, use->name) || text_take_suffix(&rest, use->other_name) ? rest
                                                                                          : name;
}
