/* Figures as people read them: "-" is unknown, "~" is estimated, and ">=" and "<" are bounds. */
#pragma once

#include "model/query/figure.h"

typedef struct {
    char text[64];
} Phrase;

Phrase number_percent(Figure figure);
/* Three or four digits: "1.49 s", "12.5 MiB", or for a count "205M". */
Phrase number_amount(Figure figure, const char *unit);
/* The same, with a count's unit spelled out: "205M cycles". */
Phrase number_with_unit(Figure figure, const char *unit);
/* Every digit: "204,668,284". */
Phrase number_in_full(Figure figure);

static inline Figure exactly(double value) {
    return (Figure){value, value, EXACT};
}

#define PLURAL(count) ((count) == 1 ? "" : "s")
