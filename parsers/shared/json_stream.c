/* Finds the document in the input and feeds it to the walk, cleaned of what pasting added. */
#include "parsers/shared/json_stream.h"

#include "model/profile/limits.h"
#include "parsers/shared/json_walk.h"

enum { CHUNK_BYTES = 64 << 10 };

typedef struct {
    Walk walk;
    Error *error;
    LogPrefix prefix;
    Buffer scratch, unquoted;
    size_t offset;       /* in the input, of the end of the piece being fed */
    size_t fault_offset; /* of the document's syntax error, or else of the first error before it */
    const char *fault;   /* what is wrong there, if that is a common mistake */
    bool mid_line, finished;
    bool is_quoted, in_escape; /* the document is a string of a web page's script */
    bool past_document;        /* it was read whole, and the walk only looks for another */
    JsonSchema lookout;        /* the schema used for that search */
} Stream;

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

/* The text from the first bracket that could open a profile: `{"` or `[{`. */
static Text skip_to_document(Text text) {
    for (size_t i = 0; i < text.length; i++) {
        char bracket = text.start[i];
        if (bracket != '{' && bracket != '[')
            continue;
        char next = text_first(text_trim_start(text_from(text, i + 1)));
        if (!next || is_line_end(next) || next == (bracket == '{' ? '"' : '{'))
            return text_from(text, i);
    }
    return text_from(text, text.length);
}

/* yajl has used the byte that it could not read, or stopped just before it. */
static void record_fault(Stream *stream, Text piece, size_t used) {
    stream->fault_offset = stream->offset - MIN(text_from(piece, used).length, stream->offset);
    Text near = text_before(text_from(piece, used ? used - 1 : 0), strlen("-Inf"));
    Text before = text_from(text_before(piece, used + 1), used - MIN(used, strlen("\\u000")));
    stream->fault = "; copy or record the file again";
    if (text_contains(near, "NaN") || text_contains(near, "Inf"))
        stream->fault = ", which has NaN or Infinity for a number; copy or record the file again";
    else if (text_contains(before, "\\"))
        stream->fault = ", where a backslash is not escaped; double it, or export the file again";
}

static bool is_unrecognised(void *context, const JsonValue *value) {
    (void)value;
    const Walk *walk = context;
    return !walk->recognised;
}

/* Looks for a second document, using the same rules but without calling the parser's callbacks. */
static void look_for_another(Stream *stream) {
    Walk *walk = &stream->walk;
    stream->past_document = true;
    stream->lookout =
        (JsonSchema){walk->schema->rules, walk->schema->rule_count, is_unrecognised, NULL};
    walk_free(walk);
    walk_init(walk, &stream->lookout, walk);
}

/* Undoes the escapes of a backslash and a single quote. JSON shares the others. */
static Text unquote(Stream *stream, Text piece) {
    Buffer *out = &stream->unquoted;
    buffer_clear(out);
    while (piece.length) {
        char first = text_first(piece);
        if (stream->in_escape && first != '\\' && first != '\'')
            buffer_add_byte(out, '\\');
        size_t length = stream->in_escape ? 1 : text_find_byte(piece, '\\');
        buffer_add(out, text_before(piece, length));
        stream->in_escape = !stream->in_escape && length != TEXT_NOT_FOUND;
        piece = text_from(text_from(piece, length), stream->in_escape);
    }
    return buffer_text(out);
}

static Text find_document(Stream *stream, Text piece) {
    Text document = skip_to_document(piece);
    Text before = text_before(piece, piece.length - document.length);
    if (stream->is_quoted || !document.length || !text_ends_with(before, "JSON.parse('"))
        return document;
    stream->is_quoted = true;
    return unquote(stream, document);
}

static void feed(Stream *stream, Text piece) {
    Walk *walk = &stream->walk;
    if (stream->is_quoted)
        piece = unquote(stream, piece);
    while (!stream->finished) {
        if (!walk_is_inside(walk))
            piece = find_document(stream, piece);
        if (!piece.length)
            return;
        size_t used = 0;
        WalkStatus status = walk_feed(walk, piece, &used);
        if (status == WALK_MALFORMED && (walk->recognised || !stream->fault_offset))
            record_fault(stream, piece, used);
        piece = text_from(piece, used);
        if (status == WALK_DONE && walk->recognised) {
            look_for_another(stream);
            continue;
        }
        if (status == WALK_TOO_DEEP && !stream->past_document)
            error_set(stream->error,
                      "its JSON is nested more than %d deep; check that this is a "
                      "profile",
                      LIMIT_JSON_DEPTH);
        stream->finished = status == WALK_STOPPED || status == WALK_TOO_DEEP ||
                           (status != WALK_MORE && walk->recognised);
    }
}

static void feed_pasted(Stream *stream, Text chunk) {
    while (chunk.length) {
        size_t length = 0;
        while (length < chunk.length && !is_line_end(chunk.start[length]))
            length++;
        Text line = text_before(chunk, length);
        if (paste_needs_cleaning(line))
            line = paste_clean(line, &stream->scratch);
        if (stream->prefix.present && !stream->mid_line)
            line = paste_strip_prefix(line, &stream->prefix);
        stream->offset += length;
        feed(stream, line);
        stream->mid_line = length == chunk.length;
        if (!stream->mid_line) {
            stream->offset++;
            feed(stream, text_of("\n"));
        }
        chunk = text_from(chunk, length + 1);
    }
}

/* Ends after a line or a comma if it can, so as not to split a log's prefix or a colour code. */
static Text next_chunk(Input *input, size_t size) {
    Text chunk = text_before(input_peek(input, size), size);
    if (chunk.length < size) {
        /* A line end that was added after a cut would complete a number or break a string. */
        while (is_line_end(text_last(chunk)) || is_blank(text_last(chunk)))
            chunk.length--;
        return chunk;
    }
    Text tail = text_from(chunk, size / 2);
    size_t last = text_find_last_byte(tail, '\n');
    if (last == TEXT_NOT_FOUND)
        last = text_find_last_byte(tail, ',');
    return last == TEXT_NOT_FOUND ? chunk : text_before(chunk, size / 2 + last + 1);
}

static void feed_input(Stream *stream, Input *input) {
    /* yajl rescans an unfinished token with every chunk, so chunks grow along with the token. */
    size_t unfinished = 0;
    while (!stream->finished) {
        size_t size = MIN(unfinished, LIMIT_LINE_BYTES - unfinished);
        Text chunk = next_chunk(input, MAX(size, (size_t)CHUNK_BYTES));
        if (!chunk.length)
            return;
        size_t tokens = stream->walk.tokens;
        if (stream->prefix.present || paste_needs_cleaning(chunk)) {
            feed_pasted(stream, chunk);
        } else {
            stream->offset += chunk.length;
            feed(stream, chunk);
        }
        input_skip(input, chunk.length);
        bool stalled = walk_is_inside(&stream->walk) && tokens == stream->walk.tokens;
        unfinished = stalled ? unfinished + chunk.length : 0;
        if (unfinished <= LIMIT_LINE_BYTES - CHUNK_BYTES)
            continue;
        if (!stream->past_document)
            error_set(stream->error,
                      "a JSON value near byte %zu is longer than %d MiB; check that "
                      "this is a profile",
                      stream->offset - unfinished, LIMIT_LINE_BYTES >> 20);
        return;
    }
}

static bool read_stream(Stream *stream, Input *input, const JsonSchema *schema, void *context) {
    Walk *walk = &stream->walk;
    walk_init(walk, schema, context);
    feed_input(stream, input);
    /* An error near a document's start makes it look like surrounding text. So if no document was
     * recognised, that error is reported. */
    bool is_faulty = walk->status == WALK_MALFORMED || (!walk->recognised && stream->fault_offset);
    if (is_faulty && !stream->past_document)
        error_set(stream->error, "its JSON is malformed at byte %zu%s", stream->fault_offset,
                  stream->fault ? stream->fault : "");
    bool whole = stream->past_document || !walk_is_inside(walk);
    walk_free(walk);
    buffer_free(&stream->scratch);
    buffer_free(&stream->unquoted);
    return whole;
}

bool json_read(Parse *parse, const JsonSchema *schema, void *context) {
    Stream stream = {.error = parse->error, .prefix = parse->lines.prefix};
    bool whole = read_stream(&stream, parse->input, schema, context);
    if (stream.past_document && stream.walk.recognised)
        builder_warn_incomplete(parse->builder,
                                "Another JSON document follows. Only the first is shown; "
                                "split the file to see the other.");
    return whole;
}

bool json_preview(const Preview *preview, const JsonSchema *schema, void *context) {
    Error ignored = {0};
    Stream stream = {.error = &ignored};
    Input *input = input_from_memory(preview->lines, &ignored);
    bool whole = read_stream(&stream, input, schema, context);
    input_close(input);
    return whole;
}

/* Nearly all numbers are a few digits, with or without a point. NAN for the others. */
static double plain_number(Text text) {
    static const double POWERS[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
    if (!text.length || text.length > COUNT_OF(POWERS))
        return NAN;
    int64_t digits = 0;
    size_t decimals = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (is_digit(text.start[i]))
            digits = digits * 10 + (text.start[i] - '0');
        else if (text.start[i] == '.' && !decimals && i && i + 1 < text.length)
            decimals = text.length - i - 1;
        else
            return NAN;
    }
    return decimals ? (double)digits / POWERS[decimals] : (double)digits;
}

double json_number(const JsonValue *value) {
    double plain = plain_number(value->text);
    if (!isnan(plain))
        return plain;
    Text rest = value->text;
    int64_t whole = 0;
    if (text_take_integer(&rest, &whole) && !rest.length)
        return (double)whole;
    double number = 0;
    return text_to_decimal(value->text, &number) ? number : NAN;
}

int64_t json_integer(const JsonValue *value) {
    Text rest = value->text;
    int64_t whole = 0;
    if (text_take_integer(&rest, &whole) && !rest.length)
        return whole;
    double number = json_number(value);
    return fabs(number) < 0x1p53 && number == floor(number) ? (int64_t)number : ABSENT;
}

uint32_t json_line(const JsonValue *value, int offset) {
    int64_t line = json_integer(value);
    return line >= 0 && line < INT32_MAX ? (uint32_t)(line + offset) : 0;
}
