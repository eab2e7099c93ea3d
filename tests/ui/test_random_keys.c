/* No run of keys, clicks and sizes breaks the interface, or puts a control character on screen. */
#include "tests/support/exercise.h"
#include "tests/support/profiles.h"
#include "tests/support/random.h"
#include "ui/views/view_table.h"

#include <glob.h>

enum { SCRIPTS = 48, EVENTS = 100 };

static char bound_key(Random *random) {
    size_t count = 1;
    while (action_at(count))
        count++;
    Text names = text_of(action_at(random_below(random, count))->keys);
    int key = key_named(text_take_word(&names));
    return (char)(key < PRESS_UP ? key : SCRIPT_KEY + key - PRESS_UP);
}

static char any_event(Random *random) {
    uint32_t kind = random_below(random, 10);
    if (kind == 0)
        return (char)random_below(random, 256);
    if (kind < 4)
        return (char)(SCRIPT_KEY + random_below(random, SCRIPT_END - SCRIPT_KEY));
    if (kind == 4) /* closes what would swallow the keys that follow */
        return PRESS_ENTER;
    return bound_key(random);
}

TEST(random_events) {
    for (int seed = 0; seed < SCRIPTS; seed++) {
        Random random = {.seed = (uint64_t)seed};
        char script[1 + EVENTS] = {(char)seed};
        for (size_t i = 1; i < sizeof script; i++)
            script[i] = any_event(&random);
        exercise_keys((Text){script, sizeof script});
    }
}

TEST(scripts_that_found_faults) {
    glob_t paths;
    assert_int_equal(glob("damaged/keys/*", 0, NULL, &paths), 0);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        Buffer script = {0};
        read_whole_file(paths.gl_pathv[i], &script);
        exercise_keys(buffer_text(&script));
        buffer_free(&script);
    }
    globfree(&paths);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_events),
        cmocka_unit_test(scripts_that_found_faults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
