#include "ui/text/display.h"

#include <langinfo.h>
#include <locale.h>
#include <wchar.h>

bool display_init(void) {
    if (setlocale(LC_CTYPE, "") && strcmp(nl_langinfo(CODESET), "UTF-8") == 0)
        return true;
    setlocale(LC_CTYPE, "C.UTF-8");
    return false;
}

int32_t display_take_code_point(Text *text) {
    wchar_t code = (unsigned char)text->start[0];
    size_t length = code < 0x80 ? 1 : mbrtowc(&code, text->start, text->length, &(mbstate_t){0});
    bool valid = length <= 4 && code <= 0x10ffff;
    *text = text_from(*text, valid ? length : 1);
    return valid ? (int32_t)code : -1;
}

static bool changes_direction_or_line(int32_t code) {
    return code == 0x061c || code == 0x200e || code == 0x200f ||
           (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

Character display_take(Text *text) {
    Text before = *text;
    int32_t code = display_take_code_point(text);
    if (code == '\t')
        return (Character){text_of(" "), 1};
    int width = code >= ' ' && code < 0x7f ? 1 : -1;
    if (code >= 0xa0 && !changes_direction_or_line(code))
        width = wcwidth((wchar_t)code);
    if (width < 0)
        return (Character){text_of("?"), 1};
    return (Character){text_before(before, before.length - text->length), width};
}

int display_width(Text text) {
    int width = 0;
    while (text.length)
        width += display_take(&text).width;
    return width;
}

Text display_clip(Text text, int width) {
    for (Text rest = text; rest.length;) {
        size_t taken = text.length - rest.length;
        width -= display_take(&rest).width;
        if (width < 0)
            return text_before(text, taken);
    }
    return text;
}

bool display_fits(Text text, int width) {
    return display_clip(text, width).length == text.length;
}

Text display_skip(Text text, int columns) {
    return columns > 0 ? text_from(text, display_clip(text, columns).length) : text;
}

void display_append(Buffer *out, Text text) {
    while (text.length)
        buffer_add(out, display_take(&text).bytes);
}

void display_message(FILE *out, const char *before, Text text, const char *after) {
    Buffer safe = {0};
    display_append(&safe, text);
    fprintf(out, "proftui: %s%s%s\n", before, buffer_string(&safe), after);
    buffer_free(&safe);
}

Text display_take_line(Text *text, int width) {
    Text line = display_clip(*text, width > 2 ? width : 2);
    size_t space = text_find_last_byte(text_before(*text, line.length + 1), ' ');
    if (line.length < text->length && space != TEXT_NOT_FOUND && space > 0)
        line.length = space;
    *text = text_trim_start(text_from(*text, line.length));
    return line;
}
