/* Undoes what terminals, browsers, mail and CI logs do to a line of text. */
#pragma once

#include "model/base/buffer.h"

/* Whether paste_clean would change anything in the text. Fast enough for every byte read. */
bool paste_needs_cleaning(Text text);
/* Drops escape sequences, byte-order marks and NULs, and turns no-break spaces and form feeds
 * into spaces. The result lives in `scratch`. */
Text paste_clean(Text line, Buffer *scratch);

/* What a log or a mail put before its lines. */
typedef struct {
    bool present;
    bool numbered; /* as by cat -n, nl or grep -n */
    char tag[64];  /* a word that repeats on every line, such as "[java]" or "web_1 |" */
} LogPrefix;

/* The longest run of lines that start with consecutive numbers. Empty if it is a small part. */
Text paste_find_numbered_lines(Text lines);
/* Judges from a sample of lines whether they carry timestamps, quote marks or, if one is allowed, a
 * tag. A profile's own lines can look numbered or tagged, so the caller has the last word on both.
 */
LogPrefix paste_find_prefix(Text lines, bool numbered, bool may_have_tag);
Text paste_strip_prefix(Text line, const LogPrefix *prefix);
