/* Reads a clang's trace in CPU time. It holds wall time, which a busy machine stretches. */
#pragma once

#include "src/compilers/compile.h"

/* Takes the compile's trace, and gives it a profile if that can be read. */
void clang_profile_make(Compile *compile);
