/* Turns the samples of a GCC into a profile, and checks them as it goes. */
#pragma once

#include "src/compilers/compile.h"
#include "src/compilers/gcc_sampler.h"

/* The compiler must be stopped at its exit. Sets the compile's profile, or else its basis to why
 * there is none. */
void gcc_profile_make(const GccSampler *sampler, Remote *remote, Compile *compile);
