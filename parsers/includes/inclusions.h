/* The first inclusion of each header in one unit, as the compiler was seen to make it. */
#pragma once

#include "model/profile/profile.h"
#include "parsers/includes/source_files.h"

typedef struct {
    FileRead read;   /* without its `via` */
    uint32_t parent; /* an earlier inclusion, or NO_ID for the source itself */
    uint32_t line;   /* in the parent, or 0 if that is not known */
    Text path;       /* from the root, by the links that the compiler took */
    int64_t times_read;
} Inclusion;

typedef struct {
    ARRAY(Inclusion) items;
    IdMap of_file;
    size_t missing; /* headers that are not on this machine */
} Inclusions;

/* From one unit's profile, whose stacks nest its headers. A header's frame may have the line that
 * included it, and one that was parsed no times is precompiled. The source comes first. */
Inclusions inclusions_read(const Profile *profile, SourceFiles *files, Text directory,
                           FileId source);
void inclusions_free(Inclusions *inclusions);
