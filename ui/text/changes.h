/* Changes as people read them. The sign carries the meaning, so colour is never needed. */
#pragma once

#include "model/trees/tree.h"
#include "ui/text/glyphs.h"
#include "ui/text/numbers.h"

/* "+1.20 s", or by share "-3.50pt". */
Phrase change_amount(const Delta *delta, const char *unit, bool by_share);
/* "+12%", "new" or "gone". */
Phrase change_ratio(const Change *change, SortKey key, bool by_share);
/* "6→2" while that is short, else the difference. */
Phrase change_count(Figure before, Figure after, const Glyphs *glyphs);

/* The change in percent of what was there before: infinite from nothing, and NAN if unknown. */
double change_growth(const Change *change, SortKey key, bool by_share);
/* 1 if it grew, -1 if it shrank, and 0 if it is unchanged, unknown or noise. */
int change_direction(const Delta *delta, bool by_share);
bool change_is_noise(const Delta *delta, bool by_share);
