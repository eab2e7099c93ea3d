/* The macros that make a wait status. musl has only those that take one apart. */
#pragma once

#include <sys/wait.h>

#ifndef W_EXITCODE
#define W_EXITCODE(code, signal) ((code) << 8 | (signal))
#endif
#ifndef W_STOPCODE
#define W_STOPCODE(signal) ((signal) << 8 | 0x7f)
#endif
