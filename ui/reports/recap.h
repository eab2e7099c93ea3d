/* The few lines that follow a recorded build. */
#pragma once

#include "ui/content/settings.h"

#include <stdio.h>

/* The study has applied the settings, which are those of the timeline. */
void recap_print(Study *study, const Settings *settings, const char *path, FILE *out);

/* Above this, the recording is not read for a summary: that would take far more memory than
 * recording did. */
enum { RECAP_MOST_PROCESSES = 50000 };
void recap_print_unread(int64_t process_count, const char *path, FILE *out);
