/* Reads one input into a profile. */
#pragma once

#include "parsers/format.h"

/* Detects the format unless one is given. Returns NULL with `error` set, which must be the Error
 * that the input was opened with. */
Profile *read_profile(Input *input, const Format *format, Error *error);
