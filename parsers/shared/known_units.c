#include "parsers/shared/known_units.h"

static const KnownUnit UNITS[] = {
    {"ns", "nanosecond", UNIT_SECONDS, 1},
    {"10ns", NULL, UNIT_SECONDS, 10},
    {"us", "microsecond", UNIT_SECONDS, 1000},
    {"\xc2\xb5s", NULL, UNIT_SECONDS, 1000}, /* the micro sign */
    {"\xce\xbcs", NULL, UNIT_SECONDS, 1000}, /* the Greek letter */
    {"ms", "millisecond", UNIT_SECONDS, 1000000},
    {"s", "second", UNIT_SECONDS, NANOSECONDS},
    {"B", "byte", UNIT_BYTES, 1},
    {"kB", "kilobyte", UNIT_BYTES, 1 << 10},
    {"MB", "megabyte", UNIT_BYTES, 1 << 20},
    {"GB", "gigabyte", UNIT_BYTES, 1 << 30},
};

static bool is_word(Text text, const char *word) {
    text_take_suffix(&text, "s");
    return word && (text_first(text) | 0x20) == word[0] && text_is(text_from(text, 1), word + 1);
}

const KnownUnit *unit_spelled(Text spelling) {
    for (const KnownUnit *unit = UNITS; unit < UNITS + COUNT_OF(UNITS); unit++)
        if (text_is(spelling, unit->symbol) || is_word(spelling, unit->word))
            return unit;
    return NULL;
}
