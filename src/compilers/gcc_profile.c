#include "src/compilers/gcc_profile.h"

#include "model/base/hash.h"
#include "parsers/formats/recording/arguments.h"
#include "src/compilers/events.h"
#include "src/compilers/gcc_lines.h"
#include "src/compilers/gcc_names.h"

/* The compiler keeps running while its memory is read, so a few samples may be inconsistent. */
enum { MOST_LOST_PERCENT = 5 };
/* A sample is weighted by the time since the previous one, so a long gap distorts the profile. */
enum { LONGEST_FAIR_SAMPLE = NANOSECONDS / 10, LARGEST_FAIR_PERCENT = 20 };

typedef struct {
    const GccSampler *sampler;
    Remote *remote;
    GccLines lines;
    Events events;
    StackId *stacks; /* by inclusion */
    uint64_t end_of_lexing;
    int64_t lost;
    Buffer name;
} Placer;

static Text path_of(const Placer *placer, StringId path) {
    return string_pool_text(&placer->lines.paths, path);
}

static Text name_of(const Placer *placer, StringId name) {
    return string_pool_text(&placer->sampler->names, name);
}

/* A header that is in the precompiled one may be opened again, only for its guard to be found. */
static void add_inclusions(Placer *placer) {
    IdMap precompiled = {0};
    placer->stacks = NEW(StackId, placer->lines.inclusions.count);
    placer->stacks[0] = placer->events.front_end;
    for (size_t i = 1; i < placer->lines.inclusions.count; i++) {
        GccInclusion header = placer->lines.inclusions.items[i];
        Text path = path_of(placer, header.path);
        if (header.is_precompiled || precompiled.count) {
            path_resolve(placer->events.directory, path, &placer->name);
            uint64_t key = hash_text(buffer_text(&placer->name));
            header.is_precompiled |= id_map_get(&precompiled, key) != NO_ID;
            if (header.is_precompiled)
                id_map_set(&precompiled, key, 0);
        }
        placer->stacks[i] = events_include(&placer->events, placer->stacks[header.parent], path,
                                           header.line, header.is_precompiled);
    }
    id_map_free(&precompiled);
}

/* C++ is lexed whole before any of it is parsed. */
static uint64_t find_end_of_lexing(const Placer *placer) {
    ARRAY_EACH (sample, placer->sampler->samples)
        if (sample->table == placer->lines.table && (sample->level_count || sample->is_past_end))
            return sample->highest;
    return placer->lines.highest;
}

static bool is_users(const Placer *placer, GccPlace place) {
    if (!place.map || place.map->is_system)
        return false;
    Text path = path_of(placer, place.map->path);
    return text_first(path) != '<' && !path_is_system_header(path);
}

/* It is charged to the outermost point of instantiation. Of the levels inside that, only those that
 * the user's code asked for are kept. NO_ID if the sample makes no sense. */
static StackId place_instantiation(Placer *placer, const GccSample *sample) {
    StackId stack = NO_ID;
    for (uint32_t i = 0; i < sample->level_count; i++) {
        GccLevel level = placer->sampler->levels.items[sample->first_level + i];
        GccPlace place;
        if (!gcc_lines_find(&placer->lines, level.location, &place))
            break;
        bool is_own = is_users(placer, place);
        if (i && !is_own)
            continue;
        if (!i)
            stack = placer->stacks[place.map ? place.map->inclusion : 0];
        bool is_type =
            gcc_name_of(&placer->sampler->program, placer->remote, level.subject, &placer->name);
        stack = events_nest(&placer->events, stack,
                            (CompilerEvent){is_type ? "InstantiateClass" : "InstantiateFunction",
                                            buffer_text(&placer->name),
                                            path_of(placer, is_own ? place.map->path : 0),
                                            is_own ? place.line : 0, FUNCTION_TEMPLATE});
    }
    return stack;
}

static StackId place_in_front_end(Placer *placer, const GccSample *sample) {
    Events *events = &placer->events;
    /* Loading a precompiled header replaces the table. */
    if (sample->table != placer->lines.table || sample->highest < placer->lines.maps.items[0].start)
        return events_nest(events, ROOT_STACK, (CompilerEvent){.phase = PHASE_STARTUP});
    if (sample->level_count)
        return place_instantiation(placer, sample);
    if (sample->is_past_end)
        return events_nest(events, events->front_end, (CompilerEvent){.phase = "FinishUnit"});
    bool is_c = !placer->sampler->program.addresses[GCC_AT_END];
    bool is_lexing = !is_c && sample->highest < placer->end_of_lexing;
    GccPlace place;
    if (!gcc_lines_find(&placer->lines, is_c || is_lexing ? sample->highest : sample->location,
                        &place))
        return NO_ID;
    if (!place.map)
        return events->front_end;
    uint32_t inclusion = place.map->inclusion;
    return events_nest(
        events, placer->stacks[inclusion],
        (CompilerEvent){is_lexing ? "Preprocess" : PHASE_PARSE,
                        .file = path_of(placer, placer->lines.inclusions.items[inclusion].path)});
}

static StackId place_in_back_end(Placer *placer, const GccSample *sample) {
    StackId stack = placer->events.back_end;
    if (sample->function)
        stack = events_nest(&placer->events, stack,
                            (CompilerEvent){"OptFunction", name_of(placer, sample->function),
                                            .flags = FUNCTION_OPTIMISED});
    if (sample->pass)
        stack = events_nest(&placer->events, stack,
                            (CompilerEvent){PHASE_PASS, .detail = name_of(placer, sample->pass)});
    return stack;
}

static void place_samples(Placer *placer) {
    ARRAY_EACH (sample, placer->sampler->samples) {
        StackId stack = placer->events.back_end;
        if (sample->is_in_back_end)
            stack = place_in_back_end(placer, sample);
        else if (placer->stacks)
            stack = place_in_front_end(placer, sample);
        placer->lost += stack == NO_ID ? sample->cpu : 0;
        events_charge(&placer->events, stack == NO_ID ? placer->events.front_end : stack,
                      sample->cpu);
    }
}

/* Text that was preprocessed before names the source that it came from. */
static bool names_source(const Placer *placer, Compile *compile) {
    Buffer path = {0};
    path_resolve(buffer_text(&compile->directory),
                 path_of(placer, placer->lines.inclusions.items[0].path), &path);
    bool is_named = text_equal(buffer_text(&path), buffer_text(&compile->source)) ||
                    (arguments_hold(buffer_text(&compile->words), "-fpreprocessed") &&
                     path_is_source(buffer_text(&path)));
    if (is_named) {
        buffer_clear(&compile->source);
        buffer_add(&compile->source, buffer_text(&path));
    }
    buffer_free(&path);
    return is_named;
}

static bool was_sampled_fairly(const GccSampler *sampler, int64_t cpu) {
    int64_t largest = cpu - sampler->cpu;
    ARRAY_EACH (sample, sampler->samples)
        largest = MAX(largest, sample->cpu);
    return sampler->samples.count &&
           (largest <= LONGEST_FAIR_SAMPLE || largest <= cpu / 100 * LARGEST_FAIR_PERCENT);
}

void gcc_profile_make(const GccSampler *sampler, Remote *remote, Compile *compile) {
    compile->back_end_cpu = compile->source.length ? gcc_sampler_back_end(sampler) : compile->cpu;
    compile->basis = sampler->program.layout ? BASIS_FAILED_CHECK : BASIS_UNKNOWN_COMPILER;
    if (!sampler->program.layout || !was_sampled_fairly(sampler, compile->cpu))
        return;
    Placer placer = {.sampler = sampler, .remote = remote};
    events_begin(&placer.events, buffer_text(&compile->directory));
    remote_look(remote, sampler->pid);
    bool is_sound =
        !compile->source.length || (gcc_lines_read(&placer.lines, &sampler->program, remote) &&
                                    names_source(&placer, compile));
    if (is_sound && compile->source.length) {
        add_inclusions(&placer);
        placer.end_of_lexing = find_end_of_lexing(&placer);
    }
    if (is_sound)
        place_samples(&placer);
    Profile *profile = events_finish(&placer.events);
    if (profile && is_sound && placer.lost <= compile->cpu / 100 * MOST_LOST_PERCENT) {
        compile->profile = profile;
        compile->basis = BASIS_SAMPLED;
    } else {
        profile_free(profile);
    }
    gcc_lines_free(&placer.lines);
    free(placer.stacks);
    buffer_free(&placer.name);
}
