#include "ui/widgets/progress.h"

#include "ui/text/numbers.h"
#include "ui/text/shorten.h"

#include <math.h>

enum { BOX_WIDTH = 60, FIGURE_WIDTH = 5 };

static void draw_bar(Pen *pen, const Progress *progress, int width) {
    if (!progress->expected || width <= FIGURE_WIDTH)
        return;
    double fraction = fmin((double)progress->done / (double)progress->expected, 1);
    Pen track = *pen;
    pen_fill_to(&track, pen->x + width - FIGURE_WIDTH, pen->canvas->glyphs->horizontal, MUTED);
    pen_bar(pen, fraction, width - FIGURE_WIDTH, ACCENT);
    pen_printf(pen, PLAIN, " %3.0f%%", floor(100 * fraction));
}

void draw_loading(Canvas *canvas, const char *title, const Progress *progress) {
    int width = MIN(canvas->width, BOX_WIDTH);
    Rect box = {(canvas->width - width) / 2, MAX(canvas->height / 2 - 2, 0), width, 3};
    Pen pen = canvas_pen(canvas, box, 0);
    pen_write(&pen, text_of("Reading "), PLAIN);
    Buffer name = {0};
    shorten_path(text_of(title), pen_room(&pen), canvas->glyphs->ellipsis, &name);
    pen_write(&pen, buffer_text(&name), STRONG);
    buffer_free(&name);
    pen = canvas_pen(canvas, box, 1);
    draw_bar(&pen, progress, width);
    pen = canvas_pen(canvas, box, 2);
    pen_write_at_end(&pen, text_of("q cancels"), MUTED);
    pen_string(&pen, number_amount(exactly((double)progress->done), UNIT_BYTES).text, MUTED);
}

void draw_working(Canvas *canvas, const Progress *progress) {
    Rect screen = {0, 0, canvas->width, canvas->height};
    Pen pen = canvas_pen(canvas, screen, canvas->height - 1);
    Pen blank = pen;
    pen_fill_to(&blank, blank.end, " ", PLAIN);
    pen_string(&pen, " Working ", STRONG);
    draw_bar(&pen, progress, MIN(pen_room(&pen), BOX_WIDTH / 2));
    pen_string(&pen, "  Esc interrupts", MUTED);
}
