/* The samples that `perf script` prints. */
#pragma once

#include "parsers/formats/perf/script_addresses.h"

extern const Format PERF_SCRIPT_FORMAT;

/* Parses as that format does. With `addresses`, which may be NULL, frames keep theirs. */
void script_read(Parse *parse, ScriptAddresses *addresses);
