/* Plays each input to the interface, as keys, mouse events and sizes. */
#include "tests/support/exercise.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    memory_on_exhaustion(abort);
    exercise_keys((Text){(const char *)bytes, length});
    return 0;
}
