/* The programs that do not run as usual while they are traced. */
#pragma once

#include "model/base/id_map.h"
#include "model/base/text.h"

#include <sys/types.h>

typedef enum {
    HAZARD_NONE,
    HAZARD_SANITIZER, /* LeakSanitizer traces the program's own threads when it exits */
    HAZARD_DEBUGGER,  /* it traces others, and a process has one tracer at most */
    HAZARD_PRIVILEGE, /* the kernel has withheld what its file grants, and nothing can mend that */
} Hazard;

/* Of a process that has just begun the program called `name`. `known` remembers the files. */
Hazard hazard_of(pid_t process, Text name, IdMap *known);
