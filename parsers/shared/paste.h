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
    char tag[64]; /* a word that repeats on every line, such as "[java]" or "web_1 |" */
} LogPrefix;

/* Judges from a sample of lines whether they carry timestamps, quote marks or a tag. */
LogPrefix paste_find_prefix(Text lines);
Text paste_strip_prefix(Text line, const LogPrefix *prefix);
