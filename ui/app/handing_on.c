/* Actions that take the view out of the program. */
#include "ui/app/state.h"

#include "ui/reports/report.h"

static void write_view(App *app, const char *form_name) {
    Settings settings = app->settings;
    if (app->focus != FOCUS_MAIN) {
        settings.list = app->focus == FOCUS_CALLERS ? LIST_CALLERS : LIST_CALLEES;
        settings.subject = (Subject){app->sides_subject->name, app->sides_subject->key};
    }
    Report report = {.title = app->options.title,
                     .study = app->study,
                     .settings = &settings,
                     .outline = &app_focused_pane(app)->outline};
    char *bytes = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&bytes, &length);
    if (!out)
        memory_exhausted();
    const ReportForm *form = report_form_named(form_name);
    /* A flame graph has no rows of its own, so it is written as its tree. */
    if (app_main_pane(app)->is_flame)
        report_print(report, form, out, &(Error){0});
    else
        form->write(&report, out);
    if (fclose(out) != 0)
        memory_exhausted();
    buffer_add(&app->effect_text, (Text){bytes, length});
    free(bytes);
}

void action_print(App *app) {
    write_view(app, "text");
    app->effect = EFFECT_SAVE;
}
