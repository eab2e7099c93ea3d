/* Fits long names into few columns so that they stay recognisable. Each replaces `out`. */
#pragma once

#include "model/base/buffer.h"

/* Drops arguments, then template arguments, then leading scopes; the function's own name last. */
void shorten_name(Text name, int width, const char *ellipsis, Buffer *out);
/* Drops leading directories. */
void shorten_path(Text path, int width, const char *ellipsis, Buffer *out);
/* Drops the end. */
void shorten_end(Text text, int width, const char *ellipsis, Buffer *out);
