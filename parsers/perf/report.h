/* The text that `perf report` prints, or that is copied from its TUI. */
#pragma once

#include "parsers/format.h"

extern const Format PERF_REPORT_FORMAT;
