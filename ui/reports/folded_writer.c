#include "ui/reports/stack_writers.h"

#include "model/base/id_map.h"
#include "ui/text/display.h"

#include <inttypes.h>

static void spell(const Profile *profile, const Function *function, bool has_namesake,
                  Buffer *out) {
    Buffer name = {0};
    buffer_add(&name, profile_text(profile, function->name));
    if (has_namesake && function->file && function->line)
        buffer_printf(&name, "(%s:%u)", profile_string(profile, function->file), function->line);
    else if (has_namesake && (function->file || function->module))
        buffer_printf(&name, " [%s]",
                      profile_string(profile, function->file ? function->file : function->module));
    if (function->flags & FUNCTION_KERNEL)
        buffer_add_string(&name, "_[k]");
    display_append(out, buffer_text(&name));
    for (size_t i = 0; i < out->length; i++)
        if (out->bytes[i] == ';')
            out->bytes[i] = ':';
    buffer_free(&name);
}

/* By function. A frame is only text here, so namesakes need their location to stay apart. */
static Buffer *spell_functions(const Profile *profile) {
    uint32_t *uses = NEW(uint32_t, profile->strings.texts.count);
    ARRAY_EACH (function, profile->functions)
        uses[function->name]++;
    Buffer *names = NEW(Buffer, profile->functions.count);
    for (FunctionId id = 0; id < profile->functions.count; id++)
        spell(profile, &profile->functions.items[id], uses[profile->functions.items[id].name] > 1,
              &names[id]);
    free(uses);
    return names;
}

/* By stack. Threads and lines have no place in the format, so each path of functions is one sum. */
static int64_t *sum_by_path(const Profile *profile) {
    StackId *first_alike = NEW(StackId, profile->stacks.count);
    IdMap paths = {0};
    for (StackId id = 1; id < profile->stacks.count; id++) {
        Stack stack = profile->stacks.items[id];
        uint64_t path =
            id_pair(first_alike[stack.parent], profile->frames.items[stack.frame].function);
        if (id_map_get(&paths, path) == NO_ID)
            id_map_set(&paths, path, id);
        first_alike[id] = id_map_get(&paths, path);
    }
    int64_t *sums = NEW(int64_t, profile->stacks.count);
    for (SampleId id = 0; id < profile->samples.count; id++)
        sums[first_alike[profile->samples.items[id].stack]] +=
            column_get(&profile->metrics.items[0].self, id);
    id_map_free(&paths);
    free(first_alike);
    return sums;
}

static void write_unit(const Profile *profile, FILE *out) {
    const Metric *metric = &profile->metrics.items[0];
    if (metric->per_unit == 1 && text_is(profile_text(profile, metric->unit), "samples"))
        return;
    Buffer unit = {0};
    display_append(&unit, profile_text(profile, metric->unit));
    /* It must not end in a number, which other tools would take for a count. */
    fprintf(out, "# unit: 1/%" PRId64 " %s\n", metric->per_unit, buffer_string(&unit));
    buffer_free(&unit);
}

void write_folded(const Profile *profile, FILE *out) {
    write_unit(profile, out);
    Buffer *names = spell_functions(profile);
    int64_t *sums = sum_by_path(profile);
    ARRAY(FunctionId) path = {0};
    for (StackId id = 0; id < profile->stacks.count && !ferror(out); id++) {
        if (!sums[id])
            continue;
        for (StackId at = id; at != ROOT_STACK; at = profile->stacks.items[at].parent)
            ARRAY_PUSH(path, profile->frames.items[profile->stacks.items[at].frame].function);
        if (!path.count)
            fputs("(no frames)", out);
        while (path.count) {
            fputs(buffer_string(&names[path.items[--path.count]]), out);
            fputs(path.count ? ";" : "", out);
        }
        fprintf(out, " %" PRId64 "\n", sums[id]);
    }
    for (FunctionId id = 0; id < profile->functions.count; id++)
        buffer_free(&names[id]);
    ARRAY_FREE(path);
    free(sums);
    free(names);
}
