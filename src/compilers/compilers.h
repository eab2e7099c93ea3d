/* Watches the C and C++ compilers among the traced processes, for what they spend their time on. */
#pragma once

#include "parsers/formats/recording/writer.h"

#include <sys/types.h>

typedef struct Compilers Compilers;

/* A process that is stopped at its exec. Each word of a command ends in NUL. */
typedef struct {
    pid_t pid;
    int64_t number; /* in the recording */
    Text program, directory;
    Text words; /* with its response files expanded */
} NewProgram;

Compilers *compilers_create(RecordingWriter *writer);
/* Writes what is left to write. Compilers that are still running are left out. */
void compilers_free(Compilers *compilers);

/* These take any process, and a NULL for `compilers`. */
void compilers_start(Compilers *compilers, NewProgram program);
/* It is stopped at its exit, and has succeeded. */
void compilers_finish(Compilers *compilers, pid_t pid);
/* It has ended, or runs another program. */
void compilers_forget(Compilers *compilers, pid_t pid);
/* Takes the samples that are due. Returns the nanoseconds until the next, or INT64_MAX. */
int64_t compilers_sample(Compilers *compilers);
/* Adds the lines of finished compiles to the recording. */
void compilers_write(Compilers *compilers);
