/* The few lines that follow a recorded build. */
#pragma once

#include "ui/content/settings.h"

#include <stdio.h>

/* The study has applied the settings, which are those of the timeline. */
void recap_print(Study *study, const Settings *settings, const char *path, FILE *out);
