/* Input that is recognised but not read, and what to do with each kind. */
#pragma once

#include "parsers/shared/format.h"

/* Whether the input is more surely one of those kinds than the format that scored `to_beat`.
 * If so, `error` says what it is and which command helps. */
bool signature_refuses(const Preview *preview, Score to_beat, Error *error);
