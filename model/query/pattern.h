/* PCRE2 patterns. They ignore case unless they hold a capital. */
#pragma once

#include "model/base/error.h"

typedef struct Pattern Pattern;

/* NULL, with `error` set, when the source does not compile. */
Pattern *pattern_compile(const char *source, Error *error);
void pattern_free(Pattern *pattern);
const char *pattern_source(const Pattern *pattern);

bool pattern_matches(Pattern *pattern, Text subject);
/* For interned strings that outlive the pattern: each is matched about once. */
bool pattern_matches_interned(Pattern *pattern, const char *subject);
/* The first group that took part in the match, or the whole match if there is none. */
bool pattern_capture(Pattern *pattern, Text subject, Text *capture);

/* A pattern that exceeds its match limits stops matching. This sets `error` if that happened. */
bool pattern_stayed_in_bounds(const Pattern *pattern, Error *error);

/* Appends a pattern that matches the text literally. */
void pattern_quote(Text text, Buffer *out);
