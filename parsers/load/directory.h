/* Reads a build directory: the traces anywhere under it, and its own .ninja_log. */
#pragma once

#include "parsers/load/load.h"

Profile *load_directory(const char *path, const LoadOptions *options, Error *error);
