/* Settings as the options that would set them. */
#pragma once

#include "ui/content/settings.h"

/* Appends a space and the word, quoted for a POSIX shell if it needs that. */
void command_add_word(Buffer *command, const char *word);
/* Appends --NAME=VALUE, which is safe whatever the value starts with. */
void command_add_option(Buffer *command, const char *name, const char *value);
void command_add_settings(Buffer *command, const Settings *settings, Study *study);

/* Reads what command_add_settings gives --row: ACTION:GROUP:KEY:NAME. */
bool command_read_row(Settings *settings, const char *value);
