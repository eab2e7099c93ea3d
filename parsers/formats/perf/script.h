/* The samples that `perf script` prints. */
#pragma once

#include "parsers/formats/perf/script_addresses.h"

extern const Format PERF_SCRIPT_FORMAT;

/* Parses perf script's output. If `addresses` is not NULL, frames keep their addresses. */
void script_read(Parse *parse, ScriptAddresses *addresses);
