/* Actions that take the view out of the program. */
#include "ui/app/actions.h"

#include "ui/content/command_line.h"
#include "ui/content/process_words.h"
#include "ui/reports/report.h"

/* Terminals silently ignore a longer request to copy. */
enum { MOST_ROWS_COPIED = 200 };

static Settings focused_settings(const App *app) {
    Settings settings = app->settings;
    static const ListKind LISTS[] = {
        [TREE_CALLERS] = LIST_CALLERS, [TREE_CALLEES] = LIST_CALLEES, [TREE_CHAINS] = LIST_CHAINS};
    if (app->focus != FOCUS_MAIN)
        settings_choose_subject(&settings, LISTS[app_side_pane(app, app->focus).shape],
                                (Subject){app->sides_subject->name, app->sides_subject->key});
    return settings;
}

static void write_view(App *app, const char *form_name, size_t most_rows) {
    Settings settings = focused_settings(app);
    Outline outline = app_focused_pane(app)->outline;
    Report report = {.title = app->options.title,
                     .study = app->study,
                     .settings = &settings,
                     .outline = &outline};
    if (most_rows && outline.rows.count > most_rows) {
        outline.rows.count = most_rows;
        report.remark = "Only the first rows are here.";
    }
    settings.top = settings.top ? settings.top : most_rows;
    char *bytes = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&bytes, &length);
    if (!out)
        memory_exhausted();
    const ReportForm *form = report_form_named(form_name);
    /* A picture has no rows of its own, so it is written as its tree. */
    if (app_main_pane(app)->picture)
        report_print(report, form, out, &(Error){0});
    else
        form->write(&report, out);
    if (fclose(out) != 0)
        memory_exhausted();
    buffer_add(&app->effect_text, (Text){bytes, length});
    free(bytes);
}

void action_print(App *app) {
    write_view(app, "text", 0);
    app->effect = EFFECT_SAVE;
}

void action_copy_view(App *app) {
    write_view(app, "markdown", MOST_ROWS_COPIED);
    app->effect = EFFECT_COPY;
    app_say(app, "Sent the view to the clipboard. If your terminal ignores that, P writes a file.");
}

void action_copy_process(App *app) {
    ProcessRef process = app_process(app);
    if (!process.profile) {
        app_say(app, "Only the steps of a recording have commands.");
        return;
    }
    describe_command_in_place(process, &app->effect_text);
    app->effect = EFFECT_COPY;
    app_say(app, "Sent: %s", buffer_string(&app->effect_text));
}

void action_copy_command(App *app) {
    Settings settings = focused_settings(app);
    command_add_whole(&app->effect_text, &settings, app->study);
    app->effect = EFFECT_COPY;
    app_say(app, "Sent: %s", buffer_string(&app->effect_text));
}
