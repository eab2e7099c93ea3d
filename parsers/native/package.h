/* Where the symbols of a stripped binary can be had. Nothing is run or fetched. */
#pragma once

#include "model/base/buffer.h"

/* Appends what to do, as the end of a sentence. */
void package_advise_on_symbols(Text path, Buffer *out);
