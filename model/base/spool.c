#include "model/base/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { BLOCK_BYTES = 8 << 20 };

static void write_block(Spool *spool) {
    if (!spool->file && (spool->file = tmpfile()))
        fcntl(fileno(spool->file), F_SETFD, FD_CLOEXEC);
    if (!spool->file || !fwrite(spool->newest.bytes, spool->newest.length, 1, spool->file) ||
        fflush(spool->file) != 0)
        spool->failure = errno;
    ARRAY_PUSH(spool->block_sizes, spool->newest.length);
    buffer_clear(&spool->newest);
}

void spool_add(Spool *spool, Text record) {
    if (spool->newest.length + record.length >= BLOCK_BYTES)
        write_block(spool);
    if (!spool->failure)
        buffer_add(&spool->newest, record);
}

void spool_free(Spool *spool) {
    if (spool->file)
        fclose(spool->file);
    buffer_free(&spool->newest);
    ARRAY_FREE(spool->block_sizes);
}

bool spool_read(SpoolReader *reader, Text *block) {
    const Spool *spool = reader->spool;
    size_t index = reader->index++;
    reader->failure = spool->failure;
    if (reader->failure || index > spool->block_sizes.count)
        return false;
    if (index == spool->block_sizes.count) {
        *block = buffer_text(&spool->newest);
        return true;
    }
    size_t size = spool->block_sizes.items[index];
    reader->bytes = memory_resize(reader->bytes, size, 1);
    ssize_t count = pread(fileno(spool->file), reader->bytes, size, (off_t)reader->offset);
    reader->offset += size;
    if (count != (ssize_t)size)
        reader->failure = count < 0 ? errno : EIO;
    *block = (Text){reader->bytes, size};
    return !reader->failure;
}
