/* The terminal's colours for each style. */
#pragma once

#include "ui/screen/canvas.h"

enum { DEFAULT_INK = -1 };
/* Each colour of text by itself and under the cursor, and then each shade of each box. */
enum { PALETTE_SIZE = 2 * TEXT_COLOURS + (COLOUR_COUNT - TEXT_COLOURS) * BOX_SHADES };

typedef struct {
    short front, behind;
    bool is_dim, is_underlined, is_reversed; /* in place of those, where there is no colour */
} Ink;

int palette_index(Style style);
/* Its colours are among xterm's 256, or else among the basic 8. */
Ink palette_ink(int index, bool has_256);
