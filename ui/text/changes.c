#include "ui/text/changes.h"

#include <math.h>
#include <stdio.h>

static double size_of(Figure figure, bool by_share) {
    return by_share ? figure.percent : figure.value;
}

static Phrase signed_phrase(Figure figure, double size, const char *magnitude) {
    Phrase phrase = {"-"};
    if (figure_known(figure))
        snprintf(phrase.text, sizeof phrase.text, "%s%s%.40s",
                 figure.certainty == EXACT || size == 0 ? "" : "~",
                 size == 0  ? ""
                 : size > 0 ? "+"
                            : "-",
                 size == 0 ? "0" : magnitude);
    return phrase;
}

Phrase change_amount(const Delta *delta, const char *unit, bool by_share) {
    double size = size_of(delta->figure, by_share);
    Phrase magnitude = number_amount(exactly(fabs(size)), unit);
    if (by_share)
        snprintf(magnitude.text, sizeof magnitude.text, fabs(size) < 9.995 ? "%.2fpt" : "%.1fpt",
                 fabs(size));
    return signed_phrase(delta->figure, size, magnitude.text);
}

double change_growth(const Change *change, SortKey key, bool by_share) {
    const Delta *delta = change_delta(change, key);
    double size = size_of(delta->figure, by_share);
    double before = fabs(size_of(costs_figure(&change->before, key), by_share));
    if (!figure_known(delta->figure))
        return NAN;
    if (size == 0)
        return 0;
    return before > 0 ? 100 * size / before : copysign(INFINITY, size);
}

Phrase change_ratio(const Change *change, SortKey key, bool by_share) {
    double growth = change_growth(change, key, by_share);
    Phrase phrase = {"-"};
    if (change->presence != IN_BOTH)
        return change->presence == IS_NEW ? (Phrase){"new"} : (Phrase){"gone"};
    if (growth == 0)
        return (Phrase){"0"};
    if (fabs(growth) >= 999.5)
        return growth > 0 ? (Phrase){">999%"} : (Phrase){"<-999%"};
    if (!isnan(growth))
        snprintf(phrase.text, sizeof phrase.text, fabs(growth) < 9.95 ? "%+.1f%%" : "%+.0f%%",
                 growth);
    return phrase;
}

Phrase change_count(Figure before, Figure after, const Glyphs *glyphs) {
    Phrase old = number_amount(before, "calls");
    Phrase young = number_amount(after, "calls");
    Phrase phrase = {"-"};
    Delta delta = {
        .figure = {after.value - before.value, 0, MAX(before.certainty, after.certainty)}};
    if (!figure_known(before) || !figure_known(after))
        return phrase;
    if (delta.figure.value == 0)
        snprintf(phrase.text, sizeof phrase.text, "=%.20s", young.text);
    else if (strlen(old.text) + strlen(young.text) <= 5)
        snprintf(phrase.text, sizeof phrase.text, "%.20s%s%.20s", old.text, glyphs->becomes,
                 young.text);
    else
        phrase = change_amount(&delta, "calls", false);
    return phrase;
}

bool change_is_noise(const Delta *delta, bool by_share) {
    return by_share ? delta->noise_in_share : delta->noise_in_amount;
}

int change_direction(const Delta *delta, bool by_share) {
    return change_is_noise(delta, by_share) ? 0 : COMPARE(size_of(delta->figure, by_share), 0);
}
