/* Processes and threads as samplers spell them in one piece of text. */
#pragma once

#include "model/profile/builder.h"

/* Reads a title that is all of the text: `Process 12 Thread 13 "name"`, `Thread (13)`,
 * `thread (13): name`, `process 12:"command"`, `[name tid=13]` or `name-12/13`. It sets the task's
 * ids, bare name and process name from it. False, with nothing set, for any other text. */
bool task_read_title(Builder *builder, Text title, Task *task);
