#include "model/query/label.h"

#include "model/query/names.h"

/* The base name is tried too, so that ^libc finds /usr/lib/libc.so.6. */
static bool path_matches(const char *path, Pattern *pattern) {
    return path && (pattern_matches_interned(pattern, path) ||
                    pattern_matches_interned(pattern, text_base_name(text_of(path)).start));
}

/* The screen shows a unit by its source, so people type that. */
static bool source_matches(const Label *label, Pattern *pattern) {
    Buffer source = {0};
    bool matches =
        label_source_of_object(label, &source) && pattern_matches(pattern, buffer_text(&source));
    buffer_free(&source);
    return matches;
}

bool label_matches(const Label *label, Pattern *pattern) {
    if (label->flags & FUNCTION_UNLISTED)
        return false;
    return (!label->is_placeholder && pattern_matches(pattern, text_of(label->name))) ||
           path_matches(label->file, pattern) || path_matches(label->module, pattern) ||
           (label->include && path_matches(label->include->header, pattern)) ||
           source_matches(label, pattern);
}

bool label_is_named(const Label *label, const char *name) {
    return strcmp(label->name, name) == 0 || (label->symbol && strcmp(label->symbol, name) == 0);
}

bool label_is_nearly_named(const Label *label, const char *name) {
    if (label->include)
        return strcmp(label->file, name) == 0;
    if (!label_is_callable(label))
        return false;
    if (label->full_name)
        return strcmp(label->full_name, name) == 0;
    Text own = text_of(label->name);
    return text_equal(name_bare(text_of(name)), own) ||
           (text_contains(own, name) && text_is(name_bare(own), name));
}

static bool is_unit_or_step(const Label *label) {
    bool is_step = label->group == GROUP_FUNCTION && label->file && !label->detail_at &&
                   strcmp(label->name, label->file) == 0;
    return label->group == GROUP_UNIT || is_step;
}

bool label_is_named_by_object(const Label *label) {
    return is_unit_or_step(label) && name_gives_source(text_of(label->name));
}

bool label_source_of_object(const Label *label, Buffer *out) {
    return is_unit_or_step(label) && name_source_of_object(text_of(label->name), out);
}
