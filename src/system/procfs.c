#include "src/system/procfs.h"

#include "parsers/native/files.h"

#include <elf.h>
#include <limits.h>
#include <sys/fsuid.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

ProcPath proc_path(pid_t id, const char *entry) {
    ProcPath path;
    snprintf(path.text, sizeof path.text, "/proc/%d/%s", id, entry);
    return path;
}

void proc_read(pid_t id, const char *entry, Buffer *out) {
    regular_file_read(proc_path(id, entry).text, out);
}

void proc_read_link(pid_t id, const char *entry, Buffer *out) {
    char target[PATH_MAX];
    ssize_t length = readlink(proc_path(id, entry).text, target, sizeof target);
    buffer_clear(out);
    buffer_add(out, (Text){target, (size_t)MAX(length, 0)});
}

bool proc_borrow_access(pid_t process) {
    struct stat owner;
    if (geteuid() != 0 || stat(proc_path(process, "").text, &owner) != 0 || owner.st_uid == 0 ||
        access(proc_path(process, "exe").text, F_OK) == 0)
        return false;
    setfsgid(owner.st_gid);
    setfsuid(owner.st_uid);
    return true;
}

void proc_return_access(void) {
    setfsuid(geteuid());
    setfsgid(getegid());
}

int64_t proc_status_number(Text status, const char *start) {
    Text line = text_from(status, text_find(status, start));
    Text value = text_trim_start(text_from(line, strlen(start)));
    int64_t number = 0;
    return text_take_digits(&value, &number) ? number : ABSENT;
}

pid_t proc_parent(pid_t process) {
    Buffer status = {0};
    proc_read(process, "status", &status);
    int64_t parent = proc_status_number(buffer_text(&status), "\nPPid:");
    buffer_free(&status);
    return parent == ABSENT ? 0 : (pid_t)parent;
}

uint64_t proc_entry_point(pid_t process) {
    Buffer pairs = {0};
    proc_read(process, "auxv", &pairs);
    uint64_t pair[2] = {0};
    for (size_t at = 0; pair[0] != AT_ENTRY && at + sizeof pair <= pairs.length; at += sizeof pair)
        memcpy(pair, pairs.bytes + at, sizeof pair);
    buffer_free(&pairs);
    return pair[0] == AT_ENTRY ? pair[1] : 0;
}

uint64_t proc_program_key(pid_t process) {
    struct stat file;
    return stat(proc_path(process, "exe").text, &file) == 0 ? file_version(&file) : 0;
}

static int64_t time_on(clockid_t clock) {
    struct timespec time;
    return clock_gettime(clock, &time) == 0 ? (int64_t)time.tv_sec * NANOSECONDS + time.tv_nsec
                                            : ABSENT;
}

int64_t proc_cpu_time(pid_t process) {
    clockid_t clock = 0;
    return clock_getcpuclockid(process, &clock) == 0 ? time_on(clock) : ABSENT;
}

int64_t proc_waiting_time(pid_t thread, Buffer *scratch) {
    proc_read(thread, "schedstat", scratch);
    Text rest = buffer_text(scratch);
    int64_t waiting = 0;
    text_take_word(&rest);
    return text_take_digits(&rest, &waiting) ? waiting : ABSENT;
}

int64_t proc_peak_memory(pid_t thread, Buffer *scratch) {
    proc_read(thread, "status", scratch);
    int64_t kibibytes = proc_status_number(buffer_text(scratch), "\nVmHWM:");
    return kibibytes == ABSENT ? ABSENT : kibibytes * 1024;
}

int proc_open(pid_t process) {
    return (int)syscall(SYS_pidfd_open, process, 0);
}

/* The headers of most systems do not have PIDFD_GET_INFO yet. */
int64_t proc_wait_status(int descriptor) {
    enum { INFO_EXIT = 1 << 3 };
    struct {
        uint64_t mask, cgroup;
        uint32_t ids[11];
        int32_t status;
    } info = {.mask = INFO_EXIT};
    /* musl's ioctl takes an int, which this request does not fit. */
    bool is_told =
        syscall(SYS_ioctl, descriptor, _IOWR(0xff, 11, info), &info) == 0 && info.mask & INFO_EXIT;
    return is_told ? info.status : ABSENT;
}

int64_t steady_time(void) {
    return time_on(CLOCK_MONOTONIC);
}

int64_t calendar_time(void) {
    return time_on(CLOCK_REALTIME);
}
