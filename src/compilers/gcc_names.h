/* The names of the declarations and types in a running GCC. */
#pragma once

#include "src/compilers/gcc_program.h"
#include "src/system/remote.h"

/* Replaces `out` with the name and its scopes, without template arguments. Anything that makes no
 * sense is "(unnamed)". Returns whether it is a type. */
bool gcc_name_of(const GccProgram *program, Remote *remote, uint64_t tree, Buffer *out);
/* Replaces `out` with the name of the pass. */
void gcc_name_of_pass(Remote *remote, uint64_t pass, Buffer *out);
