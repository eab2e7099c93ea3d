#include "parsers/formats/recording/writer.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>
#include <zstd.h>

enum { BATCH_BYTES = 64 << 10 };

struct RecordingWriter {
    int descriptor;
    int failure;
    ZSTD_CCtx *zstd; /* NULL in a draft */
    Buffer lines;    /* not compressed yet; the last one lacks its line end */
};

RecordingWriter *writer_create(int descriptor) {
    RecordingWriter *writer = NEW(RecordingWriter, 1);
    *writer = (RecordingWriter){.descriptor = descriptor, .zstd = ZSTD_createCCtx()};
    if (!writer->zstd)
        memory_exhausted();
    ZSTD_CCtx_setParameter(writer->zstd, ZSTD_c_checksumFlag, 1);
    return writer;
}

static void write_out(RecordingWriter *writer, Text bytes) {
    while (bytes.length && !writer->failure) {
        ssize_t count = write(writer->descriptor, bytes.start, bytes.length);
        if (count >= 0)
            bytes = text_from(bytes, (size_t)count);
        else if (errno != EINTR)
            writer->failure = errno;
    }
}

static int compress_lines(RecordingWriter *writer, ZSTD_EndDirective directive) {
    if (writer->lines.length)
        buffer_add_byte(&writer->lines, '\n');
    ZSTD_inBuffer in = {writer->lines.bytes, writer->lines.length, 0};
    size_t unwritten = 0;
    do {
        char bytes[BATCH_BYTES];
        ZSTD_outBuffer out = {bytes, sizeof bytes, 0};
        unwritten = ZSTD_compressStream2(writer->zstd, &out, &in, directive);
        if (ZSTD_isError(unwritten))
            memory_exhausted();
        write_out(writer, (Text){bytes, out.pos});
    } while (in.pos < in.size || (unwritten && directive != ZSTD_e_continue));
    buffer_clear(&writer->lines);
    return writer->failure;
}

int writer_flush(RecordingWriter *writer) {
    return compress_lines(writer, ZSTD_e_flush);
}

int writer_finish(RecordingWriter *writer) {
    int failure = compress_lines(writer, ZSTD_e_end);
    ZSTD_freeCCtx(writer->zstd);
    buffer_free(&writer->lines);
    free(writer);
    return failure;
}

RecordingWriter *writer_create_draft(void) {
    return NEW(RecordingWriter, 1);
}

void writer_free_draft(RecordingWriter *draft) {
    buffer_free(&draft->lines);
    free(draft);
}

void writer_take_lines(RecordingWriter *writer, RecordingWriter *draft) {
    if (draft->lines.length)
        writer_line(writer, draft->lines.bytes);
    buffer_clear(&draft->lines);
}

void writer_sign(RecordingWriter *writer) {
    writer_line(writer, RECORDING_SIGNATURE);
    WRITE_NUMBERS(writer, RECORDING_VERSION);
}

void writer_line(RecordingWriter *writer, const char *keyword) {
    if (writer->zstd && writer->lines.length >= BATCH_BYTES)
        compress_lines(writer, ZSTD_e_continue);
    if (writer->lines.length)
        buffer_add_byte(&writer->lines, '\n');
    buffer_add_string(&writer->lines, keyword);
}

static bool is_plain(char byte) {
    return byte > ' ' && byte <= '~' && byte != '%';
}

void writer_text(RecordingWriter *writer, Text text) {
    buffer_add_string(&writer->lines, text.length ? " " : " %");
    while (text.length) {
        size_t plain = 0;
        while (plain < text.length && is_plain(text.start[plain]))
            plain++;
        buffer_add(&writer->lines, text_before(text, plain));
        if (plain < text.length)
            buffer_printf(&writer->lines, "%%%02x", (unsigned char)text.start[plain]);
        text = text_from(text, plain + 1);
    }
}

void writer_words(RecordingWriter *writer, Text words) {
    while (words.length)
        writer_text(writer, text_take_until(&words, '\0'));
}

void writer_numbers(RecordingWriter *writer, const int64_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        buffer_add_byte(&writer->lines, ' ');
        if (numbers[i] == ABSENT)
            buffer_add_byte(&writer->lines, '-');
        else if (numbers[i] < 0 || numbers[i] > UINT32_MAX)
            buffer_printf(&writer->lines, "%" PRId64, numbers[i]);
        else
            buffer_add_number(&writer->lines, (uint32_t)numbers[i]);
    }
}
