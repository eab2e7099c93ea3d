/* Turns a symbol, as a profiler spelled it, into a function: demangled, and with any source
 * location that the text holds moved into its file and line. */
#pragma once

#include "model/profile/builder.h"

typedef struct Symbols Symbols;

Symbols *symbols_create(Builder *builder);
void symbols_free(Symbols *symbols);

/* The function's fields, for a parser that has more to add before builder_function(). */
Function symbols_describe(Symbols *symbols, Text symbol, StringId module);
/* Describes and adds the function. Repeated symbols cost one lookup. */
FunctionId symbols_function(Symbols *symbols, Text symbol, StringId module);

/* The one function that stands for all of a module's addresses without a name. */
FunctionId symbols_unknown(Symbols *symbols, StringId module);

/* A script's URL, or the path that a file: URL stands for. */
StringId symbols_file_of_url(Symbols *symbols, Text url);

/* Appends the demangled form of a C++ or Rust symbol. False if it is not mangled. */
bool symbol_demangle(Text symbol, bool with_parameters, Buffer *out);
