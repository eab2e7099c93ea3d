/* --output recording: a build's input as one file. */
#pragma once

#include "src/options.h"

/* Writes it to standard output. `profile` is what the options' inputs hold. */
bool keep_input(const Options *options, const Profile *profile, Error *error);
