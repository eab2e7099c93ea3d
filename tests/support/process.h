/* Runs the program without a shell or a terminal, and keeps what it wrote. */
#pragma once

#include "model/base/buffer.h"
#include "tests/support/testing.h"

#ifndef PROFTUI_BINARY
#define PROFTUI_BINARY SOURCE_DIR "/build/proftui"
#endif

/* For sh, before a command: loads one of the libraries of tests/support/preload into it. */
#define PRELOAD(name)                                                                              \
    "ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 "                                         \
    "LD_LIBRARY_PATH='" PRELOAD_DIR "':$LD_LIBRARY_PATH LD_PRELOAD=lib" name ".so"

/* A list of strings that ends in NULL. */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    Buffer out, err;
    int status; /* as a shell gives it: 128 + N after signal N */
} Process;

/* Standard input is /dev/null, or a pipe that holds `input`. The test fails if the program hangs
 * or a sanitizer reports on it. */
Process process_run(const char *const *arguments);
Process process_run_with_input(const char *const *arguments, Text input);
/* The same for any program on PATH, which is the first word. `input` may be NULL. */
Process process_run_command(const char *const *command, const Text *input);
void process_free(Process *process);
