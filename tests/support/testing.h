/* cmocka, with the headers that it needs first. Tests run in tests/fixtures. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <math.h>
#include <string.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

/* Unlike cmocka's own, this fails on NAN and keeps a double's precision. */
#define assert_near(actual, expected, tolerance)                                                   \
    do {                                                                                           \
        double actual_value = (actual);                                                            \
        if (!(fabs(actual_value - (expected)) <= (tolerance)))                                     \
            fail_msg("%s is %.12g, not %.12g", #actual, actual_value, (double)(expected));         \
    } while (0)

#define assert_contains(haystack, needle)                                                          \
    do {                                                                                           \
        const char *searched = (haystack);                                                         \
        if (!strstr(searched, (needle)))                                                           \
            fail_msg("\"%s\" is not in:\n%s", (needle), searched);                                 \
    } while (0)

#define assert_lacks(haystack, needle)                                                             \
    do {                                                                                           \
        const char *searched = (haystack);                                                         \
        if (strstr(searched, (needle)))                                                            \
            fail_msg("\"%s\" is in:\n%s", (needle), searched);                                     \
    } while (0)
