#include "parsers/shared/input.h"

#include "model/base/memory.h"
#include "parsers/shared/decompressor.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_BYTES = 256 << 10, MAGIC_BYTES = 4, CANCEL_CHECK_MILLISECONDS = 50 };

typedef struct {
    char *bytes;
    size_t start, end, capacity;
} Window;

struct Input {
    int descriptor; /* read after `memory`; -1 for none */
    Text memory, all_memory;
    off_t origin; /* where the descriptor stood at first */
    bool may_block;
    uint64_t allowance; /* how much more of the descriptor belongs to this input */
    Progress *progress;
    Error *error;

    Window plain, packed;
    bool sniffed, ended;
    Decompressor *decompressor;
};

static Text unread(const Window *window) {
    return window->bytes ? (Text){window->bytes + window->start, window->end - window->start}
                         : text_of("");
}

/* Keeps the free space at an aligned address. On AMD's Zen 3, the kernel copies five times as
 * slowly when the destination's page offset is a few bytes past the source's. */
static void make_room(Window *window) {
    enum { ALIGNMENT = 64 };
    if (window->capacity - window->end >= READ_BYTES)
        return;
    size_t kept = window->end - window->start;
    size_t needed = ALIGNMENT + kept + READ_BYTES;
    if (window->capacity < needed)
        window->bytes = array_grow(window->bytes, &window->capacity, needed, 1);
    size_t start = -((uintptr_t)window->bytes + kept) % ALIGNMENT;
    if (start != window->start)
        memmove(window->bytes + start, window->bytes + window->start, kept);
    window->start = start;
    window->end = start + kept;
}

Input *input_from_descriptor(int descriptor, Progress *progress, Error *error) {
    Input *input = NEW(Input, 1);
    *input = (Input){
        .descriptor = descriptor, .allowance = UINT64_MAX, .progress = progress, .error = error};
    struct stat status;
    input->may_block = fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode);
    input->origin = input->may_block ? 0 : lseek(descriptor, 0, SEEK_CUR);
    return input;
}

Input *input_open(const char *path, Progress *progress, Error *error) {
    /* O_NONBLOCK, so that waiting for a FIFO's writer can be cancelled. */
    int descriptor = strcmp(path, "-") == 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                            : open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor >= 0)
        return input_from_descriptor(descriptor, progress, error);
    error_set(error, "%s; check the %s", strerror(errno), errno == EACCES ? "permissions" : "path");
    return NULL;
}

Input *input_from_memory(Text bytes, Error *error) {
    Input *input = NEW(Input, 1);
    *input = (Input){.descriptor = -1, .memory = bytes, .all_memory = bytes, .error = error};
    return input;
}

void input_confine(Input *input, Text preamble, uint64_t start, uint64_t end) {
    input->memory = preamble;
    input->allowance = lseek(input->descriptor, (off_t)start, SEEK_SET) < 0 ? 0 : end - start;
}

void input_close(Input *input) {
    if (!input)
        return;
    if (input->descriptor >= 0)
        close(input->descriptor);
    decompressor_free(input->decompressor);
    free(input->plain.bytes);
    free(input->packed.bytes);
    free(input);
}

static size_t read_descriptor(Input *input, char *into) {
    while (!progress_cancelled(input->progress)) {
        struct pollfd waiting = {input->descriptor, POLLIN, 0};
        if (input->may_block && poll(&waiting, 1, CANCEL_CHECK_MILLISECONDS) <= 0)
            continue;
        ssize_t count = read(input->descriptor, into, (size_t)MIN(input->allowance, READ_BYTES));
        if (count >= 0) {
            input->allowance -= (size_t)count;
            return (size_t)count;
        }
        if (errno != EINTR && errno != EAGAIN) {
            error_set(input->error, "%s; name a readable file", strerror(errno));
            break;
        }
    }
    return 0;
}

/* Appends the source's next bytes to the window. False at its end. */
static bool read_source(Input *input, Window *window) {
    make_room(window);
    size_t count = MIN(input->memory.length, READ_BYTES);
    if (!count && input->descriptor >= 0) {
        count = read_descriptor(input, window->bytes + window->end);
    } else if (count) {
        memcpy(window->bytes + window->end, input->memory.start, count);
        input->memory = text_from(input->memory, count);
    }
    window->end += count;
    if (!progress_step(input->progress, count))
        return error_set(input->error, "cancelled");
    return count > 0;
}

static bool expand(Input *input) {
    make_room(&input->plain);
    for (;;) {
        Text packed = unread(&input->packed);
        size_t before = packed.length;
        size_t count =
            decompressor_run(input->decompressor, &packed, input->plain.bytes + input->plain.end,
                             READ_BYTES, input->error);
        input->packed.start += before - packed.length;
        input->plain.end += count;
        if (!progress_step(input->progress, 0))
            return error_set(input->error, "cancelled");
        if (count)
            return !error_is_set(input->error);
        bool starved = packed.length == before;
        if (error_is_set(input->error) || (starved && !read_source(input, &input->packed)))
            return false;
    }
}

static void sniff(Input *input) {
    input->sniffed = true;
    while (unread(&input->plain).length < MAGIC_BYTES && !input->ended)
        input->ended = !read_source(input, &input->plain);
    input->decompressor = decompressor_for(unread(&input->plain));
    if (input->decompressor) {
        input->packed = input->plain;
        input->plain = (Window){0};
    }
}

Text input_peek(Input *input, size_t wanted) {
    if (!input->sniffed)
        sniff(input);
    while (unread(&input->plain).length < wanted && !input->ended && !error_is_set(input->error))
        input->ended = !(input->decompressor ? expand(input) : read_source(input, &input->plain));
    return error_is_set(input->error) ? text_of("") : unread(&input->plain);
}

void input_skip(Input *input, size_t count) {
    input->plain.start += MIN(count, unread(&input->plain).length);
}

bool input_is_seekable(Input *input) {
    if (!input->sniffed)
        sniff(input);
    return !input->may_block && !input->decompressor && input->origin >= 0;
}

static uint64_t whole_size(const Input *input) {
    struct stat status;
    if (input->descriptor < 0)
        return input->all_memory.length;
    bool known = fstat(input->descriptor, &status) == 0 && status.st_size > input->origin;
    return known ? (uint64_t)(status.st_size - input->origin) : 0;
}

bool input_read_at(Input *input, uint64_t offset, uint64_t size, Buffer *out) {
    buffer_clear(out);
    uint64_t whole = whole_size(input);
    if (!input_is_seekable(input) || offset > whole || size > whole - offset)
        return false;
    if (input->descriptor < 0)
        buffer_add(out, text_before(text_from(input->all_memory, offset), size));
    while (out->length < size) {
        char bytes[4096];
        ssize_t count = pread(input->descriptor, bytes, MIN(sizeof bytes, size - out->length),
                              input->origin + (off_t)(offset + out->length));
        if (count <= 0)
            return false;
        buffer_add(out, (Text){bytes, (size_t)count});
    }
    return true;
}

bool input_was_cut_off(const Input *input) {
    return input->ended && input->decompressor && !decompressor_is_complete(input->decompressor);
}
