/* Trying the build without one #include line. Nothing runs until the user has seen the commands. */
#include "ui/app/actions.h"

#include "ui/content/process_words.h"
#include "ui/content/prose.h"
#include "ui/content/trial_rows.h"

static void add_prose(App *app, Buffer *marked, bool is_heading) {
    Buffer plain = {0};
    prose_unmark(buffer_string(marked), &plain);
    overlay_add(&app->overlay,
                (OverlayItem){.text = buffer_string(&plain), .is_heading = is_heading});
    buffer_free(&plain);
    buffer_free(marked);
}

static void start_trial(App *app) {
    buffer_add_string(&app->effect_text, app->line_to_try);
    app->effect = EFFECT_TRY;
}

static void show_plan(App *app, const TrialPlan *plan) {
    Buffer text = {0};
    overlay_open(&app->overlay, "Try it? Enter runs these commands", false);
    app->overlay.confirm = start_trial;
    app->line_to_try = plan->line->name;
    trial_write_purpose(plan, &text);
    add_prose(app, &text, true);
    ARRAY_EACH (unit, plan->units) {
        buffer_clear(&text);
        describe_command_in_place(trial_process(plan, unit), &text);
        overlay_add(&app->overlay, (OverlayItem){.text = ""});
        overlay_add(&app->overlay, (OverlayItem){.text = buffer_string(&text)});
    }
    buffer_free(&text);
}

void action_try(App *app) {
    const Label *label = app_label(app);
    if (!label || !label->include) {
        app_say(app, "Only an #include line can be tried.");
        return;
    }
    Buffer line = {0};
    buffer_printf(&line, "%s:%u", label->file, label->line);
    TrialPlan plan;
    Error error = {0};
    if (study_plan_trial(app->study, line.bytes, &plan, &error))
        show_plan(app, &plan);
    else
        app_show_trial(app, NULL, &error);
    trial_plan_free(&plan);
    buffer_free(&line);
}

void app_show_trial(App *app, const TrialResult *result, const Error *failure) {
    Buffer text = {0};
    bool was_tried = result && !error_is_set(failure);
    overlay_open(&app->overlay, was_tried ? "Trial" : "Not tried", false);
    if (!was_tried) {
        overlay_add(&app->overlay, (OverlayItem){.text = failure->message});
        return;
    }
    ARRAY_PUSH(app->trials, *result);
    trial_write_outcome(result, &text);
    add_prose(app, &text, true);
    trial_write_detail(result, &text);
    add_prose(app, &text, false);
}

const TrialResult *app_trial_of(const App *app, const Label *label) {
    for (size_t i = app->trials.count; label->include && i-- > 0;)
        if (app->trials.items[i].line->include == label->include)
            return &app->trials.items[i];
    return NULL;
}
