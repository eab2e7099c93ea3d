/* The interactive program as a state machine: gestures go in, and effects come out.
 * It needs no terminal, and never waits. ui/widgets/layout.h draws it. */
#pragma once

#include "ui/content/settings.h"
#include "ui/screen/gesture.h"

typedef struct App App;

typedef struct {
    const char *title; /* names the inputs */
    bool vi_keys;
    Progress *progress; /* watches slow queries; may be NULL */
} AppOptions;

/* The study must have applied the settings, and must outlive the app. */
App *app_create(Study *study, const Settings *settings, AppOptions options);
void app_free(App *app);

void app_handle(App *app, Gesture gesture);

/* What only the world outside can do. */
typedef enum {
    EFFECT_NONE,
    EFFECT_QUIT,
    EFFECT_REPAINT,
    EFFECT_SAVE, /* write `text` to a new file */
    EFFECT_COPY, /* send `text` to the clipboard */
    EFFECT_EDIT, /* open the absolute path in `text` at `line` */
    EFFECT_TRY,  /* compile without the FILE:LINE in `text`, and then call app_show_trial */
} EffectKind;

typedef struct {
    EffectKind kind;
    Text text; /* lasts until the next gesture */
    uint32_t line;
} Effect;

/* What the last gesture asked for. */
Effect app_effect(const App *app);
/* Shows a message until the next gesture. */
void app_say(App *app, const char *format, ...) PRINTF_LIKE(2);
/* Shows the result or, if `failure` is set, why there is none. */
void app_show_trial(App *app, const TrialResult *result, const Error *failure);
