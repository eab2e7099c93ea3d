/* The programs that do not run as usual while they are traced. */
#pragma once

#include "model/base/id_map.h"
#include "model/base/text.h"

#include <sys/types.h>

typedef enum {
    HAZARD_NONE,
    HAZARD_SANITIZER, /* LeakSanitizer traces the program's own threads when it exits */
    HAZARD_DEBUGGER,  /* it traces others, and a process has one tracer at most */
    HAZARD_PRIVILEGE, /* the kernel withheld its setuid, setgid or capabilities for good */
} Hazard;

/* Checks a process that has just run exec on the program `name`. `known` caches results by file. */
Hazard hazard_of(pid_t process, Text name, IdMap *known);
