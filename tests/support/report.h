/* Runs the program for a JSON report, and reads figures from it. */
#pragma once

#include "tests/support/process.h"

/* Fails the test unless the program succeeds. The text lasts until the next call. */
const char *json_report(const char *const *arguments);
/* Of the first row with this name: NAN for null, 1 and 0 for booleans. Fails if there is none. */
double json_field(const char *json, const char *name, const char *field);
size_t json_row_count(const char *json);
/* All the report's rows, as json_describe_rows spells them. */
void assert_rows(const char *const *arguments, const char *expected);

/* The program exits with `status`, prints nothing, and says one line that holds `cause`. */
void assert_fails(const char *const *arguments, int status, const char *cause);
