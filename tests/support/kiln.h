/* An optimised program and its recordings; tests/fixtures/kiln/record made them.
 *
 * Of 138 samples, the first 107 are in mix: 66 in its own code, 1 in stir, which was inlined into
 * it, and 40 in wedge, which was inlined into that. The rest are in fire (1) and its callee glaze.
 * perf script --inline and perf annotate give the same counts. */
#pragma once

#define KILN_ROOT "--symfs=kiln"
#define KILN KILN_ROOT, "kiln/kiln.data"

/* This machine's objdump may know no other instructions than its own. */
#ifdef __x86_64__
#define CAN_DISASSEMBLE_KILN true
#else
#define CAN_DISASSEMBLE_KILN false
#endif

#define RECORD "perf record -q -N -e cpu-clock:u -F 999 "

/* Skips the test unless it can compile a program for x86-64 and record it. */
void require_recording(void);
