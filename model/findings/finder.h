/* Private to this folder: each file looks for some kinds of finding. */
#pragma once

#include "model/costs/analysis.h"
#include "model/findings/findings.h"

/* A smaller saving is within the normal variation between builds. */
#define LEAST_SAVING_SECONDS 0.1

/* These take an analysis of the whole profile, grouped as they say. */
void find_includes(Findings *findings, const Analysis *by_include);
void find_headers_to_precompile(Findings *findings, const Analysis *by_include);
void find_templates(Findings *findings, const Analysis *by_instance);
/* These two need the metric that has the build's steps. */
void find_idle_cores(Findings *findings, const Analysis *by_function);
void find_repeats(Findings *findings, const Analysis *by_unit);
