#include "src/trial/trial.h"

#include "parsers/includes/directives.h"
#include "parsers/native/files.h"
#include "src/trial/pair.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* A process that runs one pair at a time, on a core of its own. */
typedef struct {
    pid_t pid; /* 0 while it is free */
    const TrialUnit *unit;
    size_t core;
    PairResult result;
} Slot;

typedef struct {
    const TrialPlan *plan;
    Slot *slots; /* shared with those processes */
    size_t slot_count;
    TrialResult *result;
    Error *error;
} Trial;

/* The copy keeps its length, for a compiler that has looked at the size of the real file. */
static bool blank_line(Buffer *content, uint32_t line) {
    Directives directives = directives_find(buffer_text(content), NULL, NULL);
    bool is_found = false;
    ARRAY_EACH (directive, directives) {
        char *start = content->bytes + (directive->whole.start - content->bytes);
        for (size_t i = 0; directive->line == line && i < directive->whole.length; i++)
            start[i] = start[i] == '\n' ? '\n' : ' ';
        is_found |= directive->line == line;
    }
    ARRAY_FREE(directives);
    return is_found;
}

static _Noreturn void run_slot(const TrialPlan *plan, Slot *slot) {
    const Profile *profile = plan->profile;
    const IncludeGraph *graph = &profile->includes;
    const RecordedProcess *process = profile_process(profile, slot->unit->unit->task);
    const char **arguments = NEW(const char *, (size_t)process->word_count + 1);
    for (uint32_t i = 0; i < process->word_count; i++)
        arguments[i] = profile_string(profile, process->words[i]);
    PairOrders orders = {
        .program = include_graph_text(graph, slot->unit->unit->program).start,
        .directory = profile_string(profile, process->directory),
        .arguments = arguments,
        .edited_path = include_graph_text(graph, graph->files.items[slot->unit->file].path).start,
        .core = slot->core};
    Buffer content = {0};
    if (!regular_file_read(orders.edited_path, &content)) {
        error_set(&slot->result.failure, "cannot read %s", orders.edited_path);
    } else if (blank_line(&content, plan->line->line)) {
        orders.edited_content = buffer_text(&content);
        pair_run(&orders, &slot->result);
    } else {
        error_set(&slot->result.failure, "a macro names the header at %s, so it cannot be tried",
                  plan->line->name);
    }
    _exit(EXIT_SUCCESS);
}

static void start(Trial *trial, Slot *slot, const TrialUnit *unit) {
    slot->unit = unit;
    slot->result = (PairResult){0};
    pid_t pid = fork();
    if (pid == 0)
        run_slot(trial->plan, slot);
    if (pid < 0)
        error_set(trial->error, "cannot start a compiler: %s", strerror(errno));
    slot->pid = MAX(pid, 0);
}

static void take_result(Trial *trial, const Slot *slot) {
    const Profile *profile = trial->plan->profile;
    const char *name =
        profile_string(profile, profile_process(profile, slot->unit->unit->task)->unit);
    const PairResult *pair = &slot->result;
    TrialResult *result = trial->result;
    if (error_is_set(&pair->failure) || !pair->has_ended) {
        error_set(trial->error, "%s",
                  error_is_set(&pair->failure) ? pair->failure.message : "the trial was killed");
    } else if (error_is_set(&pair->sides[WHOLE].error)) {
        error_set(trial->error,
                  "%s does not compile now even with the line, so nothing can be said: %s", name,
                  pair->sides[WHOLE].error.message);
    } else if (!pair->was_edited) {
        error_set(trial->error,
                  "the compiler of %s reads text that was preprocessed before, so the "
                  "line cannot be left out",
                  name);
    } else if (error_is_set(&pair->sides[EDITED].error)) {
        result->compiles = false;
        error_set(&result->first_error, "%s", pair->sides[EDITED].error.message);
    }
    if (error_is_set(&pair->new_warning))
        error_set(&result->new_warning, "%s", pair->new_warning.message);
    result->units++;
    result->before += pair->sides[WHOLE].cpu;
    result->after += pair->sides[EDITED].cpu;
}

/* Two compilers run on each core, and together they must fit in half of the memory. */
static size_t count_slots(const TrialPlan *plan, size_t jobs, const cpu_set_t *cores) {
    int64_t peak = 1;
    ARRAY_EACH (unit, plan->units)
        peak = MAX(peak, profile_process(plan->profile, unit->unit->task)->peak_memory);
    size_t count = MIN((size_t)CPU_COUNT(cores), jobs ? jobs : SIZE_MAX);
    return MAX(MIN(count, (size_t)(plan->profile->memory / 4 / peak)), (size_t)1);
}

static void run_all(Trial *trial, Progress *progress) {
    const TrialPlan *plan = trial->plan;
    size_t started = 0;
    for (uint64_t ended = 0; trial->result->units < plan->units.count && trial->result->compiles &&
                             !error_is_set(trial->error);) {
        for (Slot *slot = trial->slots; slot < trial->slots + trial->slot_count; slot++) {
            if (slot->pid && waitpid(slot->pid, NULL, WNOHANG) != 0) {
                slot->pid = 0;
                take_result(trial, slot);
                ended++;
            }
            if (!slot->pid && started < plan->units.count)
                start(trial, slot, &plan->units.items[started++]);
        }
        if (!progress_step(progress, ended))
            error_set(trial->error, "cancelled");
        ended = 0;
        nanosleep(&(struct timespec){0, NANOSECONDS / 50}, NULL);
    }
}

bool trial_run(const TrialPlan *plan, size_t jobs, Progress *progress, TrialResult *result,
               Error *error) {
    *result =
        (TrialResult){.line = plan->line, .unseen_units = plan->unseen_units, .compiles = true};
    ARRAY_EACH (unit, plan->units)
        result->predicted += (double)unit->predicted / NANOSECONDS;
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0)
        return error_set(error, "cannot tell which cores to use: %s", strerror(errno));
    Trial trial = {plan, NULL, count_slots(plan, jobs, &cores), result, error};
    size_t size = trial.slot_count * sizeof(Slot);
    trial.slots = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (trial.slots == MAP_FAILED)
        memory_exhausted();
    for (size_t core = 0, slot = 0; slot < trial.slot_count; core++)
        if (CPU_ISSET(core, &cores))
            trial.slots[slot++].core = core;
    progress_expect(progress, plan->units.count);
    run_all(&trial, progress);
    /* Killing a slot's process also ends the compilers that it traces. */
    for (Slot *slot = trial.slots; slot < trial.slots + trial.slot_count; slot++)
        if (slot->pid && kill(slot->pid, SIGKILL) == 0)
            waitpid(slot->pid, NULL, 0);
    munmap(trial.slots, size);
    return !error_is_set(error);
}
