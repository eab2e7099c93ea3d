#include "parsers/load/detect.h"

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

static Score best_format(const Preview *preview, const Format **best) {
    Score best_score = SCORE_NONE;
    const Format *format = NULL;
    for (size_t i = 0; best_score < SCORE_CERTAIN && (format = format_at(i)); i++) {
        Score score = format->probe(preview);
        if (score > best_score) {
            best_score = score;
            *best = format;
        }
    }
    return best_score;
}

static Score examine(Text bytes, Detection *detection) {
    Buffer lines = {0};
    clean_lines(bytes, (LogPrefix){0}, &lines);
    detection->prefix = paste_find_prefix(buffer_text(&lines));
    if (detection->prefix.present)
        clean_lines(bytes, detection->prefix, &lines);
    /* Dropping NULs would make UTF-16 pass for text, and garble every name outside ASCII. */
    if (text_find_byte(text_before(bytes, 64), '\0') != TEXT_NOT_FOUND)
        buffer_clear(&lines);
    Score score = best_format(&(Preview){bytes, buffer_text(&lines)}, &detection->format);
    if (score == SCORE_NONE && !detection->prefix.present && lines.length) {
        /* Perhaps a short quoted report stands in a long page. */
        detection->prefix.present = true;
        clean_lines(bytes, detection->prefix, &lines);
        score = best_format(&(Preview){bytes, buffer_text(&lines)}, &detection->format);
        detection->prefix.present = score != SCORE_NONE;
    }
    buffer_free(&lines);
    return score;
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
        error_set(error, "it is binary or UTF-16, and in no known format; convert text with "
                         "'iconv -f UTF-16 -t UTF-8', unpack what is not plain gzip or zstd, or "
                         "see --list-formats");
    else if (text_contains(text_before(bytes, 1024), "<svg"))
        error_set(error, "it is an SVG picture; open the data that it was drawn from");
    else
        error_set(error, "no known profile format; see --list-formats, or name one with --format");
}

Detection detect_format(Input *input, const Format *forced, Error *error) {
    Detection detection = {0};
    Text bytes = {0};
    for (size_t size = FIRST_PREVIEW; size <= LAST_PREVIEW; size *= PREVIEW_GROWTH) {
        bytes = text_before(input_peek(input, size), size);
        Score score = examine(bytes, &detection);
        if (forced || score >= SCORE_LIKELY || bytes.length < size)
            break;
    }
    if (forced && bytes.length)
        detection.format = forced;
    if (!detection.format)
        explain(bytes, error);
    return detection;
}
