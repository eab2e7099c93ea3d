/* Settings as the options that would set them. */
#pragma once

#include "ui/content/settings.h"

/* Appends a space and the word, quoted for a POSIX shell if it needs that. */
void command_add_word(Buffer *command, const char *word);
/* Appends --NAME=VALUE, which is safe whatever the value starts with. */
void command_add_option(Buffer *command, const char *name, const char *value);
/* Appends a file to open: as an operand, unless that would read as an option. */
void command_add_input(Buffer *command, const char *path);
void command_add_settings(Buffer *command, const Settings *settings, Study *study);

/* The same, between the program and its operands. */
void command_add_whole(Buffer *command, const Settings *settings, Study *study);

/* Reads what command_add_settings gives --row: ACTION:GROUP:KEY:NAME. */
bool command_read_row(Settings *settings, const char *value);
