#include "src/record/journal.h"

#include "parsers/native/files.h"
#include "src/record/response_files.h"
#include "src/system/procfs.h"
#include "ui/text/display.h"

#include <math.h>
#include <sched.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* Between two written readings, CPU time is taken to grow evenly. */
#define CPU_TOLERANCE (0.01 * NANOSECONDS)
#define LONGEST_SILENCE (INT64_C(2) * NANOSECONDS)

static int64_t now(const Journal *journal) {
    return steady_time() - journal->origin;
}

static void write_fact(Journal *journal, const char *name, const char *value) {
    writer_line(journal->writer, "fact");
    writer_text(journal->writer, text_of(name));
    writer_text(journal->writer, text_of(value));
}

static int64_t usable_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores)
                                                           : sysconf(_SC_NPROCESSORS_ONLN);
}

/* A container may have less than the machine. */
static int64_t usable_memory(Buffer *scratch) {
    int64_t whole = (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    int64_t limit = 0;
    regular_file_read("/sys/fs/cgroup/memory.max", scratch);
    Text text = buffer_text(scratch);
    return text_take_digits(&text, &limit) ? MIN(limit, whole) : whole;
}

Journal journal_begin(int descriptor, char *const *command, bool processes_only) {
    Journal journal = {.writer = writer_create(descriptor), .origin = steady_time()};
    writer_sign(journal.writer);
    writer_line(journal.writer, "build");
    WRITE_NUMBERS(journal.writer, usable_cores());
    proc_read_link(getpid(), "cwd", &journal.scratch);
    writer_text(journal.writer, buffer_text(&journal.scratch));
    for (; *command; command++)
        writer_text(journal.writer, text_of(*command));
    char date[32];
    time_t seconds = time(NULL);
    strftime(date, sizeof date, "%F %T UTC", gmtime_r(&seconds, &(struct tm){0}));
    write_fact(&journal, "started", date);
    struct utsname machine;
    uname(&machine);
    write_fact(&journal, "host", machine.nodename);
    writer_line(journal.writer, "memory");
    WRITE_NUMBERS(journal.writer, usable_memory(&journal.scratch));
    journal.compilers = processes_only ? NULL : compilers_create(journal.writer);
    return journal;
}

int journal_finish(Journal *journal) {
    id_map_free(&journal->known_programs);
    compilers_free(journal->compilers);
    Buffer *texts[] = {&journal->words, &journal->expanded, &journal->directory, &journal->program,
                       &journal->scratch};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        buffer_free(texts[i]);
    return writer_finish(journal->writer);
}

Entry journal_fork(Journal *journal, pid_t pid, Entry *parent) {
    if (parent)
        parent->has_children = true;
    CpuMark start = {now(journal), 0};
    Entry entry = {journal->process_count++, pid, ABSENT, ABSENT, start, start, false};
    writer_line(journal->writer, "fork");
    WRITE_NUMBERS(journal->writer, entry.number, start.time, parent ? parent->number : ABSENT, pid);
    return entry;
}

static void write_reading(Journal *journal, Entry *entry, CpuMark reading) {
    writer_line(journal->writer, "cpu");
    WRITE_NUMBERS(journal->writer, entry->number, reading.time, reading.cpu);
    entry->written = reading;
}

/* Writes the latest reading only if interpolating from the last written one to `next` would miss
 * it. */
static void pass_reading(Journal *journal, Entry *entry, CpuMark next) {
    CpuMark from = entry->written;
    CpuMark latest = entry->latest;
    entry->latest = next;
    if (latest.time == from.time)
        return;
    double pace = (double)(next.cpu - from.cpu) / (double)(next.time - from.time);
    double miss = (double)(latest.cpu - from.cpu) - pace * (double)(latest.time - from.time);
    /* Also write at intervals: in a truncated file, a running process has only these readings. */
    bool is_due = latest.time - from.time >= LONGEST_SILENCE && latest.cpu > from.cpu;
    if (fabs(miss) < CPU_TOLERANCE && !is_due)
        return;
    write_reading(journal, entry, latest);
}

bool journal_read_cpu(Journal *journal, Entry *entry) {
    int64_t cpu = proc_cpu_time(entry->pid);
    if (cpu != ABSENT)
        pass_reading(journal, entry, (CpuMark){now(journal), cpu});
    return cpu != ABSENT;
}

static Text write_link(Journal *journal, pid_t pid, const char *entry, Buffer *target) {
    proc_read_link(pid, entry, target);
    writer_text(journal->writer, buffer_text(target));
    return buffer_text(target);
}

/* Warn at once, so that the explanation appears beside the step's failure or misbehaviour. */
static void tell_of_lost_privilege(Text name) {
    display_message(stderr, "warning: ", name,
                    " runs without its privilege, as any setuid program does when it is traced; "
                    "run this step outside proftui record");
}

Hazard journal_exec(Journal *journal, Entry *entry) {
    RecordingWriter *writer = journal->writer;
    /* A shell may exec its last command. The CPU time used before that is not the command's. */
    if (entry->has_children) {
        journal_read_cpu(journal, entry);
        write_reading(journal, entry, entry->latest);
    }
    bool is_borrowed = proc_borrow_access(entry->pid);
    proc_read(entry->pid, "cmdline", &journal->words);
    Text words = buffer_text(&journal->words);
    NewProgram program = {entry->pid, entry->number, .words = words};
    if (response_files_expand(entry->pid, words, &journal->expanded)) {
        program.words = buffer_text(&journal->expanded);
        writer_line(writer, "expanded");
        WRITE_NUMBERS(writer, entry->number);
        writer_words(writer, program.words);
    }
    writer_line(writer, "exec");
    WRITE_NUMBERS(writer, entry->number, now(journal));
    program.directory = write_link(journal, entry->pid, "cwd", &journal->directory);
    program.program = write_link(journal, entry->pid, "exe", &journal->program);
    writer_words(writer, words);
    Text name = text_base_name(text_of(words.start));
    Hazard hazard = hazard_of(entry->pid, name, &journal->known_programs);
    if (is_borrowed)
        proc_return_access();
    if (hazard == HAZARD_NONE)
        compilers_start(journal->compilers, program);
    if (hazard == HAZARD_PRIVILEGE) {
        writer_line(writer, "unprivileged");
        WRITE_NUMBERS(writer, entry->number);
        tell_of_lost_privilege(name);
    }
    return hazard;
}

void journal_untraced(Journal *journal, const Entry *entry) {
    writer_line(journal->writer, "untraced");
    WRITE_NUMBERS(journal->writer, entry->number);
}

void journal_add_memory(Journal *journal, Entry *entry, pid_t thread) {
    int64_t peak = proc_peak_memory(thread, &journal->scratch);
    entry->peak_memory = MAX(entry->peak_memory, peak);
}

void journal_add_waiting(Journal *journal, Entry *entry, pid_t thread) {
    int64_t waiting = proc_waiting_time(thread, &journal->scratch);
    if (waiting != ABSENT)
        entry->waiting = MAX(entry->waiting, 0) + waiting;
}

static void write_ending(Journal *journal, const char *keyword, Entry entry, int64_t status,
                         int64_t cpu) {
    CpuMark last = {now(journal), MAX(cpu, entry.latest.cpu)};
    pass_reading(journal, &entry, last);
    writer_line(journal->writer, keyword);
    WRITE_NUMBERS(journal->writer, entry.number, last.time, status, last.cpu, entry.waiting,
                  entry.peak_memory);
}

void journal_exit(Journal *journal, const Entry *entry, int64_t status, int64_t cpu) {
    compilers_forget(journal->compilers, entry->pid);
    write_ending(journal, "exit", *entry, status, cpu);
}

void journal_left(Journal *journal, const Entry *entry) {
    write_ending(journal, "left", *entry, ABSENT, proc_cpu_time(entry->pid));
}

int64_t journal_status(int wait_status) {
    return WIFSIGNALED(wait_status) ? -WTERMSIG(wait_status) : WEXITSTATUS(wait_status);
}

int journal_seal(int descriptor, Ending ending) {
    RecordingWriter *writer = writer_create(descriptor);
    if (ending.was_interrupted)
        writer_line(writer, "interrupted");
    writer_line(writer, "end");
    WRITE_NUMBERS(writer, journal_status(ending.status), ending.cpu);
    return writer_finish(writer);
}
