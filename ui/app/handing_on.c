/* Actions that take the view out of the program. */
#include "ui/app/state.h"

#include "ui/reports/report.h"

static void write_view(App *app, void (*write)(const Report *report, FILE *out)) {
    Settings settings = app->settings;
    if (app->focus != FOCUS_MAIN)
        *(app->focus == FOCUS_CALLERS ? &settings.callers : &settings.callees) =
            app->sides_subject->name;
    Report report = {.title = app->options.title,
                     .study = app->study,
                     .settings = &settings,
                     .outline = &app_focused_pane(app)->outline};
    char *bytes = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&bytes, &length);
    if (!out)
        memory_exhausted();
    write(&report, out);
    if (fclose(out) != 0)
        memory_exhausted();
    buffer_add(&app->effect_text, (Text){bytes, length});
    free(bytes);
}

void action_print(App *app) {
    write_view(app, report_write_text);
    app->effect = EFFECT_SAVE;
}
