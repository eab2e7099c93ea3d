#include "parsers/format.h"

static const Format *const FORMATS[] = {
    NULL,
};

const Format *format_at(size_t index) {
    return index < COUNT_OF(FORMATS) ? FORMATS[index] : NULL;
}

const Format *format_named(const char *name) {
    const Format *format = NULL;
    for (size_t i = 0; (format = format_at(i)) && strcmp(format->name, name) != 0;)
        i++;
    return format;
}
