/* Naming a Lua function from the source text that defines it. */
#pragma once

#include "model/base/buffer.h"

/* Whether the text has `function`, perhaps a name, and a whole parameter list. */
bool lua_has_definition(Text source);
/* Appends the name that the last definition in the text is given, or else `function (a, b)`.
 * Spacing and line breaks make no difference to it. False if there is no definition. */
bool lua_label(Text source, Buffer *out);
