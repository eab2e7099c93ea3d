#include "ui/screen/canvas.h"

#include "model/base/memory.h"
#include "ui/text/display.h"
#include "ui/text/shorten.h"

#include <math.h>

void canvas_reset(Canvas *canvas, int width, int height, bool unicode) {
    size_t count = (size_t)width * (size_t)height;
    Cell *cells = memory_resize(canvas->cells, count, sizeof *cells);
    for (size_t i = 0; i < count; i++)
        cells[i] = (Cell){" ", PLAIN};
    *canvas = (Canvas){width, height, cells, unicode, glyphs_for(unicode), 0, -1};
}

void canvas_free(Canvas *canvas) {
    free(canvas->cells);
    *canvas = (Canvas){0};
}

Pen canvas_pen(Canvas *canvas, Rect area, int row) {
    int y = area.y + row;
    bool inside = row >= 0 && row < area.height && y >= 0 && y < canvas->height && area.x >= 0;
    return (Pen){canvas, area.x, y, inside ? MIN(area.x + area.width, canvas->width) : area.x};
}

static Cell *cell_at(const Pen *pen, int x) {
    return &pen->canvas->cells[(size_t)pen->y * (size_t)pen->canvas->width + (size_t)x];
}

static void put(Pen *pen, Character character, Style style) {
    Cell *cell = cell_at(pen, pen->x);
    /* Never leave half of a wide character behind. */
    if (!cell->bytes[0] && pen->x > 0)
        cell[-1] = (Cell){" ", cell[-1].style};
    pen->x += character.width;
    if (pen->x < pen->canvas->width && !cell[character.width].bytes[0])
        cell[character.width].bytes[0] = ' ';
    for (int i = 0; i < character.width; i++)
        cell[i] = (Cell){"", style};
    memcpy(cell->bytes, character.bytes.start, character.bytes.length);
}

static void combine(Cell *cell, Text mark) {
    size_t used = strlen(cell->bytes);
    if (used + mark.length < sizeof cell->bytes)
        memcpy(cell->bytes + used, mark.start, mark.length);
}

void pen_write(Pen *pen, Text text, Style style) {
    Cell *previous = NULL;
    while (text.length) {
        Character character = display_take(&text);
        if (character.width > pen_room(pen))
            return;
        if (!pen->canvas->unicode && character.bytes.length > 1) {
            for (int i = 0; i < character.width; i++)
                put(pen, (Character){text_of("?"), 1}, style);
        } else if (character.width) {
            previous = cell_at(pen, pen->x);
            put(pen, character, style);
        } else if (previous) {
            combine(previous, character.bytes);
        }
    }
}

void pen_string(Pen *pen, const char *string, Style style) {
    pen_write(pen, text_of(string), style);
}

void pen_printf(Pen *pen, Style style, const char *format, ...) {
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    pen_write(pen, buffer_text(&text), style);
    buffer_free(&text);
}

void pen_write_fitted(Pen *pen, Text text, Style style) {
    Buffer fitted = {0};
    shorten_end(text, pen_room(pen), pen->canvas->glyphs->ellipsis, &fitted);
    pen_write(pen, buffer_text(&fitted), style);
    buffer_free(&fitted);
}

void pen_write_at_end(Pen *pen, Text text, Style style) {
    Pen right = *pen;
    right.x = MAX(pen->x, pen->end - display_width(text));
    pen->end = MIN(pen->end, right.x);
    pen_write(&right, text, style);
}

void pen_fill_to(Pen *pen, int x, const char *glyph, Style style) {
    while (pen->x < MIN(x, pen->end))
        put(pen, (Character){text_of(glyph), 1}, style);
}

void pen_bar(Pen *pen, double fraction, int width, Style style) {
    const Glyphs *glyphs = pen->canvas->glyphs;
    int end = pen->x + width;
    int eighths = (int)lround(fmax(0, fmin(fraction, 1)) * width * 8);
    pen_fill_to(pen, pen->x + eighths / 8, glyphs->eighths[8], style);
    if (eighths % 8)
        pen_string(pen, glyphs->eighths[eighths % 8], style);
    pen->x = MIN(end, MAX(pen->end, pen->x));
}

void pen_mark_cursor(Pen pen) {
    for (int x = pen.x; x < pen.end; x++)
        cell_at(&pen, x)->style.attributes |= CURSOR;
}

Rect rect_take_top(Rect *area, int rows) {
    Rect taken = {area->x, area->y, area->width, MIN(rows, area->height)};
    area->y += taken.height;
    area->height -= taken.height;
    return taken;
}

Rect rect_take_bottom(Rect *area, int rows) {
    int height = MIN(rows, area->height);
    area->height -= height;
    return (Rect){area->x, area->y + area->height, area->width, height};
}
