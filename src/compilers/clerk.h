/* The clerk is a thread that turns finished compiles into lines of the recording, so that the build
 * does not wait for that. */
#pragma once

#include "parsers/formats/recording/writer.h"
#include "src/compilers/compile.h"

typedef struct Clerk Clerk;

Clerk *clerk_create(void);
/* Takes over the compile. It waits only if the clerk is far behind. */
void clerk_submit(Clerk *clerk, Compile *compile);
/* Moves the lines that are ready into the recording. */
void clerk_deliver(Clerk *clerk, RecordingWriter *writer);
/* Waits for the rest, delivers them and frees the clerk. */
void clerk_finish(Clerk *clerk, RecordingWriter *writer);
