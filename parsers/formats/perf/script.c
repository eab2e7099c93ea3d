/* `perf script`: for each sample a header, then its call chain if one was recorded. This file
 * decides what each line is, without relying on indentation where the headers allow it. */
#include "parsers/formats/perf/script.h"

#include "parsers/formats/perf/review.h"
#include "parsers/formats/perf/script_samples.h"
#include "parsers/shared/strays.h"

enum { CONVINCING_FRAMES = 3 };

/* How the sample that is being gathered began. */
typedef enum {
    START_NONE,
    START_FRAME,    /* with no header */
    START_DOUBTFUL, /* with a line that is a header only if frames come with it */
    START_CERTAIN,
    START_SIDE_BAND,
} Start;

typedef struct {
    Parse *parse;
    ScriptSamples samples;
    Strays strays;
    Start start;
    size_t start_line;
    bool has_certain_headers, has_stored, has_tabs, has_padding, may_hide_period;
    bool resembles_last; /* the doubtful header is like that of the last sample */
    StringId last_thread;
    double lost;
    size_t blanks;  /* just before this line */
    size_t spacing; /* the blank lines that pasting put between the lines of a sample */
} Reader;

static void finish_sample(Reader *reader) {
    bool has_frames = reader->samples.frames.count > 0;
    if (reader->start == START_NONE || reader->start == START_SIDE_BAND)
        return;
    if (reader->start == START_CERTAIN || has_frames || reader->resembles_last) {
        script_sample_store(&reader->samples);
        reader->has_stored = true;
        reader->last_thread = reader->samples.thread;
    } else {
        strays_add(&reader->strays, reader->parse);
        if (reader->strays.gap.lines == 1)
            reader->strays.gap.first_line = reader->start_line;
    }
}

static void start_sample(Reader *reader, const ScriptHeader *header, Start start) {
    /* An excerpt may begin in the middle of a call chain. */
    bool follows_fragment = !reader->has_stored && reader->samples.frames.count &&
                            reader->start < start && start <= START_CERTAIN;
    if (follows_fragment)
        builder_warn_incomplete(reader->parse->builder,
                                "The frames before line %zu have no sample's header and were "
                                "skipped. Open the whole output.",
                                reader->parse->lines.number);
    else
        finish_sample(reader);
    script_sample_start(&reader->samples, header);
    reader->start = start;
    reader->start_line = reader->parse->lines.number;
    reader->resembles_last = reader->has_stored && reader->samples.thread == reader->last_thread &&
                             (header->comm.length || header->has_pid || header->has_period);
    reader->has_certain_headers |= start == START_CERTAIN;
    reader->may_hide_period |= header->may_hide_period && start == START_CERTAIN;
    if (start == START_CERTAIN || header->frame.length)
        strays_settle(&reader->strays, reader->parse);
}

static bool read_frame(Reader *reader, Text line) {
    bool follows_gap = reader->samples.has_chain && reader->blanks > reader->spacing;
    if (reader->start == START_NONE || (follows_gap && reader->start == START_FRAME))
        start_sample(reader, &(ScriptHeader){0}, START_FRAME);
    else if (follows_gap)
        return false;
    else if (!reader->samples.has_chain)
        reader->spacing =
            reader->start == START_DOUBTFUL && !reader->has_stored ? 0 : reader->blanks;
    if (!script_sample_add_frame(&reader->samples, line))
        return false;
    strays_settle(&reader->strays, reader->parse);
    return true;
}

static void read_chain_line(Reader *reader, Text line) {
    reader->has_padding = true;
    /* With no header fields, only blank lines separate samples, and what came before was text. */
    if (reader->start == START_DOUBTFUL && !reader->has_stored && reader->blanks &&
        !reader->samples.frames.count)
        reader->start = START_NONE;
    if (!read_frame(reader, line)) {
        strays_add(&reader->strays, reader->parse);
        strays_settle(&reader->strays, reader->parse);
    }
}

static void read_comment(Reader *reader, Text line) {
    if (text_take_phrase(&line, "# cmdline :"))
        builder_fact(reader->parse->builder, "command", line);
}

static double count_lost(Text line) {
    int64_t count = 1;
    if (!text_contains(line, "PERF_RECORD_LOST"))
        return 0;
    text_to_digits(text_take_last_word(&line), &count);
    return (double)count;
}

static void read_unindented_line(Reader *reader, Text line) {
    ScriptHeader header = script_split_header(line);
    if (!header.is_certain && reader->start == START_CERTAIN && script_is_sample_detail(line))
        return;
    ScriptSource source;
    if (text_starts_with(text_trim_start(line), "# ") || text_is(text_trim_start(line), "#")) {
        read_comment(reader, line);
    } else if (header.is_side_band) {
        start_sample(reader, &(ScriptHeader){0}, START_SIDE_BAND);
        reader->lost += count_lost(line);
    } else if (header.is_certain) {
        start_sample(reader, &header, START_CERTAIN);
    } else if (reader->samples.frames.count && !header.frame.length &&
               script_split_source(line, &source)) {
        script_sample_add_source(&reader->samples, &source);
    } else if (script_is_chain_line(line)) {
        read_chain_line(reader, line);
    } else if (reader->has_certain_headers && !(header.event.length && header.has_pid)) {
        /* A sample with its frame in the header has no chain, so what follows is other text. */
        bool is_whole =
            reader->samples.frames.count && !reader->samples.has_chain && reader->blanks;
        if (reader->has_tabs || is_whole || !read_frame(reader, line))
            strays_add(&reader->strays, reader->parse);
    } else {
        start_sample(reader, &header, START_DOUBTFUL);
    }
}

static void read_line(Reader *reader, Text line) {
    if (text_first(line) != '\t') {
        read_unindented_line(reader, line);
    } else if (reader->start == START_CERTAIN && read_frame(reader, line)) {
        reader->has_tabs = true;
    } else if (script_is_chain_line(line) && !script_split_header(line).is_certain) {
        read_chain_line(reader, line);
    } else {
        read_unindented_line(reader, text_from(line, 1));
    }
}

static bool is_indented_with_tabs(Text line) {
    return text_first(line) == '\t' && script_split_header(line).is_certain;
}

/* A header with no frames after it, or the start of one like the last sample's. */
static bool starts_header(const Reader *reader, Text line) {
    Text thread = profile_text(builder_profile(reader->parse->builder), reader->samples.thread);
    ScriptHeader header = script_split_header(line);
    line = text_trim_start(line);
    return header.is_certain || (header.has_pid && text_contains(line, "  ")) ||
           (thread.length &&
            text_equal(text_before(line, thread.length), text_before(thread, line.length)));
}

/* For a last line without a line end. If frames normally end in a module, one without it was cut
 * off. */
static void doubt_last_line(Reader *reader, Text line, bool has_modules) {
    if (has_modules && (script_is_chain_line(line) || starts_header(reader, line)))
        parse_cut_off(reader->parse);
    else
        builder_note(reader->parse->builder,
                     "The last line has no line end, so it may be cut short.");
}

void script_read(Parse *parse, ScriptAddresses *addresses) {
    Reader reader = {.parse = parse};
    script_samples_init(&reader.samples, parse, addresses);
    bool has_extra_tab = false;
    bool has_modules = false;
    for (Text line; lines_next(&parse->lines, &line);) {
        if (!line.length) {
            /* All that is left of the next frame is its indentation. */
            if (parse->lines.unterminated && !reader.blanks && reader.has_tabs)
                parse_cut_off(parse);
            reader.blanks++;
            continue;
        }
        if (!reader.has_certain_headers)
            has_extra_tab = is_indented_with_tabs(line);
        if (has_extra_tab)
            text_take_prefix(&line, "\t");
        if (parse->lines.unterminated && text_last(line) != ')')
            doubt_last_line(&reader, line, has_modules);
        read_line(&reader, line);
        reader.blanks = 0;
        has_modules = has_modules || (text_last(line) == ')' && text_contains(line, " (/"));
    }
    /* Even an empty call chain ends in a blank line. */
    if (reader.has_tabs && reader.start == START_CERTAIN && !reader.samples.frames.count &&
        !reader.blanks)
        parse_cut_off(parse);
    finish_sample(&reader);
    perf_warn_of_losses(parse->builder, reader.lost);
    if (reader.may_hide_period && !reader.has_tabs && !reader.has_padding)
        builder_warn(
            parse->builder,
            "Without times or perf's own spacing, a period cannot be told "
            "from a pid, so each sample counts once. Open perf's output as it was written.");
    script_samples_free(&reader.samples);
}

static void parse_script(Parse *parse) {
    script_read(parse, NULL);
}

/* Whether the text is a frame, with something that a hex dump or a listing would not have. */
static bool is_telling_frame(Text text) {
    ScriptFrame frame;
    if (!script_split_frame(text, &frame))
        return false;
    return text_first(frame.module) == '/' || text_first(frame.module) == '[' ||
           text_contains(text, "[unknown]") || text_contains(text, "+0x");
}

/* Text before a frame may be a command and some ids, but not a table's figures. */
static bool has_padded_frame(Text line, const ScriptHeader *header) {
    if (script_is_chain_line(line))
        return script_is_padded_frame(line);
    return script_is_padded_frame(header->frame) &&
           (header->is_certain || (!header->event.length && !text_contains(header->comm, "  ")));
}

static Score probe_script(const Preview *preview) {
    size_t lines = 0;
    size_t frames = 0;
    size_t headers = 0;
    bool follows_header = false;
    for (Text rest = preview->lines; rest.length;) {
        Text line = text_take_until(&rest, '\n');
        if (!line.length || text_first(text_trim_start(line)) == '#')
            continue;
        ScriptHeader header = script_split_header(line);
        if ((header.is_certain && is_telling_frame(header.frame) && header.event.length) ||
            (follows_header && !header.is_certain && is_telling_frame(line)))
            return SCORE_CERTAIN;
        ScriptFrame frame;
        lines += !header.is_side_band;
        frames += has_padded_frame(line, &header) ||
                  (follows_header && !header.is_certain && script_split_frame(line, &frame));
        bool is_tracepoint = header.has_pid && text_contains(header.event, ":");
        headers += header.has_time && (header.has_period || is_tracepoint) &&
                   is_letter(text_first(header.event));
        follows_header = header.is_certain;
    }
    if (frames >= CONVINCING_FRAMES && frames * 4 > lines)
        return SCORE_LIKELY;
    return (frames + headers) * 2 > lines ? SCORE_POSSIBLE : SCORE_NONE;
}

static bool starts_sample(Text line) {
    return text_first(line) != '\t' && script_split_header(line).is_certain;
}

static Score score_line(Text line) {
    enum { PADDED_NAME_WIDTH = 16 };
    ScriptHeader header = script_split_header(line);
    if (header.has_time && !header.comm.length)
        return SCORE_POSSIBLE;
    if (header.has_time) {
        size_t width = (size_t)(header.comm.start - line.start) + header.comm.length;
        return width == PADDED_NAME_WIDTH && is_blank(text_first(line)) ? SCORE_CERTAIN
                                                                        : SCORE_LIKELY;
    }
    return is_telling_frame(line) ? SCORE_CERTAIN : SCORE_NONE;
}

static void review_script(Builder *builder) {
    perf_review_samples(builder, (PerfReading){0});
}

const Format PERF_SCRIPT_FORMAT = {
    .name = "perf-script",
    .description = "the samples that Linux perf script prints",
    .recording = "perf record -g ./app && perf script > out.txt",
    .advice = "Record with perf record -g to get callers and totals.",
    .lines_advice = "For lines, open perf.data itself, or the output of perf script -F +srcline.",
    .names_commands = true,
    .probe = probe_script,
    .parse = parse_script,
    .starts_record = starts_sample,
    .score_line = score_line,
    .review = review_script,
};
