/* Something for perf to record: ten seconds in stacks about 50 deep, of which few repeat. */
#include <stdint.h>
#include <time.h>

static volatile uint64_t sink;

static void descend(uint64_t path, int depth);

#define STEP(name)                                                                                 \
    static void name(uint64_t path, int depth) {                                                   \
        descend(path, depth);                                                                      \
    }

STEP(scan)
STEP(parse)
STEP(check)
STEP(emit)

static void descend(uint64_t path, int depth) {
    static void (*const STEPS[])(uint64_t, int) = {scan, parse, check, emit};
    if (depth) {
        STEPS[path % 4](path / 4, depth - 1);
        return;
    }
    for (int i = 0; i < 2000; i++)
        sink += (uint64_t)i;
}

int main(void) {
    /* Like a real program's, its stacks share their outer frames and differ in the inner ones. */
    for (uint64_t turn = 1; clock() < 10 * CLOCKS_PER_SEC; turn++)
        descend(turn * 0x9e3779b97f4a7c15U >> 48 << 32, 24);
    return 0;
}
