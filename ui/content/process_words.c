#include "ui/content/process_words.h"

#include "ui/content/command_line.h"

void describe_command(ProcessRef process, Buffer *out) {
    Buffer command = {0};
    for (size_t i = 0; i < facts_of(process)->word_count; i++)
        command_add_word(&command, word_of(process, i));
    buffer_add(out, text_from(buffer_text(&command), 1));
    buffer_free(&command);
}

void describe_command_in_place(ProcessRef process, Buffer *out) {
    const RecordedProcess *facts = facts_of(process);
    if (facts->directory) {
        buffer_add_string(out, "cd");
        command_add_word(out, profile_string(process.profile, facts->directory));
        buffer_add_string(out, " && ");
    }
    describe_command(process, out);
}

void describe_ending(const RecordedProcess *process, Buffer *out) {
    if (process->status != NO_STATUS)
        buffer_printf(out, "%s %d", process->status < 0 ? "signal" : "exit", abs(process->status));
}

void remark_on_processes(const Node *node, Buffer *out) {
    const RecordedProcess *process = node->process ? facts_of(*node->process) : NULL;
    uint32_t flags = process ? process->flags : node->label->flags;
    if (flags & FUNCTION_FAILED) {
        buffer_add_string(out, " (failed)");
    } else if (process && process_has_failed(process)) {
        buffer_add_string(out, " (");
        describe_ending(process, out);
        buffer_add_byte(out, ')');
    }
    if (flags & FUNCTION_CACHED)
        buffer_add_string(out, flags & FUNCTION_COMPILED ? " (some ccache hits)" : " (ccache hit)");
    if (flags & FUNCTION_UNTRACED)
        buffer_add_string(out, " (untraced)");
    if (flags & FUNCTION_UNFINISHED)
        buffer_add_string(out, " (unfinished)");
}
