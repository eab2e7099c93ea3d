/* Private to work.c: the commands of compilers, linkers and archivers. */
#pragma once

#include "parsers/formats/recording/work.h"

/* `command` starts after the program's name. The title is left empty if it builds nothing. */
void toolchain_describe(Role role, Invocation command, Work *work);
/* Cargo ends the names of its outputs and folders with a hash, which differs between builds. */
Text without_cargo_hash(Text name);
