#include "tests/support/kiln.h"

#include "tests/support/shell.h"
#include "tests/support/tools.h"

void require_recording(void) {
    require_tool("cc");
    require_tool("perf");
    if (!CAN_DISASSEMBLE_KILN || shell_run(RECORD "true")->status)
        skip();
}
