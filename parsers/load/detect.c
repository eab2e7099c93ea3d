#include "parsers/load/detect.h"

#include "parsers/formats/signatures.h"

/* A report may follow pages of other output, so the preview grows until something fits. */
enum { FIRST_PREVIEW = 32 << 10, LAST_PREVIEW = 8 << 20, PREVIEW_GROWTH = 16 };
/* Every probe looks at every line, so millions of tiny ones would take seconds. */
enum { MOST_PREVIEW_LINES = 500000 };

static void clean_lines(Text bytes, LogPrefix prefix, Buffer *out) {
    Error ignored = {0};
    Input *input = input_from_memory(bytes, &ignored);
    Lines lines;
    lines_init(&lines, input, prefix, &ignored);
    buffer_clear(out);
    for (Text line; lines.number < MOST_PREVIEW_LINES && lines_next(&lines, &line);) {
        buffer_add(out, line);
        buffer_add_byte(out, '\n');
    }
    lines_free(&lines);
    input_close(input);
}

/* The start of an input, as it is being examined. */
typedef struct {
    Text bytes;
    bool is_binary;
    Buffer plain; /* its lines, with whatever stands before them */
    Buffer lines; /* the same, less the prefix that was tried last */
} Start;

static Score best_format(const Preview *preview, const Format **best) {
    Score best_score = SCORE_NONE;
    const Format *format = NULL;
    *best = NULL;
    for (size_t i = 0; best_score < SCORE_CERTAIN && (format = format_at(i)); i++) {
        Score score = format->probe(preview);
        if (score > best_score) {
            best_score = score;
            *best = format;
        }
    }
    return best_score;
}

static Score try_prefix(Start *start, LogPrefix prefix, Detection *detection) {
    *detection = (Detection){.prefix = prefix};
    buffer_clear(&start->lines);
    if (prefix.present)
        clean_lines(start->bytes, prefix, &start->lines);
    else
        buffer_add(&start->lines, buffer_text(&start->plain));
    return best_format(&(Preview){start->bytes, buffer_text(&start->lines)}, &detection->format);
}

/* A table's first column can look like line numbers. But its heading has no number, so the numbered
 * lines alone then score lower than the whole text. */
static bool has_line_numbers(Start *start) {
    Text plain = buffer_text(&start->plain);
    Text numbered = paste_find_numbered_lines(plain);
    if (!numbered.length)
        return false;
    const Format *format = NULL;
    clean_lines(numbered, paste_find_prefix(numbered, true, true), &start->lines);
    Score score = best_format(&(Preview){numbered, buffer_text(&start->lines)}, &format);
    return score && score >= best_format(&(Preview){start->bytes, plain}, &format);
}

/* A tag is a log's if every line of the profile has it, and the lines score no lower without it. */
static bool is_tag_of_a_log(Text lines, const Format *format, Detection *detection) {
    const LogPrefix *prefix = &detection->prefix;
    size_t with_tag = 0;
    size_t without_tag = 0;
    bool is_indented = false;
    while (lines.length) {
        Text line = text_take_until(&lines, '\n');
        Text tagged = paste_strip_prefix(line, &(LogPrefix){.numbered = prefix->numbered});
        Text bare = paste_strip_prefix(line, prefix);
        Score score = format->score_line(tagged);
        if (bare.length == tagged.length && score >= SCORE_LIKELY)
            return false;
        with_tag += score;
        without_tag += format->score_line(bare);
        is_indented |= bare.length < tagged.length && is_blank(text_first(tagged));
    }
    detection->tag_may_be_name = with_tag == without_tag && !is_indented && *prefix->tag == '[';
    return without_tag >= with_tag;
}

static Score examine(Start *start, const Format *forced, Detection *detection) {
    /* Dropping NULs would make UTF-16 pass for text, and garble every name outside ASCII. */
    if (start->is_binary)
        return try_prefix(start, (LogPrefix){0}, detection);
    clean_lines(start->bytes, (LogPrefix){0}, &start->plain);
    Text plain = buffer_text(&start->plain);
    LogPrefix prefix = paste_find_prefix(plain, has_line_numbers(start), true);
    Score score = try_prefix(start, prefix, detection);
    if (score == SCORE_NONE && !prefix.present) {
        /* Perhaps a short quoted report stands in a long page. */
        prefix.present = true;
        score = try_prefix(start, prefix, detection);
        detection->prefix.present = score != SCORE_NONE;
    }
    const Format *format = forced ? forced : detection->format;
    if (!detection->prefix.present || !*prefix.tag ||
        (format && (!format->score_line || is_tag_of_a_log(plain, format, detection))))
        return score;
    Detection untagged;
    Score other = try_prefix(start, paste_find_prefix(plain, prefix.numbered, false), &untagged);
    if (!format && !other)
        return try_prefix(start, prefix, detection);
    *detection = untagged;
    return other;
}

static bool is_only_white_space(Text bytes) {
    for (size_t i = 0; i < bytes.length; i++)
        if (!is_blank(bytes.start[i]) && bytes.start[i] != '\n' && bytes.start[i] != '\r')
            return false;
    return true;
}

static void explain(Text bytes, Error *error) {
    if (is_only_white_space(bytes))
        error_set(error, "%s; check that the profiler finished and wrote here",
                  bytes.length < LAST_PREVIEW ? "it is empty" : "its first 8 MiB are blank");
    else if (text_find_byte(bytes, '\0') != TEXT_NOT_FOUND)
        error_set(error, "it is binary or UTF-16, and in no known format; see --list-formats, or "
                         "convert text with 'iconv -f UTF-16 -t UTF-8'");
    else
        error_set(error, "no known profile format; see --list-formats, or name one with --format");
}

Detection detect_format(Input *input, const Format *forced, Error *error) {
    Detection detection = {0};
    Start start = {0};
    Score score = SCORE_NONE;
    for (size_t size = FIRST_PREVIEW; size <= LAST_PREVIEW; size *= PREVIEW_GROWTH) {
        start.bytes = text_before(input_peek(input, size), size);
        start.is_binary = text_find_byte(text_before(start.bytes, 64), '\0') != TEXT_NOT_FOUND;
        score = examine(&start, forced, &detection);
        if (forced || score >= SCORE_LIKELY || start.bytes.length < size)
            break;
    }
    detection.was_named = forced && start.bytes.length;
    if (detection.was_named)
        detection.format = forced;
    else if (signature_refuses(&(Preview){start.bytes, buffer_text(&start.lines)}, score, error))
        detection.format = NULL;
    else if (!detection.format && !start.bytes.length && input_was_cut_off(input))
        error_set(error, "it is cut off before any of its content; copy or record it again");
    else if (!detection.format)
        explain(start.bytes, error);
    buffer_free(&start.plain);
    buffer_free(&start.lines);
    return detection;
}
