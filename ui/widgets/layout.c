/* Divides the screen. A small terminal loses parts in order of importance. */
#include "ui/widgets/layout.h"

#include "ui/app/transition.h"
#include "ui/content/describe.h"
#include "ui/content/stages.h"
#include "ui/text/display.h"
#include "ui/text/shorten.h"
#include "ui/widgets/widgets.h"

/* The least height at which each part appears. */
enum {
    HEIGHT_FOR_FOOTER = 2,
    HEIGHT_FOR_HEADER = 4,
    HEIGHT_FOR_SELECTION = 6,
    HEIGHT_FOR_TABS = 8,
    HEIGHT_FOR_DETAIL = 10,
};
enum { WIDTH_FOR_TWO_SIDES = 60, WIDTH_FOR_TWO_TREES = 130, RESTING_SIDES = 6, TALLEST_TABLE = 36 };

static Pen margins(Canvas *canvas, Rect row) {
    int margin = row.width > 20;
    return canvas_pen(canvas, (Rect){row.x + margin, row.y, row.width - 2 * margin, row.height}, 0);
}

/* A pane without the cursor ends in the number of rows that did not fit. */
static void draw_side_rows(App *app, Canvas *canvas, Focus side, Rect area) {
    Pane *pane = &app->sides[side];
    size_t count = pane->outline.rows.count;
    bool overflows = app->focus != side && area.height > 1 && count > (size_t)area.height;
    Pen last = canvas_pen(canvas, rect_take_bottom(&area, overflows), 0);
    area.width--; /* names keep clear of the divider */
    draw_table(app, canvas, pane, (Rect){0}, area);
    if (overflows)
        pen_printf(&last, PLAIN, "  +%zu more", count - (size_t)area.height);
}

void draw_pane_title(Pen *pen, const char *title, bool has_focus) {
    pen_fill_to(pen, pen->x + 1, pen->canvas->glyphs->horizontal, MUTED);
    pen_printf(pen, has_focus ? STYLE(COLOUR_ACCENT, BOLD) : PLAIN, " %s ", title);
}

static void draw_side(App *app, Canvas *canvas, Focus side, Rect area) {
    Pane *pane = &app->sides[side];
    Pen pen = canvas_pen(canvas, rect_take_top(&area, 1), 0);
    draw_pane_title(&pen, app_side_pane(app, side).title, app->focus == side);
    if (app_side_pane(app, side).shape == TREE_CALLERS &&
        study_calls_itself(app->study, pane->outline.tree, app->sides_subject))
        pen_string(&pen, "(r folds) ", MUTED);
    size_t count = pane->outline.tree->root.child_count;
    if (count > (size_t)area.height && app->focus == side)
        pen_printf(&pen, MUTED, "(%zu) ", count);
    draw_side_rows(app, canvas, side, area);
    Buffer legend = {0};
    for (size_t i = 0; i < pane->columns.count; i++)
        buffer_printf(&legend, "%s %s", i ? "," : "", pane->columns.items[i].title);
    buffer_printf(&legend, " %s", canvas->glyphs->horizontal);
    if (pane->columns.count && display_fits(buffer_text(&legend), pen_room(&pen) - 1))
        pen_write_at_end(&pen, buffer_text(&legend), MUTED);
    buffer_free(&legend);
    pen_fill_to(&pen, pen.end, canvas->glyphs->horizontal, MUTED);
}

/* Half of a narrow screen is too little for a tree, so the other pane goes above or below it. */
static void stack_sides(App *app, Canvas *canvas, Rect area) {
    Focus other = app->focus == FOCUS_CALLERS ? FOCUS_CALLEES : FOCUS_CALLERS;
    int height =
        (int)MIN(MAX(app->sides[other].outline.rows.count, 1) + 1, (size_t)area.height / 3);
    if (height > 1)
        draw_side(app, canvas, other,
                  (other == FOCUS_CALLERS ? rect_take_top : rect_take_bottom)(&area, height));
    draw_side(app, canvas, app->focus, area);
}

static void draw_sides(App *app, Canvas *canvas, Rect area) {
    if (!app_side_pane(app, FOCUS_CALLEES).title) {
        draw_side(app, canvas, FOCUS_CALLERS, area);
        return;
    }
    if (app->focus != FOCUS_MAIN && area.width < WIDTH_FOR_TWO_TREES) {
        stack_sides(app, canvas, area);
        return;
    }
    bool needs_width = app_side_pane(app, FOCUS_CALLERS).shape == TREE_CHAINS;
    if (area.width < (needs_width ? WIDTH_FOR_TWO_TREES : WIDTH_FOR_TWO_SIDES)) {
        draw_side(app, canvas, FOCUS_CALLERS, area);
        return;
    }
    int left = area.width / 2;
    draw_side(app, canvas, FOCUS_CALLERS, (Rect){area.x, area.y, left, area.height});
    draw_side(app, canvas, FOCUS_CALLEES,
              (Rect){area.x + left + 1, area.y, area.width - left - 1, area.height});
    for (int row = 0; row < area.height; row++) {
        Pen pen = canvas_pen(canvas, (Rect){area.x + left, area.y, 1, area.height}, row);
        pen_string(&pen, row ? canvas->glyphs->vertical : canvas->glyphs->junction, MUTED);
    }
}

/* One line about what the data cannot say, in place of panes that would be empty or misread. */
static void draw_remark(Canvas *canvas, Rect *area, const char *remark) {
    if (!remark || canvas->height < HEIGHT_FOR_EXTRAS)
        return;
    Pen pen = margins(canvas, rect_take_bottom(area, 1));
    pen_write_fitted(&pen, text_of(remark), MUTED);
}

/* The table matters most, so the panes stay small until it has all that it can use. */
static int resting_height(int height) {
    return MAX(MIN(height * 3 / 10, RESTING_SIDES), MIN(height - TALLEST_TABLE, height / 3));
}

static void draw_below_table(App *app, Canvas *canvas, Rect *area) {
    app->sides[FOCUS_CALLERS].area = app->sides[FOCUS_CALLEES].area = (Rect){0};
    if (!app_side_panes(app))
        draw_remark(canvas, area, app_main_pane(app)->outline.tree->caveat);
    else if (app->sides[FOCUS_CALLERS].outline.tree->absence)
        draw_remark(canvas, area, app->sides[FOCUS_CALLERS].outline.tree->absence);
    else if (app->focus != FOCUS_MAIN)
        draw_sides(app, canvas, rect_take_bottom(area, MAX(area->height * 3 / 4, 2)));
    else if (canvas->height >= HEIGHT_FOR_EXTRAS)
        draw_sides(app, canvas, rect_take_bottom(area, resting_height(area->height)));
}

static void draw_selection(App *app, Canvas *canvas, Rect *area) {
    Buffer text = {0};
    describe_selection(&app->settings, app_summary(app), canvas->glyphs, &text);
    if (text.length && canvas->height >= HEIGHT_FOR_SELECTION) {
        Pen pen = margins(canvas, rect_take_top(area, 1));
        Text shown = buffer_text(&text);
        /* The newest steps and the figures are at the end. */
        while (!display_fits(shown, pen_room(&pen) - 2 * (shown.length < text.length)) &&
               shown.length)
            shown = display_skip(shown, 2);
        if (shown.length < text.length)
            pen_string(&pen, canvas->glyphs->ellipsis, ACCENT);
        pen_write(&pen, shown, ACCENT);
    }
    buffer_free(&text);
}

static void draw_stages(App *app, Canvas *canvas, Rect *area) {
    const char *separator = canvas->glyphs->separator;
    Buffer text = {0};
    describe_stages(app_summary(app), separator, &text);
    if (text.length && canvas->height >= HEIGHT_FOR_EXTRAS) {
        Pen pen = margins(canvas, rect_take_top(area, 1));
        pen_write(&pen, shorten_to_whole_parts(buffer_text(&text), pen_room(&pen), separator),
                  PLAIN);
    }
    buffer_free(&text);
}

static void draw_view(App *app, Canvas *canvas, Rect area) {
    app_set_view_height(app, area.height);
    Pane *pane = app_main_pane(app);
    const char *absence = pane->outline.tree->absence;
    if (absence) {
        pane->area = pane->titles = (Rect){0};
        draw_wrapped(canvas, (Rect){area.x + 2, area.y, area.width - 4, area.height},
                     area.height > 3, text_of(absence), PLAIN);
        return;
    }
    draw_below_table(app, canvas, &area);
    app_screen(app)->draw(app, canvas, area);
}

void app_render(App *app, Canvas *canvas) {
    int height = canvas->height;
    Rect area = {0, 0, canvas->width, height};
    Rect footer = rect_take_bottom(&area, height >= HEIGHT_FOR_FOOTER || app->prompt.kind);
    draw_header(app, margins(canvas, rect_take_top(&area, height >= HEIGHT_FOR_HEADER)));
    Rect body = area;
    draw_stages(app, canvas, &area);
    draw_warnings(app, canvas, &area);
    draw_view_bar(app, margins(canvas, rect_take_top(&area, height >= HEIGHT_FOR_TABS)));
    bool has_tab_bar = view_has_tabs(app->settings.view) && height >= HEIGHT_FOR_TABS;
    draw_tab_bar(app, margins(canvas, rect_take_top(&area, has_tab_bar)));
    draw_selection(app, canvas, &area);
    Rect detail = rect_take_bottom(&area, height >= HEIGHT_FOR_DETAIL);
    draw_view(app, canvas, area);
    draw_detail(app, margins(canvas, detail));
    draw_footer(app, margins(canvas, footer));
    if (app->overlay.title)
        draw_overlay(&app->overlay, canvas, body);
}
