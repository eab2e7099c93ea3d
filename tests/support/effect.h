/* Judges an option or a key by what is seen with it and without it. */
#pragma once

#include "model/base/buffer.h"

/* Appends the text with each run of spaces and bars as one space, so that cases do not depend on
 * the widths of columns. */
void add_squeezed(Buffer *out, Text text);

/* `shows` must be seen only with it, and `hides` only without it. One of them may be NULL. */
void assert_effect(const char *with, const char *without, const char *shows, const char *hides);
