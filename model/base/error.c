#include "model/base/error.h"

#include <stdio.h>

bool error_set(Error *error, const char *format, ...) {
    if (error_is_set(error))
        return false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

bool error_add_context(Error *error, const char *context) {
    Error cause = *error;
    *error = (Error){0};
    return error_set(error, "%.400s: %s", context, cause.message);
}
