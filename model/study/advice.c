/* What is really missing when a function has no source lines. */
#include "model/study/state.h"

static const Module *find_module(const Profile *profile, const Label *function) {
    ARRAY_EACH (module, profile->modules)
        if (!function->module || text_is(profile_text(profile, module->path), function->module))
            return module;
    return NULL;
}

static void advise_on_module(const Profile *profile, const Module *module, Buffer *out) {
    const char *name = text_base_name(profile_text(profile, module->path)).start;
    if (module->lines == LINES_LOST)
        buffer_printf(out, "%s was overwritten after the profile was opened. Record it again.",
                      name);
    else if (module->lines == LINES_UNREADABLE)
        buffer_printf(out,
                      "The debug information of %s is compressed with zstd, which this libelf "
                      "cannot read. Run objcopy --decompress-debug-sections on it.",
                      name);
    else if (module->lines == LINES_NO_BINARY || module->lines == LINES_OF_OTHER_BUILD)
        buffer_printf(out, "The recorded build of %s was not found. Give it with --symfs.", name);
    else if (module->lines == LINES_PRESENT)
        buffer_printf(out,
                      "%s has debug information, but none for this code. It may be a stub, or "
                      "come from an object or a static library that has none.",
                      name);
    else
        buffer_printf(out,
                      "%s has no debug information. Build it with -g and record it again, or "
                      "install its debug symbols.",
                      name);
}

static void advise(const Profile *profile, const Label *function, Buffer *out) {
    const Module *module = function ? find_module(profile, function) : NULL;
    if (function && text_starts_with(text_of(function->name), UNKNOWN_SYMBOL))
        buffer_add_string(out, "The profiler could not name this code, so it has no source.");
    else if (function && function->flags & FUNCTION_KERNEL)
        buffer_add_string(out,
                          "It is kernel code. For its lines, run perf annotate with a vmlinux.");
    else if (module && module->lines != LINES_GIVEN)
        advise_on_module(profile, module, out);
    else if (profile->metrics.items[profile->default_metric].build)
        buffer_add_string(out, "A build's profile has no cost by line.");
    else if (profile->lines_advice && (module || !profile->modules.count))
        buffer_add_string(out, profile->lines_advice);
    else
        buffer_add_string(out, "The profiler recorded none for it.");
}

const char *study_explain_no_lines(Study *study, const Label *function) {
    const Level *level = study_level(study, true, &(Error){0});
    Buffer text = {0};
    buffer_add_string(&text, "The profile has no source lines for this function. ");
    advise(level_newest(level ? level : study->current)->profile, function, &text);
    const char *kept = arena_copy(&study->advice, buffer_text(&text));
    buffer_free(&text);
    return kept;
}
