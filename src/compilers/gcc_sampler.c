#include "src/compilers/gcc_sampler.h"

#include "src/compilers/gcc_names.h"

enum { DEEPEST_INSTANTIATION = 4096, MOST_LEVELS_KEPT = 24, MOST_ATTEMPTS = 3 };

void gcc_sampler_init(GccSampler *sampler, pid_t pid, GccProgram program) {
    *sampler = (GccSampler){.pid = pid, .program = program};
    string_pool_init(&sampler->names);
}

void gcc_sampler_free(GccSampler *sampler) {
    ARRAY_FREE(sampler->samples);
    ARRAY_FREE(sampler->levels);
    string_pool_free(&sampler->names);
    id_map_free(&sampler->name_of_pass);
}

/* A level that nothing refers to has been freed since its address was read. */
static bool read_levels(GccSampler *sampler, Remote *remote, uint64_t level, GccSample *sample) {
    const GccLayout *layout = sampler->program.layout;
    GccLevel outermost[MOST_LEVELS_KEPT];
    size_t depth = 0;
    for (; level; level = remote_pointer(remote, level)) {
        if (depth == DEEPEST_INSTANTIATION ||
            !remote_number(remote, level + layout->level.references, sizeof(uint16_t)))
            return false;
        outermost[depth++ % MOST_LEVELS_KEPT] =
            (GccLevel){remote_pointer(remote, level + GCC_LEVEL_SUBJECT),
                       remote_number(remote, level + layout->level.locus, layout->location_size)};
    }
    sample->first_level = (uint32_t)sampler->levels.count;
    for (; depth && sample->level_count < MOST_LEVELS_KEPT; sample->level_count++)
        ARRAY_PUSH(sampler->levels, outermost[--depth % MOST_LEVELS_KEPT]);
    return true;
}

/* A function can be thrown away before the compiler ends, so it is named at once. */
static void name_work(GccSampler *sampler, Remote *remote, uint64_t pass, uint64_t function,
                      GccSample *sample) {
    Buffer name = {0};
    if (pass && id_map_get(&sampler->name_of_pass, pass) == NO_ID) {
        gcc_name_of_pass(remote, pass, &name);
        id_map_set(&sampler->name_of_pass, pass,
                   string_pool_intern(&sampler->names, buffer_text(&name)));
    }
    sample->pass = pass ? id_map_get(&sampler->name_of_pass, pass) : 0;
    if (function && function == sampler->last_function) {
        sample->function = ARRAY_LAST(sampler->samples).function;
    } else if (function) {
        gcc_name_of(&sampler->program, remote, function, &name);
        sample->function = string_pool_intern(&sampler->names, buffer_text(&name));
    }
    sampler->last_function = function;
    buffer_free(&name);
}

static bool look(GccSampler *sampler, Remote *remote, GccSample *sample) {
    const GccLayout *layout = sampler->program.layout;
    RemoteVariable variables[GCC_VARIABLE_COUNT];
    for (GccVariable variable = 0; variable < GCC_VARIABLE_COUNT; variable++) {
        bool is_wanted =
            variable == GCC_PASS ||
            (variable != GCC_CODE_CLASSES && (variable == GCC_FUNCTION) == sample->is_in_back_end);
        variables[variable] = (RemoteVariable){is_wanted ? sampler->program.addresses[variable] : 0,
                                               sizeof(uint64_t), 0};
    }
    variables[GCC_LOCATION].size = layout ? layout->location_size : sizeof(uint32_t);
    variables[GCC_AT_END].size = sizeof(int32_t);
    if (!remote_gather(sampler->pid, variables, GCC_VARIABLE_COUNT))
        return false;
    /* Between two passes there is none. */
    sample->is_in_back_end |= variables[GCC_PASS].value != 0;
    if (!layout)
        return true;
    remote_look(remote, sampler->pid);
    if (sample->is_in_back_end) {
        name_work(sampler, remote, variables[GCC_PASS].value, variables[GCC_FUNCTION].value,
                  sample);
        return true;
    }
    if (!read_levels(sampler, remote, variables[GCC_INSTANTIATION].value, sample))
        return false;
    sample->table = variables[GCC_LINE_TABLE].value;
    sample->location = variables[GCC_LOCATION].value;
    sample->is_past_end = variables[GCC_AT_END].value != 0;
    if (sample->table)
        sample->highest =
            remote_number(remote, sample->table + layout->table.highest, layout->location_size);
    return true;
}

void gcc_sampler_take(GccSampler *sampler, Remote *remote, int64_t cpu) {
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        GccSample sample = {.cpu = cpu - sampler->cpu,
                            .is_in_back_end = sampler->samples.count &&
                                              ARRAY_LAST(sampler->samples).is_in_back_end};
        if (look(sampler, remote, &sample)) {
            ARRAY_PUSH(sampler->samples, sample);
            sampler->cpu = cpu;
            return;
        }
    }
}

int64_t gcc_sampler_back_end(const GccSampler *sampler) {
    int64_t cpu = 0;
    ARRAY_EACH (sample, sampler->samples)
        cpu += sample->is_in_back_end ? sample->cpu : 0;
    return sampler->program.addresses[GCC_PASS] && sampler->samples.count ? cpu : ABSENT;
}
