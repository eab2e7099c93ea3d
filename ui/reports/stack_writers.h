/* Whole stacks, for other tools. Each writes the profile's first metric. */
#pragma once

#include "model/profile/profile.h"

#include <stdio.h>

void write_folded(const Profile *profile, FILE *out);
/* profile.proto, in gzip. */
void write_pprof(const Profile *profile, FILE *out);
