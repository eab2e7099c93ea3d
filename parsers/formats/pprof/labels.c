#include "parsers/formats/pprof/labels.h"

typedef enum { MEANS_NOTHING, THREAD_NAME, PROCESS_NAME, THREAD_ID, PROCESS_ID, IS_BASE } Meaning;

static Meaning meaning_of(Text key) {
    static const struct {
        const char *key;
        Meaning meaning;
    } KEYS[] = {
        {"thread", THREAD_NAME},        {"thread name", THREAD_NAME}, {"thread_name", THREAD_NAME},
        {"thread.name", THREAD_NAME},   {"thread_comm", THREAD_NAME}, {"comm", PROCESS_NAME},
        {"process_name", PROCESS_NAME}, {"tid", THREAD_ID},           {"thread id", THREAD_ID},
        {"thread_id", THREAD_ID},       {"thread.id", THREAD_ID},     {"pid", PROCESS_ID},
        {"process_id", PROCESS_ID},     {"process.pid", PROCESS_ID},  {"pprof::base", IS_BASE},
    };
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        if (text_is(key, KEYS[i].key))
            return KEYS[i].meaning;
    return MEANS_NOTHING;
}

static void apply_id(const Pprof *pprof, Parse *parse, uint64_t pair, int64_t *id) {
    uint32_t key = (uint32_t)((pair & ~NUMERIC_LABEL) >> 32);
    int64_t number = (uint32_t)pair;
    if (pprof_label_overflowed(pprof, key))
        builder_note(parse->builder, "There are too many processes or threads to tell apart.");
    else if (pair & NUMERIC_LABEL ||
             text_to_digits(profile_text(builder_profile(parse->builder),
                                         pprof_string(pprof, parse, (uint32_t)pair)),
                            &number))
        *id = number;
}

static void apply_label(const Pprof *pprof, Parse *parse, uint64_t pair, Labels *labels) {
    StringId key = pprof_string(pprof, parse, (pair & ~NUMERIC_LABEL) >> 32);
    Meaning meaning = meaning_of(profile_text(builder_profile(parse->builder), key));
    if (meaning == THREAD_ID || meaning == PROCESS_ID)
        apply_id(pprof, parse, pair, meaning == THREAD_ID ? &labels->task.tid : &labels->task.pid);
    else if (meaning == THREAD_NAME && pair & NUMERIC_LABEL)
        apply_id(pprof, parse, pair, &labels->task.tid);
    else if (pair & NUMERIC_LABEL || meaning == MEANS_NOTHING)
        return;
    else if (meaning == IS_BASE)
        labels->is_base = true;
    else
        *(meaning == THREAD_NAME ? &labels->task.name : &labels->task.process_name) =
            pprof_string(pprof, parse, (uint32_t)pair);
}

Labels *pprof_read_labels(const Pprof *pprof, Parse *parse) {
    const PathTree *tree = &pprof->labels;
    Labels *labels = NEW(Labels, tree->nodes.count);
    labels[PATH_ROOT] = (Labels){.task = task_named(0), .id = NO_ID};
    for (size_t id = 1; id < tree->nodes.count; id++) {
        labels[id] = labels[tree->nodes.items[id].parent];
        apply_label(pprof, parse, tree->nodes.items[id].key, &labels[id]);
    }
    return labels;
}
