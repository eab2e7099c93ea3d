#include "ui/text/numbers.h"

#include "model/base/buffer.h"

#include <math.h>
#include <stdio.h>

PRINTF_LIKE(2) static Phrase marked(Figure figure, const char *format, ...) {
    static const char *const MARKS[] = {
        [UNKNOWN] = "-", [EXACT] = "", [AT_LEAST] = ">=", [ESTIMATED] = "~", [AT_MOST] = "<"};
    Phrase phrase = {{0}};
    size_t used = strlen(MARKS[figure.certainty]);
    memcpy(phrase.text, MARKS[figure.certainty], used);
    va_list arguments;
    va_start(arguments, format);
    if (figure_known(figure))
        vsnprintf(phrase.text + used, sizeof phrase.text - used, format, arguments);
    va_end(arguments);
    return phrase;
}

Phrase number_percent(Figure figure) {
    double percent = figure.percent;
    if (fabs(percent) >= 999.95)
        return marked(figure, fabs(percent) < 1e6 ? "%.0f%%" : "%.0e%%", percent);
    if (figure.certainty != EXACT)
        return marked(figure, fabs(percent) < 9.995 ? "%.2f%%" : "%.1f%%", percent);
    return percent > 0 && percent < 0.005 ? marked(figure, "<0.01%%")
                                          : marked(figure, "%.2f%%", percent);
}

static int decimals_for(double value) {
    return fabs(value) < 9.995 ? 2 : fabs(value) < 99.95;
}

/* Divides by `step` until the value has at most three digits. */
static Phrase stepped(Figure figure, double value, double step, const char *const *suffixes) {
    while (fabs(value) >= 999.5 && suffixes[1]) {
        value /= step;
        suffixes++;
    }
    return marked(figure, "%.*f%s", decimals_for(value), value, *suffixes);
}

static Phrase seconds(Figure figure) {
    static const char *const FRACTIONS[] = {" ns", " us", " ms", NULL};
    double size = fabs(figure.value);
    if (size == 0)
        return marked(figure, "0 s");
    if (size < 0.9995)
        return stepped(figure, figure.value * NANOSECONDS, 1000, FRACTIONS);
    if (size >= 99999.5)
        return marked(figure, "%.*f h", decimals_for(size / 3600), figure.value / 3600);
    return marked(figure, "%.*f s", size < 99.995 ? 2 : size < 999.95, figure.value);
}

static bool is_count(const char *unit) {
    return strcmp(unit, UNIT_SECONDS) != 0 && strcmp(unit, UNIT_BYTES) != 0 &&
           strcmp(unit, UNIT_PERCENT) != 0;
}

Phrase number_amount(Figure figure, const char *unit) {
    static const char *const COUNTS[] = {"", "k", "M", "G", "T", "P", "E", NULL};
    static const char *const BYTES[] = {" B", " KiB", " MiB", " GiB", " TiB", " PiB", " EiB", NULL};
    double value = figure.value;
    bool whole = value == floor(value);
    if (strcmp(unit, UNIT_SECONDS) == 0)
        return seconds(figure);
    if (strcmp(unit, UNIT_PERCENT) == 0)
        return marked(figure, "%.2f%%", value);
    if (strcmp(unit, UNIT_BYTES) == 0)
        return whole && fabs(value) < 1000 ? marked(figure, "%.0f B", value)
                                           : stepped(figure, value, 1024, BYTES);
    if (whole && fabs(value) < 100000)
        return marked(figure, "%.0f", value);
    if (fabs(value) < 0.00995)
        return marked(figure, "%.1g", value);
    return stepped(figure, value, 1000, COUNTS);
}

Phrase number_with_unit(Figure figure, const char *unit) {
    if (!is_count(unit) || !figure_known(figure))
        return number_amount(figure, unit);
    bool in_full = figure.value == floor(figure.value) && fabs(figure.value) < 1e7;
    Text noun = text_before(text_of(unit), 24);
    if (figure.value == 1)
        text_take_suffix(&noun, "s");
    return marked(exactly(0), "%.30s %.*s",
                  (in_full ? number_in_full(figure) : number_amount(figure, unit)).text,
                  TEXT_ARGS(noun));
}

Phrase number_in_full(Figure figure) {
    char digits[32];
    char grouped[48] = {0};
    snprintf(digits, sizeof digits, "%.0f", fabs(figure.value));
    size_t count = strlen(digits);
    for (size_t from = 0, to = 0; from < count; from++) {
        if (from && (count - from) % 3 == 0)
            grouped[to++] = ',';
        grouped[to++] = digits[from];
    }
    return marked(figure, "%s%s", figure.value < 0 ? "-" : "", grouped);
}
