#include "parsers/shared/decompressor.h"

#include "model/base/memory.h"
#include "model/profile/limits.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum { GZIP_ONLY_WINDOW = MAX_WBITS + 16 };

struct Decompressor {
    ZSTD_DStream *zstd; /* NULL for gzip */
    z_stream gzip;
    bool complete;
    uint64_t taken, written;
};

Decompressor *decompressor_for(Text start) {
    bool gzip = text_starts_with(start, "\x1f\x8b");
    /* pzstd starts with a skippable frame. */
    bool zstd = text_starts_with(start, "\x28\xb5\x2f\xfd") || text_starts_with(start, "P*M\x18");
    if (!gzip && !zstd)
        return NULL;
    Decompressor *decompressor = NEW(Decompressor, 1);
    if (zstd)
        decompressor->zstd = ZSTD_createDStream();
    if (zstd ? !decompressor->zstd : inflateInit2(&decompressor->gzip, GZIP_ONLY_WINDOW) != Z_OK)
        memory_exhausted();
    return decompressor;
}

void decompressor_free(Decompressor *decompressor) {
    if (!decompressor)
        return;
    if (decompressor->zstd)
        ZSTD_freeDStream(decompressor->zstd);
    else
        inflateEnd(&decompressor->gzip);
    free(decompressor);
}

static size_t run_zstd(Decompressor *decompressor, Text *packed, ZSTD_outBuffer out, Error *error) {
    ZSTD_inBuffer in = {packed->start, packed->length, 0};
    size_t status = ZSTD_decompressStream(decompressor->zstd, &out, &in);
    if (ZSTD_getErrorCode(status) == ZSTD_error_frameParameter_windowTooLarge)
        error_set(error, "its zstd window is over 128 MiB; pipe it through 'zstd -dc --long=31'");
    else if (ZSTD_getErrorCode(status) == ZSTD_error_memory_allocation)
        memory_exhausted();
    else if (ZSTD_isError(status))
        error_set(error, "its zstd data is damaged (%s); copy the file again",
                  ZSTD_getErrorName(status));
    if (in.pos || out.pos)
        decompressor->complete = status == 0;
    *packed = text_from(*packed, in.pos);
    return out.pos;
}

static bool is_padding(char c) {
    return c == '\0' || c == '\n' || c == '\r';
}

static size_t run_gzip(Decompressor *decompressor, Text *packed, char *out, size_t room,
                       Error *error) {
    z_stream *stream = &decompressor->gzip;
    if (decompressor->complete) {
        /* Anything but padding must be another gzip member: skipping a damaged one would lose
         * rows. */
        while (packed->length && is_padding(packed->start[0]))
            *packed = text_from(*packed, 1);
        if (!packed->length)
            return 0;
        inflateReset(stream);
    }
    stream->next_in = (const Bytef *)packed->start;
    stream->avail_in = (uInt)packed->length;
    stream->next_out = (Bytef *)out;
    stream->avail_out = (uInt)room;
    int status = inflate(stream, Z_NO_FLUSH);
    if (status == Z_MEM_ERROR)
        memory_exhausted();
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
        error_set(error, "its gzip data is damaged (%s); copy the file again",
                  stream->msg ? stream->msg : zError(status));
    decompressor->complete = status == Z_STREAM_END;
    *packed = text_from(*packed, packed->length - stream->avail_in);
    return room - stream->avail_out;
}

static void refuse_bomb(const Decompressor *decompressor, Error *error) {
    unsigned ratio = decompressor->zstd ? LIMIT_ZSTD_RATIO : LIMIT_GZIP_RATIO;
    if (decompressor->written > LIMIT_EXPANSION_BYTES &&
        decompressor->written / ratio > decompressor->taken)
        error_set(error,
                  "it expands more than %u times; if it is a real profile, decompress it first or "
                  "record it uncompressed",
                  ratio);
}

size_t decompressor_run(Decompressor *decompressor, Text *packed, char *out, size_t room,
                        Error *error) {
    size_t offered = packed->length;
    size_t count = decompressor->zstd
                       ? run_zstd(decompressor, packed, (ZSTD_outBuffer){out, room, 0}, error)
                       : run_gzip(decompressor, packed, out, room, error);
    decompressor->taken += offered - packed->length;
    decompressor->written += count;
    refuse_bomb(decompressor, error);
    return count;
}

bool decompressor_is_complete(const Decompressor *decompressor) {
    return decompressor->complete;
}
