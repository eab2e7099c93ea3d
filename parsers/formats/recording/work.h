/* What a command does, in the words that people use for it. */
#pragma once

#include "model/base/buffer.h"
#include "parsers/formats/recording/programs.h"

typedef enum {
    WORK_OTHER,
    WORK_FORK,    /* a copy of its parent, which ran no program */
    WORK_WRAPPER, /* it is there to run other commands */
    WORK_CHATTER, /* it only prints how far the build has come */
    WORK_DRIVER,  /* a compiler driver with several jobs, each of them a step */
    WORK_PREPROCESS,
    WORK_COMPILE,
    WORK_ASSEMBLE,
    WORK_LINK,
    WORK_ARCHIVE,
} WorkKind;

/* The name of a compile is its title and then its source. */
typedef struct {
    WorkKind kind;
    bool is_whole; /* the processes that it starts are parts of it, and no steps of their own */
    Buffer title;
    Buffer source; /* a path from the root, or empty. For a link, it is the output */
} Work;

typedef struct {
    Text words;     /* each ends in NUL; response files are expanded */
    Text directory; /* where it ran */
    Text home;      /* where the whole build ran */
} Invocation;

/* Replaces what `work` held. */
void work_describe(Invocation command, Work *work);
void work_free(Work *work);

/* The script that the command gives to a shell or an interpreter, or else its program. */
Text command_script(Text words);
/* Replaces `out` with the directory that the command works in, after options such as -C. */
void command_directory(Invocation command, Buffer *out);
