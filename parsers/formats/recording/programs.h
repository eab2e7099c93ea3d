/* The programs that builds run, known by their names. */
#pragma once

#include "model/base/text.h"

typedef enum {
    ROLE_UNKNOWN,
    /* The toolchain. These may have a target before their name, and they read response files. */
    ROLE_DRIVER, /* gcc, clang */
    ROLE_PREPROCESSOR,
    ROLE_COMPILER, /* cc1plus, and the others that a driver starts */
    ROLE_ASSEMBLER,
    ROLE_LINKER,
    ROLE_ARCHIVER,
    ROLE_RUSTC,
    ROLE_JAVAC,
    ROLE_GO_COMPILER,
    ROLE_GO_LINKER,
    ROLE_LAUNCHER, /* ccache, libtool: its arguments are one of those commands */
    /* The rest. */
    ROLE_MAKE,
    ROLE_NINJA,
    ROLE_CMAKE,
    ROLE_SHELL,
    ROLE_INTERPRETER,
    ROLE_JAVA,
    ROLE_WRAPPER,   /* it only runs its arguments */
    ROLE_MULTITOOL, /* its first operand says what it does */
    ROLE_COUNT,
} Role;

/* Of a command's first word. */
Role program_role(Text path);

static inline bool role_is_in_toolchain(Role role) {
    return role >= ROLE_DRIVER && role <= ROLE_LAUNCHER;
}

/* Of the file that a process runs: whether it is a compiler that proftui looks into. */
bool program_is_gcc(Text path);
bool program_is_clang(Text path);

/* Whether it has a daemon, a container or another machine do the work. */
bool program_hands_work_on(Text name);
