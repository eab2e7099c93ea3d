#include "parsers/includes/inclusions.h"

static uint32_t add_inclusion(Inclusions *found, Inclusion inclusion) {
    uint32_t index = id_map_number(&found->of_file, inclusion.read.file);
    ARRAY_FILL_TO(found->items, (size_t)index + 1, inclusion);
    return index;
}

static void add_microseconds(uint32_t *sum, int64_t nanoseconds) {
    *sum = (uint32_t)MIN(*sum + MAX(nanoseconds, 0) / 1000, (int64_t)UINT32_MAX);
}

Inclusions inclusions_read(const Profile *profile, SourceFiles *files, Text directory,
                           FileId source) {
    Inclusions found = {0};
    add_inclusion(&found, (Inclusion){.read.file = source, .parent = NO_ID});
    if (!profile)
        return found;
    /* By stack. */
    uint32_t *innermost = NEW(uint32_t, profile->stacks.count);
    bool *instantiates = NEW(bool, profile->stacks.count);
    for (StackId id = 1; id < profile->stacks.count; id++) {
        Stack stack = profile->stacks.items[id];
        const Function *function = profile_function_of(profile, stack.frame);
        innermost[id] = innermost[stack.parent];
        instantiates[id] = instantiates[stack.parent] || function->flags & FUNCTION_TEMPLATE;
        if (!(function->flags & FUNCTION_HEADER))
            continue;
        FileId file =
            source_files_find(files, directory, header_as_spelled(profile, function), true);
        found.missing += file == NO_ID;
        if (file == NO_ID)
            continue;
        Text path = profile_text(profile, function->file);
        if (text_first(path) != '/')
            path = include_graph_text(files->graph, files->graph->files.items[file].path);
        innermost[id] = add_inclusion(&found, (Inclusion){{.file = file, .is_precompiled = true},
                                                          innermost[stack.parent],
                                                          profile->frames.items[stack.frame].line,
                                                          path,
                                                          0});
    }
    const Column *costs = &profile->metrics.items[profile->default_metric].self;
    for (SampleId id = 0; id < profile->samples.count; id++) {
        StackId stack = profile->samples.items[id].stack;
        FileRead *read = &found.items.items[innermost[stack]].read;
        read->is_precompiled &= column_get(&profile->calls, id) <= 0;
        FrameId frame = profile_sample_frame(profile, id);
        if (frame != NO_ID && profile_function_of(profile, frame)->flags & FUNCTION_HEADER)
            found.items.items[innermost[stack]].times_read +=
                MAX(column_get(&profile->calls, id), 0);
        if (innermost[stack])
            add_microseconds(instantiates[stack] ? &read->instantiation : &read->parsing,
                             column_get(costs, id));
    }
    free(innermost);
    free(instantiates);
    return found;
}

void inclusions_free(Inclusions *inclusions) {
    ARRAY_FREE(inclusions->items);
    id_map_free(&inclusions->of_file);
}
