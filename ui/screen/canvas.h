/* A grid of cells to draw on. It alone decodes, clips and neutralises the text on the screen. */
#pragma once

#include "model/base/buffer.h"
#include "ui/text/glyphs.h"

enum { MODULE_COLOURS = 6, BOX_SHADES = 4 };

/* Roles, not hues: the terminal picks what reads on both light and dark backgrounds.
 * No meaning may rest on colour alone. */
typedef enum {
    COLOUR_DEFAULT,
    COLOUR_ACCENT,
    COLOUR_MUTED,
    COLOUR_HOT,
    COLOUR_WARM,
    COLOUR_COOL,
    COLOUR_VIOLET, /* only to tell things apart */
    /* Backgrounds for the flame graph. */
    COLOUR_QUIET_BOX,
    COLOUR_MATCH_BOX,
    COLOUR_KERNEL_BOX,
    COLOUR_GREW_BOX,
    COLOUR_SHRANK_BOX,
    COLOUR_FIRST_MODULE_BOX,
    COLOUR_COUNT = COLOUR_FIRST_MODULE_BOX + MODULE_COLOURS,
} Colour;

enum { TEXT_COLOURS = COLOUR_QUIET_BOX };

/* CURSOR is for the colours of text: it puts a band behind them. */
enum { BOLD = 1, UNDERLINE = 2, CURSOR = 4 };

typedef struct {
    uint8_t colour, attributes;
    uint8_t shade; /* of a box's colour, up to BOX_SHADES */
} Style;

#define STYLE(colour, attributes) ((Style){(uint8_t)(colour), (uint8_t)(attributes), 0})
#define PLAIN STYLE(COLOUR_DEFAULT, 0)
#define MUTED STYLE(COLOUR_MUTED, 0)
#define ACCENT STYLE(COLOUR_ACCENT, 0)
#define STRONG STYLE(COLOUR_DEFAULT, BOLD)

typedef struct {
    char bytes[13]; /* a character and its combining marks; empty right of a wide character */
    Style style;
} Cell;

typedef struct {
    int x, y, width, height;
} Rect;

typedef struct {
    int width, height;
    Cell *cells;
    bool unicode;
    const Glyphs *glyphs;
    int caret_x, caret_y; /* where text is being typed; caret_y is -1 when nowhere */
} Canvas;

/* Sizes and blanks the canvas. All zeroes is a valid canvas to start from. */
void canvas_reset(Canvas *canvas, int width, int height, bool unicode);
void canvas_free(Canvas *canvas);

/* Writes from left to right on one row, and never at or past column `end`. */
typedef struct {
    Canvas *canvas;
    int x, y, end;
} Pen;

Pen canvas_pen(Canvas *canvas, Rect area, int row);
void pen_write(Pen *pen, Text text, Style style);
void pen_string(Pen *pen, const char *string, Style style);
void pen_printf(Pen *pen, Style style, const char *format, ...) PRINTF_LIKE(3);
/* Ends in an ellipsis if the text does not fit. */
void pen_write_fitted(Pen *pen, Text text, Style style);
/* Writes against the pen's end, which then moves left past the text. */
void pen_write_at_end(Pen *pen, Text text, Style style);
void pen_fill_to(Pen *pen, int x, const char *glyph, Style style);
/* Fills `fraction` of `width` cells, to an eighth of a cell, and moves past all of them. */
void pen_bar(Pen *pen, double fraction, int width, Style style);
/* Marks all that lies ahead of the pen as the cursor's, once it has been written. */
void pen_mark_cursor(Pen pen);

static inline int pen_room(const Pen *pen) {
    return pen->end > pen->x ? pen->end - pen->x : 0;
}

static inline bool rect_contains(Rect rect, int x, int y) {
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

/* Cut rows off an area, as many as it has. */
Rect rect_take_top(Rect *area, int rows);
Rect rect_take_bottom(Rect *area, int rows);
