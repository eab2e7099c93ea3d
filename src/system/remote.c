#include "src/system/remote.h"

#include "model/base/memory.h"

#include <sys/uio.h>

static struct iovec far_bytes(uint64_t address, size_t size) {
    return (struct iovec){(void *)(uintptr_t)address, size}; // NOLINT(performance-no-int-to-ptr)
}

void remote_look(Remote *remote, pid_t pid) {
    remote->pid = pid;
    remote->has_failed = false;
    memset(remote->starts, 0, sizeof remote->starts);
}

/* From the address to the end of its page. */
static Text bytes_at(Remote *remote, uint64_t address) {
    uint64_t start = address - address % REMOTE_PAGE;
    size_t slot = (size_t)(address / REMOTE_PAGE % REMOTE_PAGES);
    if (start && remote->starts[slot] != start) {
        struct iovec near = {remote->pages[slot], REMOTE_PAGE};
        struct iovec far = far_bytes(start, REMOTE_PAGE);
        bool is_read = process_vm_readv(remote->pid, &near, 1, &far, 1, 0) == REMOTE_PAGE;
        remote->starts[slot] = is_read ? start : 0;
    }
    bool is_there = start && remote->starts[slot] == start;
    return text_from((Text){remote->pages[slot], is_there ? REMOTE_PAGE : 0},
                     (size_t)(address - start));
}

uint64_t remote_number(Remote *remote, uint64_t address, size_t size) {
    Text bytes = bytes_at(remote, address);
    uint64_t number = 0;
    if (bytes.length >= size)
        memcpy(&number, bytes.start, size);
    remote->has_failed |= bytes.length < size;
    return number;
}

bool remote_string(Remote *remote, uint64_t address, size_t longest, Buffer *out) {
    buffer_clear(out);
    for (Text bytes; out->length <= longest && (bytes = bytes_at(remote, address)).length;
         address += bytes.length) {
        size_t end = text_find_byte(bytes, '\0');
        buffer_add(out, text_before(bytes, end));
        if (end != TEXT_NOT_FOUND)
            return out->length <= longest;
    }
    return false;
}

bool remote_gather(pid_t pid, RemoteVariable *variables, size_t count) {
    struct iovec near[MOST_REMOTE_VARIABLES];
    struct iovec far[MOST_REMOTE_VARIABLES];
    size_t used = 0;
    size_t bytes = 0;
    for (RemoteVariable *variable = variables; variable < variables + count; variable++) {
        variable->value = 0;
        if (!variable->address)
            continue;
        near[used] = (struct iovec){&variable->value, variable->size};
        far[used++] = far_bytes(variable->address, variable->size);
        bytes += variable->size;
    }
    return !used || process_vm_readv(pid, near, used, far, used, 0) == (ssize_t)bytes;
}

bool remote_write(pid_t pid, uint64_t address, Text bytes) {
    struct iovec near = {(void *)bytes.start, bytes.length};
    struct iovec far = far_bytes(address, bytes.length);
    return process_vm_writev(pid, &near, 1, &far, 1, 0) == (ssize_t)bytes.length;
}
