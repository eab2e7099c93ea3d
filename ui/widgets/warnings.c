/* The warnings that stand above every view until they are dismissed. */
#include "ui/widgets/widgets.h"

enum { MARK_WIDTH = 2, WIDEST_LINE = 156 };

static int draw_warning(Canvas *canvas, Rect area, const char *text) {
    Pen pen = canvas_pen(canvas, area, 0);
    pen_string(&pen, "!", STYLE(COLOUR_HOT, BOLD));
    Rect words = {area.x + MARK_WIDTH, area.y, area.width - MARK_WIDTH, area.height};
    return draw_wrapped(canvas, words, 0, text_of(text), STYLE(COLOUR_WARM, 0));
}

/* A warning ends with its advice, so one that does not fit is counted rather than cut off. Only the
 * first is shown in any case. */
void draw_warnings(App *app, Canvas *canvas, Rect *area) {
    NoteList warnings = app_fresh_warnings(app);
    int margin = area->width > 20;
    Rect room = {area->x + margin, area->y, MIN(area->width - 2 * margin, WIDEST_LINE),
                 canvas->height / 4};
    for (size_t i = 0; canvas->height >= HEIGHT_FOR_WARNINGS && i < warnings.count; i++) {
        const char *text = warnings.items[i].text;
        int rows = draw_warning(canvas, (Rect){room.x, room.y, room.width, 0}, text);
        if (i && rows + (i + 1 < warnings.count) > room.height) {
            Pen pen = canvas_pen(canvas, (Rect){room.x, room.y, room.width, 1}, 0);
            pen_string(&pen, "! ", STYLE(COLOUR_HOT, BOLD));
            pen_printf(&pen, STYLE(COLOUR_WARM, 0), "%zu more; i lists them", warnings.count - i);
            rect_take_top(area, 1);
            break;
        }
        Rect taken = rect_take_top(&room, rows);
        draw_warning(canvas, taken, text);
        rect_take_top(area, taken.height);
    }
    ARRAY_FREE(warnings);
}
