/* Puts arbitrary bytes through the program, for the fuzzers and for the tests that replay what they
 * found. These check only what holds for any input, and leave the rest to the sanitizers. */
#pragma once

#include "parsers/shared/format.h"

/* Loads the bytes as `format`, or with NULL as whatever they look like, and shows a few reports
 * and screens that `seed` chooses. Returns whether they held a profile. */
bool exercise_input(Text bytes, const Format *format, uint64_t seed);

/* The first byte chooses a profile to open. Each later one is typed, unless it is one of these. */
enum {
    SCRIPT_KEY = 0x80,    /* and up: PRESS_UP and those after it; the mouse's take an x and a y */
    SCRIPT_RESIZE = 0x8e, /* takes a width and a height */
    SCRIPT_PHRASE = 0x90, /* and up: types a whole command */
    SCRIPT_END = 0xa0,
    SCRIPT_RELEASE = SCRIPT_END, /* lets the mouse button go, at an x and a y */
};
void exercise_keys(Text script);

/* Fails the test if the text could act on a terminal. */
void assert_harmless(Text output);
