/* A build in a few figures. */
#pragma once

#include "model/build/timeline.h"
#include "model/costs/analysis.h"

typedef struct {
    size_t units;
    size_t processes; /* of a recording */
    Figure front_end, back_end;
    Timeline timeline; /* without its figures for each step */
} BuildOverview;

/* Of what the analysis selects. All zeroes unless its metric is a build's. */
BuildOverview build_overview(const Analysis *analysis);
/* The mean wall time of the runs' last builds, in seconds; 0 if any run has no timeline. */
double build_mean_wall(Analysis *const *analyses, size_t count);

/* Which ways to divide a build have any rows, whatever the query. */
typedef struct {
    bool headers, includes, templates, optimised_functions, targets;
} BuildContents;

BuildContents build_contents(const Profile *profile);
