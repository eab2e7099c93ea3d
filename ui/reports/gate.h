/* Decides whether a comparison fails a build. */
#pragma once

#include "ui/content/settings.h"

typedef enum { GATE_PASSED, GATE_TRIPPED, GATE_UNDECIDED } Verdict;

/* Judges the summed self cost of the selected rows against `limit`, a growth in percent.
 * Unless it passes, `reasons` gets lines that say why, and which rows are responsible. */
Verdict gate_judge(Study *study, const Settings *settings, double limit, Buffer *reasons);
