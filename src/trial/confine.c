#include "src/trial/confine.h"

#include <errno.h>

#ifdef __x86_64__

#include "model/base/memory.h"
#include "src/system/remote.h"

#include <fcntl.h>
#include <limits.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/user.h>

/* System calls from this number on are newer than any that a compiler needs, and C libraries fall
 * back to older ones. */
enum { FIRST_RECENT_CALL = 424 };
/* A function may keep data this far below the stack pointer. */
enum { RED_ZONE = 128 };

typedef ARRAY(struct sock_filter) Filter;

static void add(Filter *filter, uint16_t code, uint32_t value, uint8_t skip_unless) {
    ARRAY_PUSH(*filter, (struct sock_filter){code, 0, skip_unless, value});
}

static void load(Filter *filter, size_t offset) {
    add(filter, BPF_LD | BPF_W | BPF_ABS, (uint32_t)offset, 0);
}

static void answer_if(Filter *filter, uint16_t test, uint32_t value, uint32_t answer) {
    add(filter, BPF_JMP | test | BPF_K, value, 1);
    add(filter, BPF_RET | BPF_K, answer, 0);
}

/* The call is refused unless its first argument passes the test. */
static void allow_only_if(Filter *filter, uint32_t call, uint16_t test, uint32_t value) {
    add(filter, BPF_JMP | BPF_JEQ | BPF_K, call, 4);
    load(filter, offsetof(struct seccomp_data, args));
    answer_if(filter, test, value, SECCOMP_RET_ALLOW);
    add(filter, BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM, 0);
}

bool confine_self(const char *program, unsigned tag) {
    static const uint32_t FEIGNED[] = {
        SYS_unlink,   SYS_unlinkat,  SYS_rename,   SYS_renameat,  SYS_renameat2,
        SYS_mkdir,    SYS_mkdirat,   SYS_rmdir,    SYS_link,      SYS_linkat,
        SYS_symlink,  SYS_symlinkat, SYS_truncate, SYS_ftruncate, SYS_chmod,
        SYS_fchmod,   SYS_fchmodat,  SYS_chown,    SYS_fchown,    SYS_lchown,
        SYS_fchownat, SYS_utime,     SYS_utimes,   SYS_futimesat, SYS_utimensat};
    static const uint32_t REFUSED[] = {SYS_fork,      SYS_vfork,    SYS_execveat, SYS_creat,
                                       SYS_mknod,     SYS_mknodat,  SYS_socket,   SYS_setxattr,
                                       SYS_lsetxattr, SYS_fsetxattr};
    Filter filter = {0};
    load(&filter, offsetof(struct seccomp_data, arch));
    ARRAY_PUSH(filter, (struct sock_filter){BPF_JMP | BPF_JEQ | BPF_K, 1, 0, AUDIT_ARCH_X86_64});
    add(&filter, BPF_RET | BPF_K, SECCOMP_RET_KILL, 0);
    load(&filter, offsetof(struct seccomp_data, nr));
    answer_if(&filter, BPF_JGE, FIRST_RECENT_CALL, SECCOMP_RET_ERRNO | ENOSYS);
    answer_if(&filter, BPF_JEQ, SYS_open, SECCOMP_RET_TRACE | tag);
    answer_if(&filter, BPF_JEQ, SYS_openat, SECCOMP_RET_TRACE | tag);
    for (size_t i = 0; i < COUNT_OF(FEIGNED); i++)
        answer_if(&filter, BPF_JEQ, FEIGNED[i], SECCOMP_RET_ERRNO);
    for (size_t i = 0; i < COUNT_OF(REFUSED); i++)
        answer_if(&filter, BPF_JEQ, REFUSED[i], SECCOMP_RET_ERRNO | EPERM);
    allow_only_if(&filter, SYS_clone, BPF_JSET, CLONE_THREAD);
    /* Allow only the coming exec, which is recognised by the address of its path argument. */
    allow_only_if(&filter, SYS_execve, BPF_JEQ, (uint32_t)(uintptr_t)program);
    add(&filter, BPF_RET | BPF_K, SECCOMP_RET_ALLOW, 0);
    struct sock_fprog whole = {(unsigned short)filter.count, filter.items};
    bool is_confined = prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
                       prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &whole) == 0;
    ARRAY_FREE(filter);
    return is_confined;
}

static bool is_original(pid_t thread, uint64_t address, const Substitute *substitute) {
    Remote *remote = memory_resize(NULL, 1, sizeof *remote);
    Buffer path = {0};
    struct stat status;
    remote_look(remote, thread);
    bool is_same = remote_string(remote, address, PATH_MAX, &path) &&
                   stat(buffer_string(&path), &status) == 0 &&
                   status.st_ino == substitute->original.st_ino &&
                   status.st_dev == substitute->original.st_dev;
    buffer_free(&path);
    free(remote);
    return is_same;
}

bool confine_open(pid_t thread, const Substitute *substitute) {
    struct user_regs_struct registers;
    if (ptrace(PTRACE_GETREGS, thread, NULL, &registers) != 0)
        return false;
    bool has_directory = registers.orig_rax == SYS_openat;
    typedef __typeof__(registers.rsi) Register; /* glibc and musl differ */
    Register *path = has_directory ? &registers.rsi : &registers.rdi;
    Register *flags = has_directory ? &registers.rdx : &registers.rsi;
    bool writes = *flags & (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC);
    char instead[32] = "/dev/null";
    if (writes)
        *flags &= O_ACCMODE | O_CLOEXEC;
    else if (substitute && is_original(thread, *path, substitute))
        snprintf(instead, sizeof instead, "/proc/self/fd/%d", substitute->copy);
    else
        return false;
    *path = registers.rsp - RED_ZONE - sizeof instead;
    /* If the call cannot be redirected, kill the compiler rather than let it proceed. */
    if (!remote_write(thread, *path, (Text){instead, sizeof instead}) ||
        ptrace(PTRACE_SETREGS, thread, NULL, &registers) != 0)
        kill(thread, SIGKILL);
    return !writes;
}

#else

bool confine_self(const char *program, unsigned tag) {
    (void)program, (void)tag;
    errno = ENOSYS;
    return false;
}

bool confine_open(pid_t thread, const Substitute *substitute) {
    (void)thread, (void)substitute;
    return false;
}

#endif
