/* A failure, as a sentence for the user. All zeroes means that nothing has failed. */
#pragma once

#include "model/base/buffer.h"

typedef struct {
    char message[1024];
} Error;

/* Keeps the first failure, which is the cause of later ones. Returns false, for `return`. */
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2);
/* Puts "CONTEXT: " before the message. Returns false. */
bool error_add_context(Error *error, const char *context);

static inline bool error_is_set(const Error *error) {
    return error->message[0] != '\0';
}
