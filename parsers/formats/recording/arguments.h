/* Reading a command's words, each of which ends in NUL. */
#pragma once

#include "parsers/shared/paths.h"

static inline Text take_argument(Text *words) {
    return text_take_until(words, '\0');
}

/* The value in "OPTION VALUE", "OPTION=VALUE" or "-oVALUE"; empty if there is none. */
Text arguments_value(Text words, const char *option);
/* Whether any word is in a list that has spaces between its words. */
bool arguments_hold(Text words, const char *list);
/* Takes all up to the next word that is no option, and no value of one of the `valued` options.
 * Returns that word, or an empty one. */
Text arguments_take_operand(Text *words, const char *valued);
