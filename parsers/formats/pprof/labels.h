/* What the labels of pprof's samples say. Writers do not agree on their keys. */
#pragma once

#include "parsers/formats/pprof/message.h"

typedef struct {
    Task task;
    TaskId id;    /* the builder's, or NO_ID until it is needed */
    bool is_base; /* -diff_base subtracted the sample */
} Labels;

/* By node of the label tree. Free the result. */
Labels *pprof_read_labels(const Pprof *pprof, Parse *parse);
