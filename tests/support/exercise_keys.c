#include "tests/support/exercise.h"
#include "tests/support/screen.h"

#define FIXTURE(path) (SOURCE_DIR "/tests/fixtures/" path)

enum { WIDEST = 160, TALLEST = 50 };

/* Kept scripts name these by position, so add new ones at the end. */
static const char *const SCENES[16][7] = {
    {FIXTURE("gprof/gnu.txt")},
    {FIXTURE("source/script.txt")},
    {FIXTURE("build")},
    {"--shares", "--base", FIXTURE("perf-script/inlined.txt"), FIXTURE("source/script.txt")},
    {"--keys", "vi", "--ascii", FIXTURE("callgrind/recursion.callgrind")},
    {FIXTURE("perf-report/children-callee.txt")},
    {"--base", FIXTURE("trace/oven.cpp.json"), FIXTURE("build")},
    {"--base", FIXTURE("gprof/bsd.txt"), "--base", FIXTURE("gprof/lines.txt"),
     FIXTURE("gprof/gnu.txt")},
    {FIXTURE("xprof/threads.txt")},
    {FIXTURE("ninja/two-builds.txt")},
    {FIXTURE("gcc-time-report/build.txt")},
    {FIXTURE("pprof/go-cpu.pb.gz")},
    {FIXTURE("recording/bakery.txt")},
    {"--base", FIXTURE("recording/version-1.rec"), FIXTURE("recording/bakery.txt")},
    {"--view", "timeline", FIXTURE("ninja/two-builds.txt")},
    {"-n", "--symfs", FIXTURE("kiln"), FIXTURE("kiln/kiln.data")},
};

static const char *const PHRASES[SCRIPT_END - SCRIPT_PHRASE] = {
    ":focus a\n", ":ignore e\n", ":hide i\n", ":hide .\n", ":group-by (.)\n", ":group-by (a)|b\n",
    ":fold\n",    "/a\n",        "/zzz\n",    "/(\n",      "/\xe8\xa1\xa8",   "L20\n",
    "L100\n",     "g\x81\n",     "M\x81\n",   "T\x81\n",
};

static unsigned char take_byte(Text *script) {
    unsigned char byte = (unsigned char)text_first(*script);
    *script = text_from(*script, 1);
    return byte;
}

static void send_key(Screen *screen, int code, Text *script) {
    bool is_named = code >= SCRIPT_KEY && code < SCRIPT_RESIZE;
    Gesture gesture = {.key = is_named ? PRESS_UP + code - SCRIPT_KEY : code};
    if (code == SCRIPT_RELEASE)
        gesture.key = MOUSE_RELEASE;
    if (gesture.key >= MOUSE_CLICK) {
        /* A report may have been sent before the screen shrank. */
        gesture.x = take_byte(script) % (screen->width + 2);
        gesture.y = take_byte(script) % (screen->height + 2);
    }
    assert_harmless(text_of(screen_send(screen, gesture)));
}

static void resize(Screen *screen, Text *script) {
    int width = 1 + take_byte(script) % WIDEST;
    int height = 1 + take_byte(script) % TALLEST;
    assert_harmless(text_of(screen_resize(screen, width, height)));
}

void exercise_keys(Text script) {
    const char *const *scene = SCENES[take_byte(&script) % COUNT_OF(SCENES)];
    Screen *screen = screen_open(scene);
    while (script.length) {
        int code = take_byte(&script);
        if (code == SCRIPT_RESIZE) {
            resize(screen, &script);
        } else if (code >= SCRIPT_PHRASE && code < SCRIPT_END) {
            for (Text phrase = text_of(PHRASES[code - SCRIPT_PHRASE]); phrase.length;)
                send_key(screen, take_byte(&phrase), &phrase);
        } else {
            send_key(screen, code, &script);
        }
    }
    screen_close(screen);
}
