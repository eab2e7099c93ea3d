#include "src/effects.h"

#include "src/editor.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>

static void save(Text text, App *app) {
    char name[32];
    FILE *file = NULL;
    unsigned number = 0;
    do {
        snprintf(name, sizeof name, "proftui.%u.txt", ++number);
        file = fopen(name, "wxe");
    } while (!file && errno == EEXIST);
    bool is_created = file != NULL;
    void (*on_size_limit)(int) = signal(SIGXFSZ, SIG_IGN);
    bool written = file && fwrite(text.start, 1, text.length, file) == text.length;
    if (file && fclose(file) != 0)
        written = false;
    if (written)
        app_say(app, "Wrote %s", name);
    else
        app_say(app, "Cannot write %s: %s", name, strerror(errno));
    if (!written && is_created)
        remove(name);
    signal(SIGXFSZ, on_size_limit);
}

static void edit(Effect effect, App *app, Terminal *terminal) {
    Error error = {0};
    terminal_leave(terminal);
    if (!editor_run(effect.text.start, effect.line, terminal_descriptor(terminal), &error))
        app_say(app, "%s", error.message);
}

void effect_perform(Effect effect, App *app, Terminal *terminal) {
    if (effect.kind == EFFECT_REPAINT)
        terminal_invalidate(terminal);
    else if (effect.kind == EFFECT_SAVE)
        save(effect.text, app);
    else if (effect.kind == EFFECT_COPY)
        terminal_copy(terminal, effect.text);
    else if (effect.kind == EFFECT_EDIT)
        edit(effect, app, terminal);
}
