/* Draws menus and pages in a box over the view. */
#include "ui/widgets/widgets.h"

#include "ui/text/display.h"

enum { WIDEST_TERM = 18, WIDEST_PROSE = 90, WIDEST_LINE = 400, PADDING = 2 };
enum { LEAST_COLUMN_WIDTH = 66, COLUMN_WIDTH = 76, COLUMN_GAP = 4 };

int draw_wrapped(Canvas *canvas, Rect area, int row, Text text, Style style) {
    int rows = 0;
    do {
        Pen pen = canvas_pen(canvas, area, row + rows++);
        pen_write(&pen, display_take_line(&text, area.width), style);
    } while (text.length);
    return rows;
}

static int width_of(const char *string, int most) {
    return display_width(display_clip(text_of(string), most));
}

static int term_width(const Overlay *overlay) {
    int width = 0;
    ARRAY_EACH (item, overlay->items)
        if (item->term)
            width = MAX(width, width_of(item->term, WIDEST_TERM) + 2);
    return width;
}

static int draw_item(const Overlay *overlay, const OverlayItem *item, Canvas *canvas, Rect area,
                     int row, int terms) {
    bool selected = overlay->is_menu && item == &overlay->items.items[overlay->cursor];
    Style style = STYLE(COLOUR_DEFAULT, item->is_heading || selected ? BOLD : 0);
    Pen pen = canvas_pen(canvas, area, row);
    int indent = item->term ? terms : 0;
    pen_write(&pen, display_clip(text_of(item->term), WIDEST_TERM),
              item->is_verbatim ? MUTED : ACCENT);
    pen.x = area.x + indent;
    if (!overlay->is_menu && !item->is_verbatim)
        return draw_wrapped(canvas, (Rect){pen.x, area.y, area.width - indent, area.height}, row,
                            text_of(item->text), style);
    pen_write_fitted(&pen, display_skip(text_of(item->text), overlay->shift), style);
    if (selected)
        pen_mark_cursor(canvas_pen(canvas, area, row));
    return 1;
}

/* With an area of no height this only counts the rows. */
static int draw_items(const Overlay *overlay, size_t first, size_t end, Canvas *canvas, Rect area,
                      int terms) {
    int rows = 0;
    for (size_t i = first; i < end; i++)
        rows += draw_item(overlay, &overlay->items.items[i], canvas, area, rows - overlay->scroll,
                          terms);
    return rows;
}

/* The heading that is nearest to the middle. */
static size_t find_column_break(const Overlay *overlay) {
    size_t count = overlay->items.count;
    for (size_t away = 0; away < count / 2; away++) {
        if (overlay->items.items[count / 2 - away].is_heading)
            return count / 2 - away;
        if (overlay->items.items[count / 2 + away].is_heading)
            return count / 2 + away;
    }
    return count;
}

/* The items from `split` on go in a second column. */
static int draw_columns(const Overlay *overlay, size_t split, Canvas *canvas, Rect area,
                        int terms) {
    if (split < overlay->items.count)
        area.width = (area.width - COLUMN_GAP) / 2;
    int left = draw_items(overlay, 0, split, canvas, area, terms);
    area.x += area.width + COLUMN_GAP;
    int right = draw_items(overlay, split, overlay->items.count, canvas, area, terms);
    return MAX(left, right);
}

static void draw_frame(Canvas *canvas, Rect box, const char *title, bool continues) {
    const Glyphs *glyphs = canvas->glyphs;
    for (int row = 0; row < box.height; row++) {
        Pen pen = canvas_pen(canvas, box, row);
        bool edge = row == 0 || row == box.height - 1;
        const char *const *corners = &glyphs->corners[row ? 2 : 0];
        pen_string(&pen, edge ? corners[0] : glyphs->vertical, ACCENT);
        pen_write_at_end(&pen, text_of(edge ? corners[1] : glyphs->vertical), ACCENT);
        if (row == 0)
            pen_printf(&pen, STRONG, " %s ", title);
        else if (edge && continues)
            pen_write_at_end(&pen, text_of(" more "), ACCENT);
        pen_fill_to(&pen, pen.end, edge ? glyphs->horizontal : " ", edge ? ACCENT : PLAIN);
    }
}

void draw_overlay(Overlay *overlay, Canvas *canvas, Rect area) {
    int terms = term_width(overlay);
    int width = width_of(overlay->title, WIDEST_PROSE);
    ARRAY_EACH (item, overlay->items)
        width = MAX(width,
                    terms + width_of(item->text, item->is_verbatim ? WIDEST_LINE : WIDEST_PROSE));
    size_t split = overlay->items.count;
    if (overlay->takes_columns) {
        bool has_room = area.width >= 2 * (LEAST_COLUMN_WIDTH + PADDING) + COLUMN_GAP;
        split = has_room ? find_column_break(overlay) : split;
        width = has_room ? 2 * COLUMN_WIDTH + COLUMN_GAP : width;
    }
    width = MAX(MIN(width, area.width - 2 * PADDING), 1);
    int rows = draw_columns(overlay, split, canvas, (Rect){0, 0, width, 0}, terms);
    int height = MAX(MIN(rows, area.height - 2), 1);
    if (overlay->is_menu)
        overlay->scroll =
            MAX(MIN(overlay->scroll, (int)overlay->cursor), (int)overlay->cursor - height + 1);
    overlay->scroll = MAX(MIN(overlay->scroll, rows - height), 0);
    Rect box = {MAX((area.width - width) / 2 - PADDING, 0),
                area.y + MAX(area.height - height - 2, 0) / 3, width + 2 * PADDING, height + 2};
    draw_frame(canvas, box, overlay->title, overlay->scroll + height < rows);
    overlay->area = (Rect){box.x + PADDING, box.y + 1, width, height};
    draw_columns(overlay, split, canvas, overlay->area, terms);
}
