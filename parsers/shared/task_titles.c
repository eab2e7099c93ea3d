#include "parsers/shared/task_titles.h"

typedef struct {
    int64_t pid, tid;
    Text name, command;
} Title;

static Text unquoted(Text text) {
    Text inner = text;
    return text_take_prefix(&inner, "\"") && text_take_suffix(&inner, "\"") ? inner : text;
}

/* A hexadecimal number is a pthread's address, not a thread id that other tools know. */
static bool take_id(Text *text, int64_t *id) {
    bool in_brackets = text_take_prefix(text, "(");
    bool taken = text_starts_with(*text, "0x") ? text_take_hex(text, &(uint64_t){0})
                                               : text_take_digits(text, id);
    return taken && (!in_brackets || text_take_prefix(text, ")"));
}

static bool read_words(Text text, Title *title) {
    if (text_take_prefix(&text, "process ") || text_take_prefix(&text, "Process ")) {
        if (!text_take_digits(&text, &title->pid))
            return false;
        if (text_take_prefix(&text, ":"))
            title->command = unquoted(text);
        if (!text.length || title->command.length)
            return true;
    }
    if (!(text_take_phrase(&text, "thread ") || text_take_phrase(&text, "Thread ")) ||
        !take_id(&text, &title->tid))
        return false;
    bool has_name = text_take_prefix(&text, ": ") || text_starts_with(text, " \"");
    title->name = unquoted(text_trim(text));
    return has_name || !text.length;
}

static bool read_bracketed(Text text, Title *title) {
    if (!text_take_prefix(&text, "[") || !text_take_suffix(&text, "]"))
        return false;
    Text id = text_take_last_word(&text);
    title->name = text;
    return text_take_prefix(&id, "tid=") && text_to_digits(id, &title->tid);
}

static bool read_suffixed(Text text, Title *title) {
    size_t dash = text_find_last_byte(text, '-');
    Text ids = text_from(text, dash);
    title->name = text_before(text, dash);
    return text_take_prefix(&ids, "-") && text_take_digits(&ids, &title->pid) &&
           text_take_prefix(&ids, "/") && text_to_digits(ids, &title->tid);
}

bool task_read_title(Builder *builder, Text text, Task *task) {
    static bool (*const FORMS[])(Text, Title *) = {read_words, read_bracketed, read_suffixed};
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        Title title = {.pid = task->pid, .tid = ABSENT};
        if (!FORMS[i](text, &title))
            continue;
        task->pid = title.pid;
        task->tid = title.tid;
        task->bare_name = builder_string(builder, title.name);
        if (title.command.length)
            task->process_name = builder_string(builder, title.command);
        task->flags |= TASK_NAME_HOLDS_IDS;
        return true;
    }
    return false;
}
