/* An address space. NULL is the empty one, and a copy shares its memory until either changes. */
#pragma once

#include "parsers/native/binaries.h"

typedef struct Maps Maps;

Maps *maps_copy(Maps *maps);
void maps_free(Maps *maps);

/* The mapping replaces whatever it overlaps. */
void maps_add(Maps **maps, Mapping mapping);
/* NULL if nothing is mapped there. The result lasts until the next change. */
const Mapping *maps_find(const Maps *maps, uint64_t address);
