/* The names of C++ functions whose debug entries have no mangled one. g++ leaves it out for all
 * that no other unit can call. */
#pragma once

#include "model/base/buffer.h"

#include <elfutils/libdw.h>

/* Adds what stands before the function's own name, such as "(anonymous namespace)::Parser::". */
void debug_name_add_qualifiers(Dwarf_Die function, Buffer *out);
