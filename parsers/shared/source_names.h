/* The names of the files that compilers take. */
#pragma once

#include "model/base/text.h"

/* Whether it ends as a C, C++, Objective-C or Fortran source does. */
bool path_is_source(Text path);
