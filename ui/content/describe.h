/* The words that the screen and the reports share. Functions with an `out` append to it. */
#pragma once

#include "ui/content/columns.h"

/* A row says how much of it is inlined code, from this share of its self cost. */
#define LEAST_INLINED_SHARE 0.01

/* What a list about one row is called, such as "Callers". */
const char *describe_list(ListKind list, Group group);
/* What a table's name column is called. */
const char *describe_name_column(const Settings *settings, const Summary *summary);
/* The same, except that a listing is headed by the name of its function. */
const char *describe_rows_title(const Settings *settings, const Summary *summary);
/* "gprof · 11.46 s · 302 functions" */
void describe_profile(const Settings *settings, const Summary *summary, const Glyphs *glyphs,
                      Buffer *out);
/* "cpu-clock: 1.41 s" */
void describe_metric(const Profile *profile, const Metric *metric, Buffer *out);
/* The steps and the filter, with what they leave; nothing when the whole profile is shown. */
void describe_selection(const Settings *settings, const Summary *summary, const Glyphs *glyphs,
                        Buffer *out);

/* A function's `file:line`, or else its module; when a process or task ran, and what started it;
 * the header of an #include line.
 * `brief` keeps base names and times only. */
void describe_place(const Label *label, bool brief, Buffer *out);
/* What to say after a row's name, such as "×2" or "(profiler overhead)". */
void describe_remarks(const Node *node, const Outline *outline, const Notation *notation,
                      Buffer *out);
