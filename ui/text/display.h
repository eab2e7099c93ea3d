/* Text from a profile, made safe to show. Input is bytes, shown as UTF-8. */
#pragma once

#include "model/base/buffer.h"

#include <stdio.h>

/* Call once, first. Returns whether the user's locale is UTF-8, so that the terminal can be
 * trusted with more than ASCII. Text is decoded and measured as UTF-8 either way. */
bool display_init(void);

/* Takes one character from a text that is not empty: its code point, or -1 for an invalid byte. */
int32_t display_take_code_point(Text *text);

typedef struct {
    Text bytes;
    int width; /* 0 for a mark that combines with the previous character */
} Character;

/* Takes one character from a text that is not empty. Whatever could act on the terminal or reorder
 * a line becomes "?", and a tab becomes a space. */
Character display_take(Text *text);
int display_width(Text text);
/* Whether the text takes no more than `width` columns. Quick on long texts. */
bool display_fits(Text text, int width);
/* The longest start of the text that fits, and what is left of it after skipping some columns. */
Text display_clip(Text text, int width);
Text display_skip(Text text, int columns);
void display_append(Buffer *out, Text text);
/* Prints a line in the program's name. `before` and `after` must be safe already. */
void display_message(FILE *out, const char *before, Text text, const char *after);
/* Takes as much as fits in the width, up to a space where it can, and the spaces after that. */
Text display_take_line(Text *text, int width);
