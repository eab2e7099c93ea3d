/* Printed forms of a view. They hold the same rows as the screen. */
#pragma once

#include "ui/content/columns.h"

#include <stdio.h>

typedef struct {
    const char *title; /* names the inputs */
    Study *study;
    const Settings *settings;
    Outline *outline;
    const char *remark; /* about what could not be done as asked, or NULL */
    bool colour;
    bool every_tab; /* of a view that has tabs, in the forms that are for people */
    bool is_sequel; /* of another tab, so the heading is not repeated */
} Report;

typedef struct {
    const char *name;
    void (*write)(const Report *report, FILE *out);
    void (*write_stacks)(const Profile *profile, FILE *out); /* in place of `write` */
    const char *view; /* the only one that it can hold, or NULL */
    bool keeps_input; /* it is the input itself, which the caller writes */
    bool for_people;  /* leaves a call tree's smallest branches out by default */
    bool is_binary, holds_lines, holds_notes;
} ReportForm;

/* NULL when there is no such form. */
const ReportForm *report_form_named(const char *name);

/* Opens the view in `report.settings`, which the study has applied, and writes all of it.
 * Fails if the profile cannot give that view. The caller checks `out` for write errors. */
bool report_print(Report report, const ReportForm *form, FILE *out, Error *error);

/* The notes that bear on the report's figures. Free `items`. */
NoteList report_notes(const Report *report);

/* Appends the lines that head a report for people. */
void report_describe(const Report *report, Buffer *lines);

void report_write_text(const Report *report, FILE *out);
void report_write_json(const Report *report, FILE *out);
void report_write_csv(const Report *report, FILE *out);
void report_write_trace(const Report *report, FILE *out);
void report_write_markdown(const Report *report, FILE *out);
