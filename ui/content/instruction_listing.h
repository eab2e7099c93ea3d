/* A function's instructions, alone or under the source lines that they came from. */
#pragma once

#include "ui/content/settings.h"

/* Takes over `instructions`, a TREE_INSTRUCTIONS. */
Tree *instruction_listing_create(Study *study, Tree *instructions, const Settings *settings);
