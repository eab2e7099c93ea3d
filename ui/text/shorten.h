/* Fits long names into few columns so that they stay recognisable. Each replaces `out`. */
#pragma once

#include "model/base/buffer.h"

/* Drops arguments, then template arguments, then leading scopes; the function's own name last. */
void shorten_name(Text name, int width, const char *ellipsis, Buffer *out);
/* Drops leading directories. */
void shorten_path(Text path, int width, const char *ellipsis, Buffer *out);
/* Drops the end. */
void shorten_end(Text text, int width, const char *ellipsis, Buffer *out);
/* Drops parts from the end, each with the separator before it: part of a number would be another
 * number. */
Text shorten_to_whole_parts(Text parts, int width, const char *separator);
/* As Java's own tools do: c.s.t.j.code.Type.hasTag. Any other name stays as it is. */
void shorten_java_package(Text name, Buffer *out);
