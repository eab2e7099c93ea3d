/* Pieces of text that several profilers' tables have in common. */
#pragma once

#include "model/base/text.h"

/* Takes a word that is a number with a decimal point, which tells a time or a share from a count.
 */
bool take_pointed_number(Text *line, double *value);
/* A line of dashes. */
bool is_rule(Text line);
/* `Class#method` or `#toplevel`, but not C++'s `{lambda()#1}`. */
bool is_ruby_method(Text name);
