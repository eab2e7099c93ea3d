/* A finding in words, which are marked as prose.h says. */
#pragma once

#include "model/study/study.h"

typedef struct {
    Buffer change;     /* one line */
    Buffer why;        /* what was seen, and how to change it */
    Buffer confidence; /* how far its saving can be trusted */
} FindingWords;

FindingWords finding_words(const Finding *finding, const Findings *all, const Profile *profile);
void finding_words_free(FindingWords *words);
const char *finding_kind_name(FindingKind kind);
/* "CPU" or "wall". */
const char *finding_clock(const Finding *finding, const Profile *profile);
