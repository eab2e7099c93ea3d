/* A function's instructions, as objdump prints them. */
#pragma once

#include "model/profile/locator.h"

/* Adds those from the code's start to its end. It names no callees. */
bool objdump_read(const char *path, MachineCode *code, Progress *progress, Error *error);
