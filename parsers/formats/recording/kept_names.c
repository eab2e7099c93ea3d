#include "parsers/formats/recording/kept.h"

#include "parsers/formats/recording/units.h"

#define NAMES(list, ...)                                                                           \
    static const char *const list##_ITEMS[] = {__VA_ARGS__};                                       \
    const KeptNames list = {list##_ITEMS, COUNT_OF(list##_ITEMS)}
#define BIT(flag) __builtin_ctz(flag)

NAMES(KEPT_CLOCKS, [TIMES_OWN] = "own", [TIMES_CALENDAR] = "calendar", [TIMES_ALIGNED] = "aligned",
      [TIMES_MIXED] = "mixed");
NAMES(KEPT_SHAPES, [SHAPE_STACKS] = "stacks", [SHAPE_FLAT] = "flat",
      [SHAPE_ARCS_CALLEE_SELF] = "arcs");
NAMES(KEPT_BUILDS, [BUILD_TRACE] = "trace", [BUILD_PASSES] = "passes", [BUILD_STEPS] = "steps");
NAMES(KEPT_TIMES, [TIMED_SPAN] = "span", [TIMED_CALL] = "call");
NAMES(KEPT_SEVERITIES, [SEVERITY_NOTE] = "note", [SEVERITY_DOUBT] = "doubt",
      [SEVERITY_INCOMPLETE] = "incomplete");
NAMES(KEPT_FUNCTION_FLAGS, [BIT(FUNCTION_UNLISTED)] = "unlisted", [BIT(FUNCTION_HEADER)] = "header",
      [BIT(FUNCTION_SYSTEM)] = "system", [BIT(FUNCTION_TEMPLATE)] = "template",
      [BIT(FUNCTION_OPTIMISED)] = "optimised", [BIT(FUNCTION_FRONT_END)] = "front-end",
      [BIT(FUNCTION_BACK_END)] = "back-end", [BIT(FUNCTION_CONTAINER)] = "container");
NAMES(KEPT_BASES, [BASIS_SAMPLED] = "sampled", [BASIS_TRACED] = "traced",
      [BASIS_UNKNOWN_COMPILER] = "unknown-compiler", [BASIS_FAILED_CHECK] = "failed-check",
      [BASIS_NO_TRACE] = "no-trace");

void kept_write_flags(RecordingWriter *writer, uint32_t flags) {
    for (size_t bit = 0; bit < KEPT_FUNCTION_FLAGS.count; bit++)
        if (flags >> bit & 1 && KEPT_FUNCTION_FLAGS.items[bit])
            writer_text(writer, text_of(KEPT_FUNCTION_FLAGS.items[bit]));
}

uint32_t kept_read_flags(LineFields *line) {
    uint32_t flags = 0;
    while (line->rest.length)
        flags |= 1U << field_choice(line, KEPT_FUNCTION_FLAGS.items, KEPT_FUNCTION_FLAGS.count);
    return flags;
}
