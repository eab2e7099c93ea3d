/* Finds an input's format from its content. */
#pragma once

#include "parsers/formats/table.h"

typedef struct {
    const Format *format;
    LogPrefix prefix;
    bool was_named;
    bool tag_may_be_name; /* the lines score the same with the prefix's tag as without */
} Detection;

/* Consumes nothing. With a `forced` format, only the prefix is sought. On failure the format is
 * NULL and `error` says why. */
Detection detect_format(Input *input, const Format *forced, Error *error);
