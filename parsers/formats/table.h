/* Every format that can be read. The loader knows them only through this. */
#pragma once

#include "parsers/shared/format.h"

/* NULL past the last one. */
const Format *format_at(size_t index);
const Format *format_named(const char *name);

/* What to say of a directory in which no format finds a file. */
extern const char NOTHING_IN_DIRECTORY[];
/* What to say of an executable that is named without a profile. */
extern const char PROGRAM_WITHOUT_PROFILE[];
