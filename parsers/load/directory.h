/* Reads a directory: one recording, or a build's log with the profiles of its units. */
#pragma once

#include "parsers/load/load.h"

Profile *load_directory(const char *path, const LoadOptions *options, Error *error);
