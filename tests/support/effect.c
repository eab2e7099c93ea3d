#include "tests/support/effect.h"

#include "tests/support/testing.h"

#include <stdio.h>

/* U+2580 to U+259F, of which bars are drawn. */
static bool starts_with_block(Text text) {
    return text_take_prefix(&text, "\xe2\x96") && text.length && (unsigned char)*text.start < 0xa0;
}

void add_squeezed(Buffer *out, Text text) {
    for (size_t i = 0; i < text.length; i++) {
        char byte = text.start[i];
        if (starts_with_block(text_from(text, i))) {
            byte = ' ';
            i += strlen("█") - 1;
        }
        if (byte && (byte != ' ' || text_last(buffer_text(out)) != ' '))
            buffer_add_byte(out, byte);
    }
}

static void assert_seen(const char *seen, const char *text, bool expected, const char *when) {
    if (!text || (strstr(seen, text) != NULL) == expected)
        return;
    /* Unlike fail_msg, this does not cut a long screen short. */
    fprintf(stderr, "%s\n", seen);
    fail_msg("%s it, \"%s\" should %sbe in the above", when, text, expected ? "" : "not ");
}

void assert_effect(const char *with, const char *without, const char *shows, const char *hides) {
    if (!shows && !hides)
        fail_msg("the case expects nothing; with it, this is seen:\n%s", with);
    assert_seen(with, shows, true, "with");
    assert_seen(with, hides, false, "with");
    assert_seen(without, shows, false, "without");
    assert_seen(without, hides, true, "without");
}
