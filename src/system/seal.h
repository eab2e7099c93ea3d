/* Shows that this user recorded a command on this machine, so that no other is run again. */
#pragma once

#include "model/base/buffer.h"

typedef struct {
    char text[41];
} Seal;

/* Replaces `key` with a secret of the user's, which is made when it is first needed, and with what
 * tells this user and this machine from others. False if there is no secret. */
bool seal_find_key(Buffer *key);
/* Each word of the command ends in NUL. */
Seal seal_command(Text key, Text program, Text directory, Text command);
