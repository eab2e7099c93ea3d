#include "src/system/arguments.h"

#ifdef __x86_64__

#include "model/base/memory.h"
#include "src/system/remote.h"

#include <sys/ptrace.h>
#include <sys/user.h>

enum { CODE_SEGMENT_64 = 0x33, STACK_ALIGNMENT = 16, MOST_ENTRIES = 1 << 13 };

typedef ARRAY(uint64_t) Vector;

/* Reads a new program's initial stack: argc, and then argv, the environment and the auxiliary
 * vector, each ending in 0. */
static bool read_vector(pid_t pid, uint64_t address, Vector *vector) {
    Remote *remote = NEW(Remote, 1);
    remote_look(remote, pid);
    int lists_ended = 0;
    while (lists_ended < 3 && vector->count < MOST_ENTRIES && !remote->has_failed) {
        uint64_t entry = remote_pointer(remote, address + vector->count * sizeof entry);
        ARRAY_PUSH(*vector, entry);
        if (lists_ended == 2)
            ARRAY_PUSH(*vector, remote_pointer(remote, address + vector->count * sizeof entry));
        lists_ended += !entry;
    }
    bool is_whole = lists_ended == 3 && !remote->has_failed;
    free(remote);
    return is_whole;
}

/* The new words and a new vector go below the old one, which stays as it was. */
bool arguments_insert(pid_t pid, size_t position, Text words) {
    struct user_regs_struct registers;
    Vector old = {0};
    Vector longer = {0};
    bool is_done = ptrace(PTRACE_GETREGS, pid, NULL, &registers) == 0 &&
                   registers.cs == CODE_SEGMENT_64 && read_vector(pid, registers.rsp, &old) &&
                   old.count && position <= old.items[0];
    if (is_done) {
        uint64_t strings = registers.rsp - words.length;
        for (size_t i = 0; i < old.count; i++) {
            ARRAY_PUSH(longer, old.items[i]);
            for (Text rest = words; i == position && rest.length; longer.items[0]++)
                ARRAY_PUSH(longer,
                           strings + (uint64_t)(text_take_until(&rest, '\0').start - words.start));
        }
        Text bytes = {(const char *)longer.items, longer.count * sizeof *longer.items};
        registers.rsp = (strings - bytes.length) / STACK_ALIGNMENT * STACK_ALIGNMENT;
        is_done = remote_write(pid, strings, words) && remote_write(pid, registers.rsp, bytes) &&
                  ptrace(PTRACE_SETREGS, pid, NULL, &registers) == 0;
    }
    ARRAY_FREE(old);
    ARRAY_FREE(longer);
    return is_done;
}

#else

bool arguments_insert(pid_t pid, size_t position, Text words) {
    (void)pid, (void)position, (void)words;
    return false;
}

#endif
