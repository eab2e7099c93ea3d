/* Writes the lines of a recording, in zstd. docs/recordings.md describes them. */
#pragma once

#include "model/profile/profile.h"

#define RECORDING_SIGNATURE "proftui-recording"
enum { RECORDING_VERSION = 2 };

typedef struct RecordingWriter RecordingWriter;

/* Appends a frame to what the descriptor holds. */
RecordingWriter *writer_create(int descriptor);
/* Ends the frame and frees the writer. Returns 0, or the errno of the first write that failed. */
int writer_finish(RecordingWriter *writer);
/* Puts the lines so far in the file, where they can be read though the frame never ends. Returns
 * as writer_finish does. */
int writer_flush(RecordingWriter *writer);

/* A writer that only holds its lines. */
RecordingWriter *writer_create_draft(void);
void writer_free_draft(RecordingWriter *draft);
/* Moves the draft's lines to the end of the writer's. */
void writer_take_lines(RecordingWriter *writer, RecordingWriter *draft);

/* The line that a recording starts with. */
void writer_sign(RecordingWriter *writer);
/* Starts a line. The functions below add fields to it. */
void writer_line(RecordingWriter *writer, const char *keyword);
void writer_text(RecordingWriter *writer, Text text);
/* A field for each word. Each of them ends in NUL. */
void writer_words(RecordingWriter *writer, Text words);
/* ABSENT is written as unknown. */
void writer_numbers(RecordingWriter *writer, const int64_t *numbers, size_t count);
#define WRITE_NUMBERS(writer, ...)                                                                 \
    writer_numbers((writer), (const int64_t[]){__VA_ARGS__},                                       \
                   sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t))
