/* A stream of bytes from a file, a pipe or memory, with gzip and zstd undone. */
#pragma once

#include "model/base/error.h"
#include "model/base/progress.h"

typedef struct Input Input;

/* "-" is standard input. Returns NULL on failure. The input keeps `error` and ends as soon as it
 * is set, by anyone, so a parser's reading loop needs no other check. `progress` may be NULL. */
Input *input_open(const char *path, Progress *progress, Error *error);
/* Takes over the descriptor. */
Input *input_from_descriptor(int descriptor, Progress *progress, Error *error);
/* The bytes must outlive the input. */
Input *input_from_memory(Text bytes, Error *error);
void input_close(Input *input);
/* Restricts a regular file to `preamble` followed by the bytes from `start` to `end`. Call it
 * before any read. */
void input_confine(Input *input, Text preamble, uint64_t start, uint64_t end);

/* The unread bytes: at least `wanted`, unless the stream ends first, and often more.
 * They last until the next peek. */
Text input_peek(Input *input, size_t wanted);
void input_skip(Input *input, size_t count);

/* Whether input_read_at can work: the input is an uncompressed regular file, or memory. */
bool input_is_seekable(Input *input);
/* Replaces `out` with the bytes at an offset, leaving the stream where it is. False, with nothing
 * allocated, unless the input holds them all. */
bool input_read_at(Input *input, uint64_t offset, uint64_t size, Buffer *out);

/* Whether compressed data stopped short of its end. */
bool input_was_cut_off(const Input *input);
