#include "parsers/native/problems.h"

#include "parsers/native/package.h"
#include "parsers/shared/unnamed.h"

enum { MOST_NAMES = 3 };

/* The names go between the two parts. */
static const struct {
    const char *before, *after;
} NOTES[PROBLEM_COUNT] = {
    [PROBLEM_CHANGED] = {"The build id of ", " differs from the recording's, so the code there is "
                                             "unnamed; give the recorded build with --symfs."},
    [PROBLEM_MISSING] = {"No readable binary was found for ",
                         ", so the code there is unnamed; give a copy with --symfs."},
    [PROBLEM_STRIPPED] = {"Symbols were stripped from ", ", so code there is unnamed; "},
    [PROBLEM_DWARF_UNREADABLE] =
        {"The debug information of ",
         " is compressed with zstd, which this libelf cannot read, so there are no source lines; "
         "run objcopy --decompress-debug-sections on it."},
    [PROBLEM_OTHER_KERNEL] = {"The build id of ",
                              " differs from the running kernel's, so kernel code is unnamed; open "
                              "it where it was recorded."},
    [PROBLEM_KERNEL_RESTRICTED] =
        {"Code in ",
         " is unnamed because /proc/kallsyms is restricted; see the kernel.kptr_restrict setting."},
    [PROBLEM_KERNEL_MISSING] =
        {"Code in ",
         " is unnamed because no kallsyms file could be read; give a copy with --symfs."},
    [PROBLEM_KERNEL_UNPLACED] =
        {"It is not known where ",
         " was loaded, so kernel names are right only if the machine has not restarted since."},
    [PROBLEM_MODULE_MISSING] = {"The kernel lists no symbols for the recorded build of ",
                                ", so the code there is unnamed."},
    [PROBLEM_JIT_MAP_MISSING] =
        {"Generated code is unnamed without ",
         "; have the runtime write its map, as node --perf-basic-prof does."},
    [PROBLEM_JIT_MAP_DAMAGED] = {"Lines are damaged or cut short in ",
                                 ", so some generated code may be misnamed."},
    [PROBLEM_JIT_DUMP_DAMAGED] = {"The dump ", " is missing, damaged or cut short, so generated "
                                               "code may be unnamed; give a copy with --symfs."},
};

void problems_add(Problems *problems, Problem problem, Text name, double percent) {
    problems->percents[problem] += percent;
    if (problem == PROBLEM_STRIPPED && percent >= problems->most_stripped_percent) {
        problems->most_stripped_percent = percent;
        buffer_clear(&problems->most_stripped);
        buffer_add(&problems->most_stripped, name);
    }
    /* The kernel and its modules are listed once, under one name. */
    if (text_equal(buffer_text(&problems->names[problem]), name))
        return;
    size_t earlier = problems->counts[problem]++;
    if (earlier < MOST_NAMES)
        buffer_printf(&problems->names[problem], "%s%.*s", earlier ? ", " : "", TEXT_ARGS(name));
}

bool problems_finish(Problems *problems, Builder *builder) {
    bool has_warned = false;
    /* Without this, a comparison with the rebuilt program would show all its functions as new. */
    ARRAY_EACH (metric, builder_profile(builder)->metrics)
        metric->omits_rows |= problems->counts[PROBLEM_CHANGED] > 0;
    for (size_t i = 0; i < PROBLEM_COUNT; i++) {
        Buffer *names = &problems->names[i];
        if (problems->counts[i] > MOST_NAMES)
            buffer_printf(names, " and %zu more", problems->counts[i] - MOST_NAMES);
        buffer_add_string(names, NOTES[i].after);
        if (i == PROBLEM_STRIPPED && problems->counts[i])
            package_advise_on_symbols(buffer_text(&problems->most_stripped), names);
        bool is_grave = problems->percents[i] >= UNNAMED_PERCENT_TO_WARN;
        if (is_grave)
            builder_warn(builder, "%s%s That is %.0f%% of the samples.", NOTES[i].before,
                         buffer_string(names), problems->percents[i]);
        else if (problems->counts[i])
            builder_note(builder, "%s%s", NOTES[i].before, buffer_string(names));
        has_warned |= is_grave && i != PROBLEM_DWARF_UNREADABLE;
        buffer_free(names);
    }
    buffer_free(&problems->most_stripped);
    return has_warned;
}
