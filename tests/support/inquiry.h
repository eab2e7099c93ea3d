/* Inputs that are loaded once, and asked for many views as a command line would ask. */
#pragma once

#include "src/job.h"
#include "tests/support/json_rows.h"
#include "tests/support/process.h"

typedef struct {
    Job job;
    ARRAY(Options *) asked; /* kept, since the study borrows their strings */
    const char *const *inputs;
    Settings *settings; /* of the last question, or NULL if the study refused it */
    Error refusal;      /* of the inputs, or of the last question */
} Inquiry;

/* False if the inputs are refused. Close it either way. The words must last until then. */
bool inquiry_open(Inquiry *inquiry, const char *const *inputs);
void inquiry_close(Inquiry *inquiry);
/* The JSON report, to be freed, or NULL for a refusal. The test fails unless it is one or the
 * other.
 */
yajl_val inquiry_ask(Inquiry *inquiry, const char *const *options);
/* Draws the last question's screen, unless the study refused it. */
void inquiry_draw(Inquiry *inquiry);

/* A teardown that prints the command line of the question that a test ended in, if there is one.
 * A sanitizer's report prints it too. */
int inquiry_name_unfinished(void **state);
