/* The positions in a trace's JSON that the parser recognises. */
#pragma once

#include "parsers/formats/v8/tree.h"

enum {
    /* Those of samples come first, after V8's own. */
    DATA = V8_PLACE_COUNT,
    PROFILE,
    PROFILE_START,
    SAMPLED_IDS,
    SAMPLED_ID,
    DELTAS,
    DELTA,
    SAMPLED_LINES,
    SAMPLED_LINE,
    FRAMES,
    FRAME,
    FRAME_NAME,
    FRAME_PARENT,
    FRAME_HOME_LINE,
    IGNORED,

    DOCUMENT,
    BARE_EVENTS,
    EVENTS,
    EVENT,
    SAMPLES,
    SAMPLE,
    ARGUMENTS,
    SCOPED_ID,
    PHASE,
    TIME,
    DURATION,
    AVERAGE,
    BEGINNING,
    WEIGHT,

    /* An event keeps the texts of the rest. */
    NAME,
    DETAIL,
    GIVEN_NAME,
    CATEGORY,
    SCOPE,
    ID,
    LOCAL_ID,
    FRAME_ID,
    PROCESS,
    THREAD,
    PLACE_COUNT,
};

_Static_assert((int)PLACE_COUNT <= JSON_PLACES, "the walk has room for every place");
