/* Reading profiles in tests, and looking at what a parser stored. */
#pragma once

#include "parsers/load/read.h"
#include "tests/support/testing.h"

void read_whole_file(const char *path, Buffer *out);

/* Detects the format unless one is given, and keeps times. Otherwise it is read_detected. */
Profile *read_profile(Input *input, const Format *format, Error *error);
/* These detect the format, and fail the test unless it is `format`. */
Profile *profile_from_bytes(const char *format, Text bytes);
Profile *profile_from_text(const char *format, const char *text);
Profile *profile_from_fixture(const char *format, const char *path);
/* Apostrophes stand for quotation marks. */
Profile *profile_from_json(const char *format, const char *json);
/* As with --format. */
Profile *profile_from_text_as(const char *format, const char *text);
/* Fails the test unless the bytes are refused with a message that holds `cause`. */
void assert_refused(Text bytes, const char *cause);

/* Sums over the functions with one name, in the metric's unit. NAN where the file gives nothing. */
typedef struct {
    double self, total, calls, self_percent, total_percent;
    const Function *function; /* the first of them */
    size_t functions;
} Stored;

/* `metric` is a name, or NULL for the default. On stacks, `total` counts each sample once. */
Stored stored(const Profile *profile, const char *metric, const char *name);
Stored stored_arc(const Profile *profile, const char *metric, const char *caller,
                  const char *callee);
double stored_total(const Profile *profile, const char *metric);

#define NO_SUCH_NOTE SEVERITY_COUNT
/* Of the first note or warning that holds the words. */
Severity severity_of(const Profile *profile, const char *words);
bool has_note(const Profile *profile, const char *words);
size_t warning_count(const Profile *profile);

/* Every figure of the profile as sorted lines, for comparing two profiles. */
void dump_profile(const Profile *profile, Buffer *out);
void assert_same_profile(const Profile *actual, const Profile *expected);
/* Wherever the fixture is cut, it is refused, or gets a warning, or has lost nothing. */
void assert_cuts_are_noticed(const char *path);
/* The fixture gives the same figures with CRLF, indentation, collapsed and no-break spaces, colour
 * codes, log prefixes, line numbers and text around it. `lost` names the ones that lose
 * information. */
void assert_survives_pasting(const char *format, const char *path, const char *lost);
