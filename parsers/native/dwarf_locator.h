/* Source lines from a binary's debug information. */
#pragma once

#include "model/profile/locator.h"
#include "parsers/native/image.h"

bool dwarf_has_lines(const Image *image);
/* Takes over the image, which was opened for `wanted`, and leaves it zeroed. The locator answers
 * for that build even if another takes its place. NULL when it has no debug information. */
Locator *dwarf_locator_create(Image *image, const Wanted *wanted);
