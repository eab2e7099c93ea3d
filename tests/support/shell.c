#include "tests/support/shell.h"

#include "tests/support/screen.h"

static unsigned script_count;

const char *shell_path(const char *name) {
    static char path[4096];
    char own[64];
    snprintf(own, sizeof own, "script-%u/.here", script_count);
    snprintf(path, sizeof path, "%.*s/%s",
             TEXT_ARGS(text_directory(text_of(scratch_file(own, text_of(""))))), name);
    return path;
}

const Process *shell_run(const char *script) {
    static Process process;
    process_free(&process);
    script_count++;
    Buffer whole = {0};
    buffer_printf(&whole, "FIXTURES=$PWD PATH=${0%%/*}:$PATH; cd \"$1\" || exit; %s", script);
    process = process_run_command(
        WORDS("sh", "-c", buffer_string(&whole), PROFTUI_BINARY, shell_path("")), NULL);
    buffer_free(&whole);
    return &process;
}

const char *shell_output(const char *script) {
    const Process *process = shell_run(script);
    if (process->status != 0)
        fail_msg("status %d from: %s\n%s%s", process->status, script, buffer_string(&process->out),
                 buffer_string(&process->err));
    return buffer_string(&process->out);
}
