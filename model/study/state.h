/* Private to the files that implement study.h. */
#pragma once

#include "model/costs/analysis.h"
#include "model/study/study.h"

struct Study {
    Runs runs;
    ARRAY(Analysis *) analyses; /* by run */
    Pattern *filter;
    Summary summary;
    StringPool notes;  /* each run's notes, saying which run they are of */
    Buffer query_note; /* one that depends on the chosen metric, or empty */
};

/* The analysis that the header describes. */
static inline Analysis *study_current(const Study *study) {
    return ARRAY_LAST(study->analyses);
}

void study_summarise(Study *study);
/* The part of the summary that a new filter changes. */
void study_summarise_matches(Study *study);
