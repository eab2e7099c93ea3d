/* Rows of figures and bars, each followed by a name. */
#include "ui/widgets/widgets.h"

#include "ui/content/describe.h"
#include "ui/text/changes.h"
#include "ui/text/display.h"
#include "ui/text/shorten.h"

#include <math.h>

enum {
    NAME_WIDTH = 43,
    COMPARED_NAME_WIDTH = 38,
    FIGURES_BESIDE_LONG_NAMES = 23,
    SIDE_NAME_WIDTH = 23,
    SPARED_FOR_COMMANDS = 4,
    FURTHEST_PLACE = 12, /* from the end of most names */
    ROOMY_FROM = 80,
    WIDE_FROM = 110,
    HEIGHT_FOR_TITLES = 5,
    BRIEF_FIGURES_WIDTH = 17
};

typedef struct {
    App *app;
    Pane *pane;
    Notation notation;
    double bar_scale; /* the percentage that fills a bar */
} Table;

static Colour heat_of(double percent) {
    if (percent >= 10)
        return COLOUR_HOT;
    return percent >= 2 ? COLOUR_WARM : COLOUR_COOL;
}

static void draw_titles(const Table *table, Pen pen) {
    const Pane *pane = table->pane;
    const ViewScreen *screen = app_screen(table->app);
    const Glyphs *glyphs = pen.canvas->glyphs;
    Order order = pane->outline.options.order;
    SortKey sorted = tree_sort_key(pane->outline.tree, order);
    const char *arrow =
        order.reversed != (sorted >= SORT_START) ? glyphs->ascending : glyphs->descending;
    Buffer title = {0};
    pen.x += pane->margin;
    for (size_t i = 0; i < pane->columns.count; i++) {
        const TableColumn *column = &pane->columns.items[i];
        bool marked = sorted != SORT_NONE && column->figure == sorted &&
                      (table->notation.compares
                           ? column->kind == COLUMN_CHANGE || column->kind == COLUMN_COUNT_CHANGE
                           : !i || column[-1].figure != sorted);
        Pen cell = pen;
        cell.end = pen.x = MIN(pen.x + column->width + 1, MAX(pen.end, pen.x));
        cell.end = MIN(cell.end, pen.end);
        if (column->kind == COLUMN_DRAWN && screen->draw_cell_title)
            screen->draw_cell_title((Pen){cell.canvas, cell.x + 1, cell.y, cell.end});
        buffer_clear(&title);
        buffer_printf(&title, "%.*s%s", column->width + 1 - marked, column->title,
                      marked ? arrow : "");
        pen_write_at_end(&cell, buffer_text(&title), marked ? STRONG : MUTED);
    }
    buffer_free(&title);
    shorten_name(text_of(describe_rows_title(&table->app->settings, app_summary(table->app))),
                 pen_room(&pen) - 2, glyphs->ellipsis, &title);
    pen_printf(&pen, sorted >= SORT_NAME ? STRONG : MUTED, "  %s%s", buffer_string(&title),
               sorted == SORT_NAME ? arrow : "");
    buffer_free(&title);
    if (pane->hidden_levels)
        pen_printf(&pen, MUTED, " (from level %s)",
                   number_in_full(exactly(pane->hidden_levels + 1)).text);
    if (pane->outline.rows.count > (size_t)pane->area.height && pen_room(&pen) > 20) {
        buffer_printf(&title, "%zu rows ", pane->outline.rows.count);
        pen_write_at_end(&pen, buffer_text(&title), MUTED);
        buffer_free(&title);
    }
}

static Style direction_style(int direction) {
    if (!direction)
        return MUTED;
    return STYLE(direction > 0 ? COLOUR_HOT : COLOUR_COOL, 0);
}

static Style figure_style(const Table *table, const TableColumn *column, const Node *node,
                          Figure figure) {
    if (!node->change)
        return figure.value != 0 || figure.percent != 0 ? PLAIN : MUTED;
    if (column->kind == COLUMN_BEFORE || column->kind == COLUMN_AFTER)
        return PLAIN;
    return direction_style(change_direction(
        change_delta(node->change, column_key(column->figure, node, &table->notation)),
        table->notation.by_share && column->figure != SORT_CALLS));
}

static void draw_direction(const Table *table, Pen pen, const Node *node) {
    const Delta *delta = columns_lead_change(&table->pane->outline, node, &table->notation);
    int direction = change_direction(delta, table->notation.by_share);
    if (direction)
        pen_string(&pen, direction > 0 ? pen.canvas->glyphs->grew : pen.canvas->glyphs->shrank,
                   direction_style(direction));
}

/* Placeholder rows such as "(no source locations)" do not set the scale, so their bars may be too
 * long for it. */
static void draw_bar(const Table *table, Pen *pen, double percent, int width) {
    bool overflows =
        table->pane->outline.tree->placeholders_last && percent > table->bar_scale * 1.001;
    pen->x++;
    pen_bar(pen, percent / table->bar_scale, width - overflows,
            overflows ? MUTED : STYLE(heat_of(percent), 0));
    pen_string(pen, overflows ? pen->canvas->glyphs->overflow : "", MUTED);
}

static void draw_figure(const Table *table, Pen *pen, const TableColumn *column, Node *node) {
    Figure figure = column_figure(column, node, &table->notation);
    if (column->kind == COLUMN_BAR) {
        draw_bar(table, pen, figure.percent, column->width);
        return;
    }
    if (column->kind == COLUMN_DRAWN) {
        Pen cell = {pen->canvas, pen->x + 1, pen->y, MIN(pen->x + 1 + column->width, pen->end)};
        double scale =
            column->width * notation_scale(&table->notation, column->figure) / table->bar_scale;
        app_screen(table->app)
            ->draw_cell(cell, (DrawnCell){app_summary(table->app), table->pane->outline.tree, node,
                                          column->width, scale});
        pen->x += column->width + 1;
        return;
    }
    Phrase phrase = column_text(column, node, &table->notation);
    int length = display_width(text_of(phrase.text));
    pen->x += MAX(column->width + 1 - length, 0);
    /* A number that is cut off would read as a smaller one, so it is left out. */
    if (length <= pen_room(pen))
        pen_string(pen, phrase.text, figure_style(table, column, node, figure));
    else
        pen->x += length;
}

static void draw_row(const Table *table, const Pen whole, size_t row) {
    Pane *pane = table->pane;
    Node *node = pane->outline.rows.items[row];
    Pen pen = whole;
    if (node->change)
        draw_direction(table, pen, node);
    pen.x += pane->margin;
    for (size_t i = 0; i < pane->columns.count; i++)
        draw_figure(table, &pen, &pane->columns.items[i], node);
    bool has_cursor = row == pane->cursor && pane == app_focused_pane(table->app);
    uint8_t emphasis = has_cursor ? BOLD : 0;
    /* The side panes are about this row. */
    if (row == pane->cursor && pane == app_main_pane(table->app) && !has_cursor)
        emphasis = BOLD | UNDERLINE;
    pen.x++;
    draw_name(table->app, pen, pane, node, emphasis);
    if (has_cursor)
        pen_mark_cursor(whole);
}

/* Bars are scaled to the largest top-level row, so that they do not change as the table scrolls. */
static double find_bar_scale(const Table *table) {
    const Pane *pane = table->pane;
    double largest = 0;
    for (size_t i = 0; i < pane->columns.count; i++) {
        const TableColumn *column = &pane->columns.items[i];
        bool is_bar = column->kind == COLUMN_BAR || column->kind == COLUMN_DRAWN;
        if (is_bar && column->figure != SORT_NONE)
            largest = tree_largest(pane->outline.tree, column->figure) *
                      notation_scale(&table->notation, column->figure);
    }
    return largest > 0 ? largest : 100;
}

/* Keeps the cursor's indentation within a third of the room for names. */
static void scroll_levels(Pane *pane, int room) {
    const Node *node = pane_node(pane);
    uint32_t level = node ? node->depth - 1 : 0;
    uint32_t most = (uint32_t)MAX(room / 3, 2);
    if (level > pane->hidden_levels + most || level <= pane->hidden_levels)
        pane->hidden_levels = level > most ? level - most / 2 : 0;
}

static int room_for_names(const App *app, bool is_main, int width) {
    if (!is_main && app_side_pane(app, FOCUS_CALLERS).shape == TREE_CHAINS)
        return width - BRIEF_FIGURES_WIDTH;
    if (!is_main)
        return MAX(SIDE_NAME_WIDTH, app->focus == FOCUS_MAIN && width < ROOMY_FROM - 10
                                        ? width - BRIEF_FIGURES_WIDTH
                                        : width * 3 / 5 - 2);
    if (width < ROOMY_FROM)
        return width * 3 / 5;
    const ViewScreen *screen = app_screen(app);
    int own = screen->room_for_names ? screen->room_for_names(app_summary(app), width) : 0;
    if (own)
        return own;
    /* Before, after, the change and the counts do not leave the usual room. */
    if (app_summary(app)->base_runs)
        return COMPARED_NAME_WIDTH + (width - ROOMY_FROM) * 2 / 3;
    return NAME_WIDTH + (width - ROOMY_FROM) * 2 / 3;
}

/* It goes by the top level of the tree, so that a filter or an expansion moves no column. */
static int room_wanted_by_names(const Table *table, int width) {
    Outline *outline = &table->pane->outline;
    int most = width - FIGURES_BESIDE_LONG_NAMES;
    if (app_screen(table->app)->has_long_names_below)
        return width < WIDE_FROM ? most - (outline->tree->provides.calls ? COUNT_WIDTH + 1 : 0)
                                 : width * 3 / 5;
    Nodes top = tree_children(outline->tree, &outline->tree->root, outline->options.order);
    NameWidths widths = measure_names(table->app, &table->notation, table->pane, top, most - 1);
    int with_places = widths.most + widths.places + 2;
    return MIN(widths.half + widths.places < most ? with_places : widths.most + 2, most);
}

/* Files or modules line up close behind the names, unless most rows have no room for theirs. */
static int find_places_column(const Table *table, int room) {
    const NodeList *rows = &table->pane->outline.rows;
    NameWidths widths = measure_names(table->app, &table->notation, table->pane,
                                      (Nodes){rows->items, rows->count}, room);
    int column = MIN(MIN(widths.all, widths.most + FURTHEST_PLACE), room - widths.places);
    return column >= widths.half ? column : 0;
}

/* Returns the room that is left for the names. */
static int choose_columns(Table *table, Rect rows) {
    Pane *pane = table->pane;
    bool is_main = pane == app_main_pane(table->app);
    int width = rows.width - pane->margin;
    /* Names give up a little, so that a column of commands does not cost the bars. */
    int least = room_for_names(table->app, is_main, rows.width) -
                (pane->outline.tree->command_width ? SPARED_FOR_COMMANDS : 0);
    bool has_names = is_main && !table->app->settings.view->is_listing;
    pane->abbreviates = names_need_abbreviating(
        pane, has_names && width < WIDE_FROM ? width - FIGURES_BESIDE_LONG_NAMES : least);
    int wanted = has_names ? room_wanted_by_names(table, width) : 0;
    /* On a wide screen, short names leave the rest to the figures. */
    if (has_names && width >= WIDE_FROM)
        least = MIN(least, MAX(wanted, width / 2));
    ColumnRoom room = {width - least, width - MAX(least, wanted), pane->top, (size_t)rows.height};
    pane->columns =
        columns_choose(&pane->outline, &table->notation, is_main ? FOR_MAIN_TABLE : FOR_PANE, room);
    for (size_t i = 0; i < pane->columns.count; i++)
        width -= pane->columns.items[i].width + 1;
    return width - 1;
}

void draw_table(App *app, Canvas *canvas, Pane *pane, Rect titles, Rect rows) {
    Table table = {app, pane, app_notation(app, canvas), 0};
    bool is_main = pane == app_main_pane(app);
    pane->area = rows;
    pane->titles = titles;
    pane->margin = app_summary(app)->base_runs > 0;
    pane_scroll_to_cursor(pane, rows.height);
    int for_names = choose_columns(&table, rows);
    table.bar_scale = find_bar_scale(&table);
    scroll_levels(pane, for_names);
    pane->places_after = is_main ? find_places_column(&table, for_names) : 0;
    if (titles.height)
        draw_titles(&table, canvas_pen(canvas, titles, 0));
    for (int y = 0; y < rows.height && pane->top + (size_t)y < pane->outline.rows.count; y++)
        draw_row(&table, canvas_pen(canvas, rows, y), pane->top + (size_t)y);
    if (!pane->outline.rows.count) {
        Pen pen = canvas_pen(canvas, rows, 0);
        pen_string(&pen, is_main ? "  No rows. Esc drops the newest filter or zoom." : "  none",
                   PLAIN);
    }
}

void draw_main_table(App *app, Canvas *canvas, Rect area) {
    Rect titles = rect_take_top(&area, !app->hide_titles && canvas->height >= HEIGHT_FOR_TITLES);
    draw_table(app, canvas, app_main_pane(app), titles, area);
}
