/* A line of text being typed in the footer. */
#pragma once

#include "ui/app/app.h"

typedef struct {
    const char *label;
    const char *hint;                             /* shown while the line is empty */
    void (*edited)(App *app, const char *text);   /* may be NULL, as may `cancelled` */
    bool (*accepted)(App *app, const char *text); /* false keeps the prompt open */
    void (*cancelled)(App *app);
} PromptKind;

typedef struct {
    const PromptKind *kind; /* NULL while no prompt is open */
    Buffer text;
    size_t caret;
} Prompt;

void prompt_open(Prompt *prompt, const PromptKind *kind, const char *text);
void prompt_handle(App *app, int key);
