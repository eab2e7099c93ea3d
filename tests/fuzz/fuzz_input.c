/* Reads each input as the format that PROFTUI_FUZZ_FORMAT names, or else detects it. */
#include "parsers/formats/table.h"
#include "tests/support/exercise.h"
#include "ui/text/display.h"

#include <stdio.h>

/* Global because libFuzzer passes no context. */
static const Format *format;

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count, (void)arguments;
    const char *name = getenv("PROFTUI_FUZZ_FORMAT");
    if (text_of(name).length && !(format = format_named(name))) {
        fprintf(stderr, "There is no format called %s.\n", name);
        exit(2);
    }
    display_init();
    memory_on_exhaustion(abort);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    /* With the length as the seed, the input is a plain file that the program can open too. */
    exercise_input((Text){(const char *)bytes, length}, format, length);
    return 0;
}
