/* What each action of the table of keys does. */
#pragma once

#include <stddef.h>

/* Each key of the action is pressed in turn, between `before` and `after`, and so is no key.
 *
 * What is then seen is the 80x24 screen, "cursor: TEXT" for what is in reverse video, and what the
 * last key asked for: "quit", "repaint", "save TEXT", "copy TEXT" or "edit PATH:LINE" after
 * "effect: ". Each run of spaces and bars counts as one space. */
typedef struct {
    const char *keys; /* the action's; then " | " and those under --keys vi, if they differ */
    const char *help;
    const char *arguments; /* with spaces between, as keys are */
    const char *before;
    const char *shows; /* seen only with the key */
    const char *hides; /* seen only without it */
    const char *after;
} KeyCase;

/* NULL past the last one. */
const KeyCase *key_case_at(size_t index);
