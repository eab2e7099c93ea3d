/* A guess at whether a file uses a header that it includes. Only a trial can tell. */
#pragma once

#include "model/base/text.h"

/* Whether no word of the file's `code`, which ends in NUL, is named after the header. */
bool header_looks_unused(Text header, Text file, Text code);
