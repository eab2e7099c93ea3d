/* Rows of figures and bars, each followed by a name. */
#include "ui/widgets/widgets.h"

#include "ui/content/describe.h"
#include "ui/text/changes.h"
#include "ui/text/display.h"
#include "ui/text/shorten.h"

#include <math.h>

enum {
    NAME_WIDTH = 45,
    COMPARED_NAME_WIDTH = 41,
    SIDE_NAME_WIDTH = 22,
    SPARED_FOR_COMMANDS = 4,
    ROOMY_FROM = 80,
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
    /* The side panes change with every key, and each change of colour costs bytes on the link. */
    if (!node->change && table->pane != app_main_pane(table->app))
        return PLAIN;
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

static void draw_figure(const Table *table, Pen *pen, const TableColumn *column, Node *node) {
    Figure figure = column_figure(column, node, &table->notation);
    if (column->kind == COLUMN_BAR) {
        pen->x++;
        /* Bars are not scaled to the rows that stand aside, so those get none. */
        bool is_aside = table->pane->outline.tree->placeholders_last &&
                        figure.percent > table->bar_scale * 1.001;
        pen_bar(pen, is_aside ? 0 : figure.percent / table->bar_scale, column->width,
                STYLE(heat_of(figure.percent), 0));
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
    /* Part of a number would be another number. */
    if (length <= pen_room(pen))
        pen_string(pen, phrase.text, figure_style(table, column, node, figure));
    else
        pen->x += length;
}

static void draw_row(const Table *table, Pen pen, size_t row) {
    Pane *pane = table->pane;
    Node *node = pane->outline.rows.items[row];
    if (node->change)
        draw_direction(table, pen, node);
    for (size_t i = 0; i < pane->columns.count; i++)
        draw_figure(table, &pen, &pane->columns.items[i], node);
    uint8_t cursor = 0;
    if (row == pane->cursor && pane == app_focused_pane(table->app))
        cursor = REVERSE;
    else if (row == pane->cursor && pane == app_main_pane(table->app))
        cursor = UNDERLINE;
    pen.x++;
    draw_name(table->app, pen, pane, node, cursor);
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
    uint32_t most = (uint32_t)MAX(room / 5, 2);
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
    return NAME_WIDTH + 2 + (width - ROOMY_FROM) * 2 / 3;
}

void draw_table(App *app, Canvas *canvas, Pane *pane, Rect titles, Rect rows) {
    Table table = {app, pane, app_notation(app, canvas), 0};
    bool is_main = pane == app_main_pane(app);
    /* Names give up a little, so that a column of commands does not cost the bars. */
    int for_names = room_for_names(app, is_main, rows.width) -
                    (pane->outline.tree->command_width ? SPARED_FOR_COMMANDS : 0);
    pane->columns = columns_choose(&pane->outline, &table.notation,
                                   is_main ? FOR_MAIN_TABLE : FOR_PANE, rows.width - for_names);
    pane->area = rows;
    pane->titles = titles;
    table.bar_scale = find_bar_scale(&table);
    pane_scroll_to_cursor(pane, rows.height);
    scroll_levels(pane, for_names);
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
