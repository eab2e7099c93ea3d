#include "src/compilers/compilers.h"

#include "model/base/hash.h"
#include "parsers/formats/recording/work.h"
#include "parsers/includes/standards.h"
#include "src/compilers/clang_trace.h"
#include "src/compilers/clerk.h"
#include "src/compilers/gcc_profile.h"
#include "src/system/procfs.h"

/* Another process's CPU clock moves with the kernel's tick, so there is no use in looking more
 * often. A long compile has samples enough at a slower pace. */
enum {
    SHORTEST_INTERVAL = NANOSECONDS / 250,
    LONGEST_INTERVAL = NANOSECONDS / 50,
    SAMPLES_WANTED = 500,
    CLANG_INTERVAL = NANOSECONDS / 100, /* only its clock is read */
};

typedef struct {
    pid_t pid;
    Compile *compile;
    bool is_gcc;
    GccSampler sampler;
    ClangTrace trace;
} Watch;

/* What was found in a compiler's file. */
typedef struct {
    GccProgram gcc;
    int64_t clang_version;
} KnownProgram;

struct Compilers {
    RecordingWriter *writer;
    Clerk *clerk;
    ARRAY(Watch) watches;
    ARRAY(KnownProgram) programs;
    IdMap program_of_file;
    int64_t next_sample;
    Work work;
    Remote remote;
};

Compilers *compilers_create(RecordingWriter *writer) {
    Compilers *compilers = NEW(Compilers, 1);
    compilers->writer = writer;
    compilers->clerk = clerk_create();
    return compilers;
}

void compilers_free(Compilers *compilers) {
    if (!compilers)
        return;
    while (compilers->watches.count)
        compilers_forget(compilers, compilers->watches.items[0].pid);
    clerk_finish(compilers->clerk, compilers->writer);
    ARRAY_FREE(compilers->watches);
    ARRAY_FREE(compilers->programs);
    id_map_free(&compilers->program_of_file);
    work_free(&compilers->work);
    free(compilers);
}

static Watch *find_watch(const Compilers *compilers, pid_t pid) {
    for (size_t i = 0; compilers && i < compilers->watches.count; i++)
        if (compilers->watches.items[i].pid == pid)
            return &compilers->watches.items[i];
    return NULL;
}

static KnownProgram know_program(Compilers *compilers, NewProgram program, bool is_gcc) {
    uint32_t index =
        id_map_number(&compilers->program_of_file,
                      hash_pair(proc_program_key(program.pid), hash_text(program.program)));
    if (index == compilers->programs.count)
        ARRAY_PUSH(compilers->programs,
                   is_gcc ? (KnownProgram){.gcc = gcc_program_examine(program.pid, program.program)}
                          : (KnownProgram){.clang_version = clang_version(program.program)});
    return compilers->programs.items[index];
}

static bool is_in_family_of_c(Text source) {
    Text ending = text_from(source, text_find_last_byte(source, '.'));
    return !word_is_among(ending, ".s .S .sx .asm .cu .hip .f .f90 .F .F90 .ll .bc");
}

static Compile *describe(Compilers *compilers, NewProgram program, bool is_linker) {
    Work *work = &compilers->work;
    work_describe((Invocation){program.words, program.directory, program.directory}, work);
    Text source = is_linker ? text_of("") : buffer_text(&work->source);
    if (!is_linker && (work->kind != WORK_COMPILE || !is_in_family_of_c(source)))
        return NULL;
    Compile *compile = NEW(Compile, 1);
    *compile = (Compile){
        .process = program.number, .back_end_cpu = ABSENT, .basis = BASIS_NO_TRACE, .trace = -1};
    buffer_add(&compile->words, program.words);
    buffer_add(&compile->program, program.program);
    buffer_add(&compile->directory, program.directory);
    buffer_add(&compile->source, source);
    return compile;
}

static void take_sample(Compilers *compilers, Watch *watch) {
    Compile *compile = watch->compile;
    int64_t cpu = proc_cpu_time(watch->pid);
    if (cpu == ABSENT)
        return;
    if (!watch->is_gcc)
        ARRAY_PUSH(compile->readings, (ClockReading){calendar_time(), cpu});
    else if (cpu > compile->cpu)
        gcc_sampler_take(&watch->sampler, &compilers->remote, cpu);
    compile->cpu = cpu;
}

/* A driver that was asked for a trace may still hand the work to a process of its own. */
static ClangTrace inherit_trace(Compilers *compilers, pid_t pid) {
    Watch *driver = find_watch(compilers, proc_parent(pid));
    ClangTrace trace = driver ? driver->trace : (ClangTrace){0};
    if (driver) {
        driver->trace = (ClangTrace){0};
        compilers_forget(compilers, driver->pid);
    }
    return trace;
}

/* The C++ standard that a compiler uses without -std. It is unknown for newer versions. */
static uint32_t usual_standard(KnownProgram known, const Compile *compile) {
    enum { GCC_WITH_17 = 11, GCC_WITH_20 = 16, CLANG_WITH_17 = 16, NEWEST_KNOWN_CLANG = 23 };
    if (text_ends_with(buffer_text(&compile->source), ".c"))
        return 0;
    if (known.gcc.layout && known.gcc.version < GCC_WITH_20)
        return known.gcc.version < GCC_WITH_17 ? CXX_14 : CXX_17;
    if (known.gcc.layout)
        return CXX_20;
    if (!known.clang_version || known.clang_version > NEWEST_KNOWN_CLANG)
        return 0;
    return known.clang_version < CLANG_WITH_17 ? CXX_14 : CXX_17;
}

void compilers_start(Compilers *compilers, NewProgram program) {
    compilers_forget(compilers, program.pid);
    Text name = text_base_name(program.program);
    bool is_gcc = program_is_gcc(name);
    bool is_clang = program_is_clang(name) && clang_compiles_itself(program.words);
    if (!compilers || (!is_gcc && !is_clang))
        return;
    Watch watch = {program.pid, describe(compilers, program, text_is(name, "lto1")),
                   .is_gcc = is_gcc};
    if (!watch.compile)
        return;
    KnownProgram known = know_program(compilers, program, is_gcc);
    watch.compile->standard =
        standard_of_command(program.words, usual_standard(known, watch.compile));
    if (is_gcc) {
        gcc_sampler_init(&watch.sampler, program.pid, gcc_program_place(known.gcc, program.pid));
    } else {
        watch.trace = inherit_trace(compilers, program.pid);
        if (!watch.trace.path.length)
            watch.trace = clang_trace_request(program.pid, known.clang_version, watch.compile);
        take_sample(compilers, &watch);
    }
    ARRAY_PUSH(compilers->watches, watch);
    compilers->next_sample = MIN(compilers->next_sample, steady_time() + SHORTEST_INTERVAL);
}

static Compile *end_watch(Compilers *compilers, Watch *watch) {
    Compile *compile = watch->compile;
    compile->trace = clang_trace_collect(watch->pid, &watch->trace);
    gcc_sampler_free(&watch->sampler);
    *watch = compilers->watches.items[--compilers->watches.count];
    return compile;
}

void compilers_finish(Compilers *compilers, pid_t pid) {
    Watch *watch = find_watch(compilers, pid);
    if (!watch)
        return;
    take_sample(compilers, watch);
    if (watch->is_gcc)
        gcc_profile_make(&watch->sampler, &compilers->remote, watch->compile);
    clerk_submit(compilers->clerk, end_watch(compilers, watch));
}

void compilers_forget(Compilers *compilers, pid_t pid) {
    Watch *watch = find_watch(compilers, pid);
    if (watch)
        compile_free(end_watch(compilers, watch));
}

int64_t compilers_sample(Compilers *compilers) {
    if (!compilers || !compilers->watches.count)
        return INT64_MAX;
    int64_t now = steady_time();
    if (now < compilers->next_sample)
        return compilers->next_sample - now;
    int64_t interval = LONGEST_INTERVAL;
    ARRAY_EACH (watch, compilers->watches) {
        take_sample(compilers, watch);
        int64_t shortest = watch->is_gcc ? SHORTEST_INTERVAL : CLANG_INTERVAL;
        interval = MIN(interval, MAX(watch->compile->cpu / SAMPLES_WANTED, shortest));
    }
    /* Sample for at most a third of the time, leaving the rest for handling ptrace stops. */
    int64_t end = steady_time();
    compilers->next_sample = MAX(now + interval, end + 2 * (end - now));
    return compilers->next_sample - end;
}

void compilers_write(Compilers *compilers) {
    if (compilers)
        clerk_deliver(compilers->clerk, compilers->writer);
}
