/* Source locations that JIT compilers and interpreters write into a symbol's text. */
#pragma once

#include "model/base/text.h"

typedef struct {
    Text name; /* empty for an anonymous function */
    Text file;
    uint32_t line; /* 0 when there is none */
} SymbolLocation;

/* Recognises `name(file:12)`, `name (file:12)`, V8's `JS:*name file:12:3` and Python's
 * `py::name:file`. */
bool symbol_split_location(Text symbol, SymbolLocation *location);

/* Recognises `name (url:12:3)`, where the column may be missing. */
bool symbol_split_script_location(Text symbol, SymbolLocation *location);

/* Takes ":12" from the end of the text. */
bool symbol_take_line(Text *text, uint32_t *line);
