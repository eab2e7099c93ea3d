/* A seal proves that this user recorded a command on this machine. Only sealed commands are run
 * again. */
#pragma once

#include "model/base/buffer.h"

typedef struct {
    char text[41];
} Seal;

/* Sets `key` to the user's secret, created on first use, together with identifiers of this user and
 * this machine. False if there is no secret. */
bool seal_find_key(Buffer *key);
/* Each word of the command ends in NUL. */
Seal seal_command(Text key, Text program, Text directory, Text command);
