#include "model/base/buffer.h"

#include "model/base/memory.h"

#include <stdio.h>

static char *extend(Buffer *buffer, size_t added) {
    size_t wanted = buffer->length + added + 1;
    if (!buffer->bytes || wanted > buffer->capacity)
        buffer->bytes = array_grow(buffer->bytes, &buffer->capacity, wanted, 1);
    char *end = buffer->bytes + buffer->length;
    buffer->length += added;
    end[added] = '\0';
    return end;
}

void buffer_add(Buffer *buffer, Text text) {
    if (text.length)
        memcpy(extend(buffer, text.length), text.start, text.length);
}

void buffer_add_string(Buffer *buffer, const char *string) {
    buffer_add(buffer, text_of(string));
}

void buffer_add_byte(Buffer *buffer, char byte) {
    *extend(buffer, 1) = byte;
}

void buffer_add_number(Buffer *buffer, uint32_t number) {
    char digits[10];
    size_t start = sizeof digits;
    do
        digits[--start] = (char)('0' + number % 10);
    while (number /= 10);
    buffer_add(buffer, (Text){digits + start, sizeof digits - start});
}

void buffer_repeat(Buffer *buffer, const char *string, int times) {
    for (int i = 0; i < times; i++)
        buffer_add_string(buffer, string);
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    char small[128];
    int length = vsnprintf(small, sizeof small, format, arguments);
    if (length >= (int)sizeof small)
        vsnprintf(extend(buffer, (size_t)length), (size_t)length + 1, format, again);
    else if (length > 0)
        buffer_add(buffer, (Text){small, (size_t)length});
    va_end(again);
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

void buffer_truncate(Buffer *buffer, size_t length) {
    if (length < buffer->length) {
        buffer->length = length;
        buffer->bytes[length] = '\0';
    }
}

void buffer_free(Buffer *buffer) {
    free(buffer->bytes);
    *buffer = (Buffer){0};
}
