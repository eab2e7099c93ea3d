/* The locator of a binary. */
#pragma once

#include "model/profile/builder.h"
#include "parsers/native/image.h"

/* What its debug information can tell: LINES_NONE, LINES_PRESENT or LINES_UNREADABLE. */
LineSource image_line_source(const Image *image);

/* Gives the module a locator, which takes over the image and leaves it zeroed. That was opened for
 * `wanted`, and the locator answers for that build even if another takes its place. */
void image_give_to_module(Image *image, const Wanted *wanted, Module *module);
/* Opens the binary, and adds a module for it even if it is not found. */
ModuleId image_add_module(Builder *builder, const Wanted *wanted);
