/* A growable string. All zeroes is the empty string. */
#pragma once

#include "model/base/text.h"

#include <stdarg.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, (format_at), (format_at) + 1)))

typedef struct {
    char *bytes;
    size_t length, capacity;
} Buffer;

void buffer_add(Buffer *buffer, Text text);
void buffer_add_string(Buffer *buffer, const char *string);
void buffer_add_byte(Buffer *buffer, char byte);
void buffer_add_number(Buffer *buffer, uint32_t number);
void buffer_repeat(Buffer *buffer, const char *string, int times);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
void buffer_truncate(Buffer *buffer, size_t length);
void buffer_free(Buffer *buffer);

static inline void buffer_clear(Buffer *buffer) {
    buffer_truncate(buffer, 0);
}

/* Both are valid until the buffer next changes. */
static inline const char *buffer_string(const Buffer *buffer) {
    return buffer->bytes ? buffer->bytes : "";
}

static inline Text buffer_text(const Buffer *buffer) {
    return (Text){buffer_string(buffer), buffer->length};
}
