/* What each option does to the real program. */
#pragma once

#include <stddef.h>

/* Where a case looks. Each run of spaces and bars there counts as one space. */
typedef enum {
    ROWS,    /* of the JSON report: "[main 0/5 (work 5/5), idle 1/1]", each as name self/total */
    PRINTED, /* standard output, standard error, and "exit N" */
    THREADS, /* the same, with "threads started: N" */
    BINARY,  /* ROWS, while $ROOT holds the binary that bakery/one-sample.data names */
    SCREEN,  /* a terminal after `keys`, the same with its colour codes, and "mouse on" or "off" */
} Sight;

/* The program is run as "proftui CONTEXT OPTION" and as "proftui CONTEXT", by sh. */
typedef struct {
    const char *option; /* "--name", "--name=value" or "-n value" */
    const char *context;
    Sight sight;
    const char *shows; /* seen only with the option */
    const char *hides; /* seen only without it */
    const char *keys;  /* typed on a SCREEN */
} OptionCase;

/* NULL past the last one. */
const OptionCase *option_case_at(size_t index);
