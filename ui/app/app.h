/* The interactive program as a state machine: events go in; a canvas and effects come out.
 * It needs no terminal, and never waits. */
#pragma once

#include "ui/screen/canvas.h"
#include "ui/screen/event.h"
#include "ui/settings.h"

typedef struct App App;

typedef struct {
    const char *title; /* names the inputs */
    bool vi_keys;
    const char *program, *operands; /* what comes before and after the settings in a command line */
    Progress *progress;             /* watches slow queries; may be NULL */
} AppOptions;

/* The study must have applied the settings, and must outlive the app. */
App *app_create(Study *study, const Settings *settings, AppOptions options);
void app_free(App *app);

void app_handle(App *app, Event event);
/* While a key repeats, the panes that follow the cursor are left blank: nobody could read them. */
void app_hurry(App *app, bool hurried);
/* Also notes where things were drawn, for paging and the mouse. */
void app_render(App *app, Canvas *canvas);

/* What only the world outside can do. */
typedef enum {
    EFFECT_NONE,
    EFFECT_QUIT,
    EFFECT_REPAINT,
    EFFECT_SAVE, /* write `text` to a new file */
    EFFECT_COPY, /* send `text` to the clipboard */
    EFFECT_EDIT, /* open the absolute path in `text` at `line` */
} EffectKind;

typedef struct {
    EffectKind kind;
    Text text; /* lasts until the next event */
    uint32_t line;
} Effect;

/* What the last event asked for. */
Effect app_effect(const App *app);
/* Shows a message until the next event. */
void app_say(App *app, const char *format, ...) PRINTF_LIKE(2);
